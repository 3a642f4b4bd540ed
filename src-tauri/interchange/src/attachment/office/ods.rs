//! The sheets of an OpenDocument workbook. A row is added above each, so its own are counted from 1.

use super::aside::Sheet;
use super::grid::Place;
use super::marks::{self, Look};
use super::odf_body::{NAMESPACE_URI, Open};
use super::xml::{Element, Node};

const TABLE_URI: &str = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";
/// A cell's style reaches this many of its repeats, which can otherwise be billions.
const STYLED_REPEATS: u32 = 16;

pub fn prepare(workbook: Node, open: &mut Open) {
    for table in workbook.children().filter(|it| it.name() == "table") {
        let name = table.attribute("name").unwrap_or_default().to_owned();
        if open.styles.property("table", table.attribute("style-name"), "display") == Some("false") {
            open.aside.hidden_sheets.push(name);
            open.edits.remove(table);
            continue;
        }
        let mut sheet = Sheet { name, ..Sheet::default() };
        if let Some(inside) = table.inside() {
            let cell = format!("<at:table-cell>{}</at:table-cell>", paragraph(&marks::PLAIN.to_string()));
            open.edits.insert(
                inside.start,
                format!(r#"<at:table-row xmlns:at="{TABLE_URI}">{cell}</at:table-row>"#),
            );
            sheet.first_rows.push(0);
        }
        let columns = spans(table.all("table-column"), "number-columns-repeated", 0);
        let columns: Vec<_> = columns.collect();
        let is_hidden = |node: Node| matches!(node.attribute("visibility"), Some("collapse" | "filter"));
        sheet
            .hidden_columns
            .extend(columns.iter().filter(|(it, _)| is_hidden(*it)).map(|(_, span)| span.clone()));

        for (row, rows) in spans(table.all("table-row"), "number-rows-repeated", 1) {
            if is_hidden(row) {
                sheet.hidden_rows.push(rows.clone());
            }
            for (cell, span) in spans(row.children().filter(Node::is_element), "number-columns-repeated", 0) {
                prepare_cell(cell, (rows.start, span.start), &mut sheet, open);
                let column = columns.get(columns.partition_point(|(_, it)| it.end <= span.start));
                let style =
                    cell.attribute("style-name").or_else(|| column?.0.attribute("default-cell-style-name"));
                let strike = open.styles.property("table-cell", style, "text-line-through-style");
                if cell.has_children() && strike.is_some_and(|it| it != "none") {
                    for row in rows.clone().take(STYLED_REPEATS as usize) {
                        sheet
                            .struck
                            .extend(span.clone().take(STYLED_REPEATS as usize).map(|column| (row, column)));
                    }
                }
            }
        }
        table.child("shapes").into_iter().flat_map(|it| it.children()).for_each(|it| count_drawing(it, open));
        open.aside.sheets.push(sheet);
    }
}

fn prepare_cell(cell: Node, place: Place, sheet: &mut Sheet, open: &mut Open) {
    let mut is_dated = false;
    for node in cell.children().filter(Node::is_element) {
        match node.name() {
            "annotation" => sheet.additions.extend(open.spelled(node).map(|comment| (place, comment))),
            "p" => {
                if let Some(moment) = moment(cell, &node.words()) {
                    open.edits.replace(node.range(), paragraph(&moment));
                    is_dated = true;
                }
            }
            _ => count_drawing(node, open),
        }
    }
    if is_dated {
        return;
    }
    for paragraph in cell.children().filter(|it| it.name() == "p") {
        open.edit(paragraph, Look::default());
    }
}

fn count_drawing(node: Node, open: &mut Open) {
    match node.first_element_child().map(Element::name) {
        Some("image") => open.aside.pictures += 1,
        Some("object" | "object-ole") => open.aside.objects += 1,
        _ => open.aside.objects += u32::from(!node.words().trim().is_empty()),
    }
}

/// A date or a time as it is read from Excel's files, where 03/04 cannot be taken for April and March alike.
fn moment(cell: Node, shown: &str) -> Option<String> {
    let is_plain = |text: &&str| text.chars().all(|it| it.is_ascii_alphanumeric() || "-:.".contains(it));
    if let Some(date) = cell.attribute("date-value").filter(is_plain) {
        return Some(match date.split_once('T') {
            Some((day, time)) if shown.contains(':') && time != "00:00:00" => {
                format!("{day} {}", time.get(..8)?)
            }
            Some((day, _)) => day.to_owned(),
            None => date.to_owned(),
        });
    }
    let time = cell.attribute("time-value").filter(is_plain)?.strip_prefix("PT")?;
    let parts: Vec<&str> = time.split(['H', 'M', 'S']).collect();
    let [hours, minutes, seconds, ""] = parts[..] else { return None };
    Some(format!("{hours}:{minutes}:{}", seconds.trim_end_matches(".00")))
}

fn paragraph(text: &str) -> String {
    format!(r#"<own:p xmlns:own="{NAMESPACE_URI}">{text}</own:p>"#)
}

/// Each row, column or cell with the positions that it fills.
fn spans<'a, 'i: 'a>(
    nodes: impl Iterator<Item = Node<'a, 'i>>,
    repeats: &'static str,
    mut next: u32,
) -> impl Iterator<Item = (Node<'a, 'i>, std::ops::Range<u32>)> {
    nodes.map(move |node| {
        let start = next;
        next = start.saturating_add(node.number(repeats).unwrap_or(1).max(1));
        (node, start..next)
    })
}
