//! OpenDocument texts, slides and workbooks.

use super::aside::Aside;
use super::marks::{self, Look};
use super::odf_body::Open;
use super::odf_styles::Styles;
use super::package::{Package, Parts};
use super::xml::{self, Edits, Element};
use super::{odf_lists, ods};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

pub fn prepare(package: &Package, aside: &mut Aside) -> Result<Vec<u8>> {
    if package.text("META-INF/manifest.xml").is_some_and(|it| it.contains(":encryption-data")) {
        return Err(AttachmentError::LockedDocument);
    }
    let text = package.text("content.xml").ok_or(DAMAGED)?;
    let shared = package.text("styles.xml").unwrap_or("<none/>".into());
    let (content, shared) = (xml::parse(&text)?, xml::parse(&shared)?);
    let body = content.root_element().child("body").and_then(|it| it.first_element_child()).ok_or(DAMAGED)?;
    let ticks = body.all("checkbox").filter_map(|tick| Some((tick.attribute("id")?, tick))).collect();
    let ends = body.all("annotation-end").filter_map(|end| end.attribute("name"));
    let comments = ends.map(|name| (name, String::new())).collect();
    let mut open =
        Open { package, aside, styles: Styles::default(), ticks, comments, edits: Edits::default() };

    open.styles.add(shared.root_element());
    if body.name() == "text" {
        for margin in shared.root().all("master-page").flat_map(|page| page.children()) {
            if margin.attribute("display") == Some("false") {
                continue;
            }
            let text = marks::flat(&open.marked(margin, Look::default()));
            let is_header = margin.name().starts_with("header");
            if is_header { &mut open.aside.headers } else { &mut open.aside.footers }.push(text);
        }
    }
    open.styles.add(content.root_element());
    odf_lists::number_items(body, &open.styles, &mut open.edits);
    match body.name() {
        "spreadsheet" => ods::prepare(body, &mut open),
        _ => open.edit(body, Look::default()),
    }
    package.repack(&Parts::from([("content.xml".to_owned(), open.edits.apply(&text))]))
}
