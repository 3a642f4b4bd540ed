//! PowerPoint's XML: each slide is given a mark at its start, and its comments at its end.

use quick_xml::escape::escape;

use super::aside::Aside;
use super::marks::{self, Look, Position};
use super::package::{Package, Parts, Relationships};
use super::symbols::Font;
use super::xml::{self, Edits, Element, Node};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

const NAMESPACES: &str = "xmlns:p=\"http://schemas.openxmlformats.org/presentationml/2006/main\" \
                          xmlns:a=\"http://schemas.openxmlformats.org/drawingml/2006/main\"";

pub fn prepare(package: &Package, aside: &mut Aside) -> Result<Vec<u8>> {
    let main = package.main_part("ppt/presentation.xml")?;
    let related = package.relationships(&main)?;
    let text = package.text(&main).ok_or(DAMAGED)?;
    let presentation = xml::parse(&text)?;
    let slides = presentation.root_element().child("sldIdLst").ok_or(AttachmentError::Empty)?;
    let mut changed = Parts::new();
    for (number, slide) in (1..).zip(slides.all("sldId")) {
        let name = related.target(slide).ok_or(DAMAGED)?;
        if changed.contains_key(name) {
            return Err(DAMAGED);
        }
        match prepare_slide(package, name, aside, &mut changed) {
            Err(DAMAGED) => {
                aside.unreadable_pages.push(number);
                let mark = shape(&marks::SLIDE.to_string());
                let empty =
                    format!("<p:sld {NAMESPACES}><p:cSld><p:spTree>{mark}</p:spTree></p:cSld></p:sld>");
                changed.insert(name.to_owned(), empty);
            }
            other => other?,
        }
    }
    if aside.unreadable_pages.len() == slides.all("sldId").count() && !changed.is_empty() {
        return Err(DAMAGED);
    }
    package.repack(&changed)
}

fn prepare_slide(package: &Package, name: &str, aside: &mut Aside, changed: &mut Parts) -> Result<()> {
    let related = package.relationships(name)?;
    let text = package.text(name).ok_or(DAMAGED)?;
    let slide = xml::parse(&text)?;
    let shapes = slide.root().all("spTree").next().and_then(Element::inside).ok_or(DAMAGED)?;
    let mut edits = Edits::default();
    edits.insert(shapes.start, shape(&marks::SLIDE.to_string()));
    if matches!(slide.root_element().attribute("show"), Some("0" | "false")) {
        edits.insert(shapes.start, shape("[This slide is hidden in the show.]"));
    }
    for comment in xml::parse(&package.related(&related, "comments"))?.root().descendants() {
        if matches!(comment.name(), "text" | "txBody") {
            let lines: Vec<String> = comment.children().map(Element::words).collect();
            edits.insert(shapes.end, shape(&marks::comment("", &lines.join(" "))));
        }
    }
    mark_looks(slide.root(), &mut edits);
    count_left_out(package, &related, slide.root(), aside, &mut edits);
    // As a placeholder it would be passed over.
    slide.root().all("ph").filter(|it| it.attribute("type") == Some("ftr")).for_each(|it| edits.remove(it));

    if let Some(name) = related.of_kind("notesSlide").next()
        && let Some(text) = package.text(name)
    {
        let mut edits = Edits::default();
        mark_looks(xml::parse(&text)?.root(), &mut edits);
        changed.insert(name.to_owned(), edits.apply(&text));
    }
    changed.insert(name.to_owned(), edits.apply(&text));
    Ok(())
}

fn shape(text: &str) -> String {
    format!(
        "<p:sp {NAMESPACES}><p:txBody><a:p><a:pPr><a:buNone/></a:pPr><a:r><a:t>{}</a:t></a:r></a:p></p:txBody></p:sp>",
        escape(text)
    )
}

fn mark_looks(root: Node, edits: &mut Edits) {
    for run in root.all("r") {
        let (Some(properties), Some(text)) = (run.child("rPr"), run.child("t")) else { continue };
        let position = match properties.attribute("baseline").unwrap_or("0") {
            "0" | "0%" => Position::Level,
            shift if shift.starts_with('-') => Position::Lowered,
            _ => Position::Raised,
        };
        let font =
            |name| Font::named(properties.child(name).and_then(|it| it.attribute("typeface")).unwrap_or(""));
        let look = |character: char| {
            let font = font(if ('\u{F000}'..='\u{F0FF}').contains(&character) { "sym" } else { "latin" });
            Look { position, font, struck: false }.around(character.encode_utf8(&mut [0; 4]))
        };
        if let Some(inside) = text.inside() {
            edits.replace(inside, escape(text.words().chars().map(look).collect::<String>()));
        }
    }
}

fn count_left_out(
    package: &Package,
    related: &Relationships,
    parent: Node,
    aside: &mut Aside,
    edits: &mut Edits,
) {
    for node in parent.children() {
        match node.name() {
            "Fallback" => {}
            "pic" => aside.pictures += 1,
            "chart" if is_readable_chart(package, related.target(node)) => {}
            "chart" | "contentPart" => {
                aside.objects += 1;
                edits.remove(node);
            }
            "graphicFrame" if node.all("oleObj").next().is_some() => {
                aside.objects += 1;
                edits.remove(node);
            }
            _ => count_left_out(package, related, node, aside, edits),
        }
    }
}

/// `anydoc` makes a table of a chart's figures. That is right where each series has one for every category.
pub fn is_readable_chart(package: &Package, part: Option<&str>) -> bool {
    let Some(text) = part.and_then(|part| package.text(part)) else { return false };
    let Ok(chart) = xml::parse(&text) else { return false };
    let points = |series: Node, name| series.child(name).map_or(0, |it| it.all("pt").count());
    let categories = chart.root().all("ser").next().map_or(0, |first| points(first, "cat"));
    categories > 0 && chart.root().all("ser").all(|series| points(series, "val") == categories)
}
