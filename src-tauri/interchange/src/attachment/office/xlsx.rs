//! Excel's XML: which sheets there are, and what lies beside their cells.

use std::collections::HashSet;

use quick_xml::escape::escape;

use super::aside::{Aside, Sheet};
use super::marks::{self, Look, Position};
use super::package::{Package, Parts, Relationships};
use super::symbols::Font;
use super::xlsx_rows::{self, NAMESPACE};
use super::xml::{self, Edits, Element, Node, is_on};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub fn prepare(package: &Package, aside: &mut Aside) -> Result<Vec<u8>> {
    let main = package.main_part("xl/workbook.xml")?;
    if main.ends_with(".bin") {
        return Err(AttachmentError::Unsupported);
    }
    let related = package.relationships(&main)?;
    let text = package.text(&main).ok_or(DAMAGED)?;
    let workbook = xml::parse(&text)?;
    let struck_styles = struck_styles(xml::parse(&package.related(&related, "styles"))?.root_element());

    let mut changed = Parts::new();
    // The parts that `anydoc` is given as sheets.
    let mut tables = Vec::new();
    for node in workbook.root_element().child("sheets").ok_or(DAMAGED)?.all("sheet") {
        let name = node.attribute("name").unwrap_or_default().to_owned();
        if matches!(node.attribute("state"), Some("hidden" | "veryHidden")) {
            aside.hidden_sheets.push(name);
            continue;
        }
        let mut sheet = Sheet { name: name.clone(), ..Sheet::default() };
        let part = related.target(node).filter(|part| !changed.contains_key(*part)).ok_or(DAMAGED)?;
        match prepare_sheet(package, part, &struck_styles, &mut sheet, aside) {
            Ok(pieces) => {
                for (index, piece) in pieces.into_iter().enumerate() {
                    // The first keeps its name, and with that its ticks.
                    let name = if index == 0 { part.to_owned() } else { format!("{part}.{index}") };
                    tables.push(name.clone());
                    changed.insert(name, piece);
                }
            }
            Err(DAMAGED) => {
                sheet = Sheet { name, ..Sheet::default() };
                aside.unreadable_pages.push(aside.sheets.len() as u32 + 1);
            }
            Err(other) => return Err(other),
        }
        aside.sheets.push(sheet);
    }
    if tables.is_empty() && !aside.unreadable_pages.is_empty() {
        return Err(DAMAGED);
    }

    if let Some(name) = related.of_kind("sharedStrings").next()
        && let Some(text) = package.text(name)
    {
        changed.insert(name.to_owned(), with_looks_marked(&text)?);
    }
    let dates = workbook.root().all("workbookPr").find_map(|it| it.attribute("date1904"));
    list_sheets(&tables, dates.unwrap_or("0"), &related, &mut changed);
    package.repack(&changed)
}

