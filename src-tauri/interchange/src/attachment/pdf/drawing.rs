//! Pages as pictures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use crate::attachment::error::AttachmentError;

/// In pixels. Small print on A4 is legible at this, and twenty pages fit in any provider's request.
const LONGEST_SIDE: u32 = 1568;
const JPEG_QUALITY: u8 = 80;

/// A JPEG for each of `numbers`, which count from 1. None for a page that cannot be drawn whole.
pub fn draw_pages(
    bytes: &[u8],
    numbers: &[u32],
    max_side: u32,
) -> Result<Vec<Option<Vec<u8>>>, AttachmentError> {
    let pdf = super::file::open(bytes)?;
    let draw = |&number: &u32| {
        let page = pdf.pages().get((number as usize).checked_sub(1)?)?;
        catch_unwind(AssertUnwindSafe(|| jpeg_of(page, max_side.min(LONGEST_SIDE)))).ok()?
    };
    Ok(numbers.iter().map(draw).collect())
}

fn jpeg_of<'a>(page: &'a Page<'a>, side: u32) -> Option<Vec<u8>> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let noted = has_failed.clone();
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            noted.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
        }),
        ..InterpreterSettings::default()
    };
    let (width, height) = page.render_dimensions();
    let scale = side as f32 / width.max(height);
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixmap = hayro::render(page, &RenderCache::new(), &settings, &RenderSettings::default(), &size);
    if has_failed.load(Ordering::Relaxed) {
        return None;
    }
    let pixels: Vec<u8> = pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode(&pixels, pixmap.width().into(), pixmap.height().into(), ExtendedColorType::Rgb8)
        .ok()?;
    Some(jpeg)
}
