//! PDF. The library interprets a page as a viewer does, which gives letters and their places. Words, lines,
//! columns and tables are worked out from those.

mod annotations;
mod canvas;
mod columns;
mod drawing;
mod file;
mod glyphs;
mod lines;
mod spelling;
mod tables;
mod writer;

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::object::{Array, Dict};
use throughline_context::{LeftOut, PageKind};

use self::annotations::Annotations;
use self::canvas::{Canvas, Legibility};
pub use self::drawing::draw_pages;
pub use self::file::is_pdf;
use self::writer::Writer;
use super::error::AttachmentError;
use super::reading::Reading;
use crate::limits::PDF_PAGES;

pub fn read(bytes: &[u8]) -> Result<Reading, AttachmentError> {
    let pdf = file::open(bytes)?;
    let pages = pdf.pages();
    if pages.len() > PDF_PAGES {
        return Err(AttachmentError::TooManyPages { most: PDF_PAGES });
    }
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let cache = InterpreterCache::new();
    let mut writer = Writer::new(Reading::new("application/pdf"));
    let (mut scanned, mut unreadable, mut pictures) = (Vec::new(), Vec::new(), HashSet::new());
    let mut objects = embedded_files(&catalog);

    for index in 0..stated_pages(&catalog).max(pages.len()) {
        let number = index as u32 + 1;
        writer.reading.start_page(PageKind::Page, None);
        let interpret = || {
            let page = pages.get(index)?;
            let annotations = Annotations::of(page);
            Some((Canvas::of(page, &cache, &annotations.fields), annotations))
        };
        let Ok(Some((canvas, annotations))) = catch_unwind(AssertUnwindSafe(interpret)) else {
            unreadable.push(number);
            continue;
        };
        match canvas.legibility() {
            Legibility::Text => pictures.extend(canvas.illustrations()),
            Legibility::Picture => scanned.push(number),
            Legibility::Damaged => unreadable.push(number),
        }
        objects += annotations.files;
        writer.write_page(canvas.into_glyphs(), &annotations);
    }

    let mut reading = writer.reading;
    if reading.is_blank() && scanned.is_empty() && (pages.is_empty() || !unreadable.is_empty()) {
        return Err(AttachmentError::DamagedPdf);
    }
    if !scanned.is_empty() {
        reading.left_out.push(LeftOut::ScannedPages { pages: scanned });
    }
    if !unreadable.is_empty() {
        reading.left_out.push(LeftOut::UnreadablePages { pages: unreadable });
    }
    if !pictures.is_empty() {
        reading.left_out.push(LeftOut::Pictures { count: pictures.len() as u32 });
    }
    if objects > 0 {
        reading.left_out.push(LeftOut::Objects { count: objects });
    }
    Ok(reading)
}

/// More than were found, in a file that was cut short.
fn stated_pages(catalog: &Dict) -> usize {
    let count = catalog.get::<Dict>("Pages").and_then(|tree| tree.get::<u32>("Count"));
    count.map(|count| count as usize).filter(|&count| count <= PDF_PAGES).unwrap_or(0)
}

/// Counts a form that only Adobe's reader can lay out (XFA) as one.
fn embedded_files(catalog: &Dict) -> u32 {
    let listed = |node: &Dict| node.get::<Array>("Names").map_or(0, |names| names.raw_iter().count() / 2);
    let tree = catalog.get::<Dict>("Names").and_then(|names| names.get::<Dict>("EmbeddedFiles"));
    let tree = tree.unwrap_or_default();
    let below: usize =
        tree.get::<Array>("Kids").map_or(0, |kids| kids.filter_iter::<Dict>().map(|kid| listed(&kid)).sum());
    (listed(&tree) + below) as u32 + u32::from(catalog.get::<bool>("NeedsRendering") == Some(true))
}