/// Makes a workbook of `tables`, with the styles and strings of the real one.
fn list_sheets(tables: &[String], date1904: &str, related: &Relationships, changed: &mut Parts) {
    let relationships = |targets: Vec<(&str, &str)>| {
        let each = targets.iter().enumerate().map(|(id, (kind, part))| {
            let part = percent_encoding::utf8_percent_encode(
                part,
                const { &percent_encoding::CONTROLS.add(b'%').add(b'#') },
            );
            format!(
                r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="/{}"/>"#,
                escape(part.to_string())
            )
        });
        let namespace = "http://schemas.openxmlformats.org/package/2006/relationships";
        format!(r#"<Relationships xmlns="{namespace}">{}</Relationships>"#, each.collect::<String>())
    };
    let mut targets: Vec<_> = tables.iter().map(|part| ("worksheet", part.as_str())).collect();
    for kind in ["styles", "sharedStrings"] {
        targets.extend(related.of_kind(kind).next().map(|part| (kind, part)));
    }
    let sheets: String = (0..tables.len()).map(|id| format!(r#"<sheet name="{id}" r:id="{id}"/>"#)).collect();
    let workbook = format!(
        r#"<workbook {NAMESPACE} xmlns:r="{RELATIONSHIPS}"><workbookPr date1904="{}"/><sheets>{sheets}</sheets></workbook>"#,
        escape(date1904)
    );
    changed.insert("_rels/.rels".into(), relationships(vec![("officeDocument", "xl/prepared.xml")]));
    changed.insert("xl/_rels/prepared.xml.rels".into(), relationships(targets));
    changed.insert("xl/prepared.xml".into(), workbook);
}

fn prepare_sheet(
    package: &Package,
    part: &str,
    struck_styles: &HashSet<u32>,
    sheet: &mut Sheet,
    aside: &mut Aside,
) -> Result<Vec<String>> {
    let related = package.relationships(part)?;
    let text = package.text(part).ok_or(DAMAGED)?;
    let (rows, frame) = xlsx_rows::split(&text, struck_styles, sheet)?;
    let frame = xml::parse(&frame)?;
    let root = frame.root_element();

    for columns in root.all("col").filter(|it| matches!(it.attribute("hidden"), Some("1" | "true"))) {
        let (first, last) = (columns.number("min").unwrap_or(1), columns.number("max").unwrap_or(0));
        sheet.hidden_columns.push(first.saturating_sub(1)..last);
    }
    for link in root.all("hyperlink") {
        if let (Some(place), Some(address)) =
            (link.attribute("ref").and_then(xlsx_rows::place), related.target(link))
        {
            sheet.additions.push((place, format!(" ({address})")));
        }
    }
    let comments = package.related(&related, "comments");
    let comments = xml::parse(&comments)?;
    let authors: Vec<String> = comments.root().all("author").map(Element::words).collect();
    for comment in comments.root().all("comment") {
        // Excel puts an id here when a comment has replies, and their words in the text.
        let author =
            authors.get(comment.number("authorId").unwrap_or(0) as usize).filter(|it| !it.starts_with("tc="));
        let words: String = comment.all("t").map(Element::words).collect();
        let text = marks::comment(author.map_or("", String::as_str), &words);
        sheet
            .additions
            .extend(comment.attribute("ref").and_then(xlsx_rows::place).map(|place| (place, text)));
    }

    aside.objects += root.all("oleObject").filter(|it| !is_fallback(*it)).count() as u32;
    for drawn in xml::parse(&package.related(&related, "drawing"))?.root().descendants() {
        match drawn.name() {
            "pic" if !is_fallback(drawn) => aside.pictures += 1,
            "graphicFrame" => aside.objects += 1,
            // What has another form is a control, such as a tick.
            "txBody" if !drawn.ancestors().any(|it| it.name() == "AlternateContent") => {
                aside.objects += u32::from(!drawn.words().trim().is_empty());
            }
            _ => {}
        }
    }
    let merges = root.all("mergeCell").filter_map(|it| it.attribute("ref"));
    rows.into_sheets(merges, sheet).into_iter().map(|piece| with_looks_marked(&piece)).collect()
}

fn is_fallback(node: Node) -> bool {
    node.ancestors().any(|it| it.name() == "Fallback")
}

fn struck_styles(styles: Node) -> HashSet<u32> {
    let listed = |list, item| styles.child(list).into_iter().flat_map(move |it| it.all(item));
    let fonts: Vec<bool> = listed("fonts", "font").map(|it| it.child("strike").is_some_and(is_on)).collect();
    let is_struck =
        |style: Node| style.number("fontId").is_some_and(|id| fonts.get(id as usize) == Some(&true));
    (0..)
        .zip(listed("cellXfs", "xf"))
        .filter(|(_, style)| is_struck(*style))
        .map(|(index, _)| index)
        .collect()
}

fn with_looks_marked(text: &str) -> Result<String> {
    let mut edits = Edits::default();
    // Most have none, and are spared the parsing.
    if text.contains("rPr>") {
        for run in xml::parse(text)?.root().all("r") {
            let (Some(properties), Some(words)) = (run.child("rPr"), run.child("t")) else { continue };
            let position = match properties.value("vertAlign") {
                Some("superscript") => Position::Raised,
                Some("subscript") => Position::Lowered,
                _ => Position::Level,
            };
            let font = Font::named(properties.value("rFont").unwrap_or_default());
            let look = Look { position, font, struck: properties.child("strike").is_some_and(is_on) };
            if let Some(inside) = words.inside() {
                edits.replace(inside, escape(look.around(&words.words())));
            }
        }
    }
    Ok(edits.apply(text))
}
