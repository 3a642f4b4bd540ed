//! What a page draws, and whether its text is all that it says.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{self, GlyphId, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, RenderContent, SoftMask, TransformExt,
    interpret_page,
};
use hayro::hayro_syntax::object::{Dict, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{BezPath, PathEl, Point, Rect, Vec2};

use super::annotations::{Field, text_in};
use super::glyphs::{Direction, Glyph};
use super::spelling::{UNKNOWN, plain};
use crate::attachment::office::symbols;
use crate::limits::PDF_PAGE_MARKS;

/// Glyphs are measured in thousandths of the font's size.
const UNITS: f64 = 1000.0;
/// The share of a page's height, at its top and at its foot, where scanners and courts put their stamps.
const MARGIN: f64 = 0.12;
/// A picture on less of the page is a logo or an ornament.
const ILLUSTRATION: f64 = 0.02;
/// About a line of letters that were turned into shapes.
const LETTERING_CURVES: usize = 300;

pub enum Legibility {
    Text,
    /// It can be seen, but not read as text.
    Picture,
    Damaged,
}

#[derive(Default)]
pub struct Canvas {
    /// The page as it is shown, measured from its top left corner.
    bounds: Rect,
    /// What lies outside is then another page of the same sheet.
    is_cropped: bool,
    glyphs: Vec<Glyph>,
    /// Each picture's identity, and the share of the page that it covers.
    pictures: Vec<(u128, f64)>,
    curves: usize,
    marks: usize,
    /// Text recognition lays its words unseen over the scan.
    is_recognized: bool,
    is_damaged: bool,
    /// For each open span of marked content: its first glyph, and the text that stands for it.
    spans: Vec<(usize, Option<String>)>,
}

impl Canvas {
    /// Panics on a page that is past the limit, as the library may on a damaged one.
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, fields: &[Field]) -> Self {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let (shown, sheet) = (page.intersected_crop_box(), page.media_box());
        let is_cropped = shown.width() * shown.height() < 0.9 * sheet.width() * sheet.height();
        let mut canvas = Self { bounds, is_cropped, ..Self::default() };

        canvas.interpret(page, cache, RenderContent::PAGE);
        canvas.is_damaged |= canvas.marks == 0 && has_lost_its_content(page);
        let own = canvas.glyphs.len();
        canvas.interpret(page, cache, RenderContent::ANNOTATIONS);
        // A field's value is read from the field. Its appearance may be missing or out of date.
        let mut added = canvas.glyphs.split_off(own.min(canvas.glyphs.len()));
        added.retain(|glyph| !fields.iter().any(|field| field.place.contains(glyph.middle())));
        canvas.glyphs.append(&mut added);
        canvas
    }

    fn interpret<'a>(&mut self, page: &Page<'a>, cache: &InterpreterCache<'a>, content: RenderContent) {
        let lacks_font = Arc::new(AtomicBool::new(false));
        let noted = lacks_font.clone();
        let settings = InterpreterSettings {
            render_content: content,
            warning_sink: Arc::new(move |warning| {
                noted.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
            }),
            ..InterpreterSettings::default()
        };
        let upright = page.initial_transform(true).to_kurbo();
        interpret_page(page, &mut Context::new(upright, self.bounds, cache, page.xref(), settings), self);
        self.is_damaged |= lacks_font.load(Ordering::Relaxed);
        self.spans.clear();
    }

    pub fn legibility(&self) -> Legibility {
        if self.is_damaged {
            return Legibility::Damaged;
        }
        let (letters, unknown) = self.letters_and_unknown();
        let body = self.bounds.inflate(0.0, -MARGIN * self.bounds.height());
        let in_body = self.glyphs.iter().filter(|glyph| !glyph.is_space() && body.contains(glyph.middle()));
        let covered: f64 = self.pictures.iter().map(|(_, share)| share).sum();
        // The more of the page is a picture, the more text it takes to show that it is no scan.
        let is_scan = match in_body.count() {
            0 => covered > 0.1 || self.curves > LETTERING_CURVES || (letters == 0 && covered > 0.0),
            1..20 => covered > 0.3,
            20..100 => covered > 0.7 && !self.is_recognized,
            _ => false,
        };
        if is_scan || unknown * 10 > letters { Legibility::Picture } else { Legibility::Text }
    }

    fn letters_and_unknown(&self) -> (usize, usize) {
        let letters = self.glyphs.iter().filter(|glyph| !glyph.is_space());
        (letters.clone().count(), letters.filter(|glyph| glyph.text == UNKNOWN).count())
    }

    pub fn illustrations(&self) -> impl Iterator<Item = u128> {
        let shown = self.pictures.iter().filter(|(_, share)| *share >= ILLUSTRATION && !self.is_recognized);
        shown.map(|(identity, _)| *identity)
    }

    /// None where most are unknown, since the others are then seldom what they seem.
    pub fn into_glyphs(self) -> Vec<Glyph> {
        let (letters, unknown) = self.letters_and_unknown();
        if unknown * 2 > letters { Vec::new() } else { self.glyphs }
    }

    /// Unwinding is the only way to stop the interpreter.
    fn count(&mut self, marks: usize) {
        self.marks += marks;
        if self.marks > PDF_PAGE_MARKS {
            std::panic::resume_unwind(Box::new(()));
        }
    }
}

fn has_lost_its_content(page: &Page) -> bool {
    /// An empty stream takes a few bytes when it is packed.
    const EMPTY_BYTES: usize = 32;
    match page.page_stream() {
        None => page.raw().get_ref("Contents").is_some(),
        Some([]) => page.raw().get::<Stream>("Contents").is_some_and(|it| it.raw_data().len() > EMPTY_BYTES),
        Some(_) => false,
    }
}

/// Where several glyphs spell one word or syllable, one may have all of its letters and the others none.
fn texts_of(run: &GlyphRun) -> Vec<String> {
    let mut texts: Vec<String> = run.glyphs().iter().map(|glyph| text_of(glyph)).collect();
    let spare: usize =
        texts.iter().filter(|text| !text.is_ascii()).map(|text| text.chars().count() - 1).sum();
    if spare >= texts.iter().filter(|text| *text == UNKNOWN).count() {
        texts.iter_mut().filter(|text| *text == UNKNOWN).for_each(String::clear);
    }
    texts
}

fn text_of(glyph: &font::Glyph) -> String {
    match (glyph.as_unicode(), glyph) {
        // Word leaves the signs of Symbol and Wingdings in the private use area, in a PDF too.
        (Some(BfString::Char(code @ '\u{F020}'..='\u{F0FF}')), font::Glyph::Outline(glyph)) => {
            let name = glyph.font_data().and_then(|font| font.postscript_name).unwrap_or_default();
            let mut sign = String::new();
            symbols::Font::named(name.trim_end_matches("-Regular")).write(code, &mut sign);
            plain(&sign)
        }
        (Some(BfString::Char(letter)), _) => plain(letter.encode_utf8(&mut [0; 4])),
        (Some(BfString::String(letters)), _) => plain(&letters),
        // TeX's bitmap fonts name no letters, and keep them at their places in ASCII.
        (None, font::Glyph::Type3(glyph)) => match u8::try_from(glyph.char_code()) {
            Ok(code @ b' '..=b'z') => char::from(code).into(),
            _ => UNKNOWN.into(),
        },
        (None, font::Glyph::Outline(glyph)) => {
            let is_blank = glyph.glyph_id() != GlyphId::NOTDEF && glyph.outline().is_empty();
            if is_blank { " ".into() } else { UNKNOWN.into() }
        }
    }
}

/// As a share of the font's size.
fn advance_of(glyph: &font::Glyph) -> f64 {
    let advance = match glyph {
        font::Glyph::Outline(glyph) => glyph.advance_width(),
        font::Glyph::Type3(glyph) => glyph.advance_width(),
    };
    f64::from(advance.unwrap_or(0.0)).abs() / UNITS
}

/// A font that is made of drawings may have any unit, so its size is told from its letters' widths.
fn true_size(run: &GlyphRun) -> f64 {
    let glyphs = run.glyphs();
    if !glyphs.first().is_some_and(|glyph| matches!(**glyph, font::Glyph::Type3(_))) {
        return 1.0;
    }
    let mean = glyphs.iter().map(|glyph| advance_of(glyph)).sum::<f64>() / glyphs.len() as f64;
    if mean > 2.0 || (mean > 0.0 && mean < 0.1) { 2.0 * mean } else { 1.0 }
}

impl<'a> Device<'a> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(run.glyphs().len());
        self.is_recognized |= matches!(mode, DrawMode::Invisible);
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        let (start, true_size) = (self.glyphs.len(), true_size(run));
        let mut direction = None;
        for (glyph, text) in run.glyphs().iter().zip(texts_of(run)) {
            let [a, b, c, d, x, y] = (props.transform * glyph.transform()).as_coeffs();
            let (across, up, origin) = (Vec2::new(a, b), Vec2::new(c, d), Point::new(x, y));
            let size = up.length() * UNITS;
            if !size.is_normal() || !origin.is_finite() || (self.is_cropped && !self.bounds.contains(origin))
            {
                continue;
            }
            let direction =
                *direction.get_or_insert_with(|| Direction::of(if is_vertical { -up } else { across }));
            let (advance, widening) =
                if is_vertical { (1.0, 1.0) } else { (advance_of(glyph), across.length() / up.length()) };
            let Point { x: left, y: baseline } = direction.level(origin);
            let right = left + advance * size;
            if text.is_empty() {
                if let Some(last) = self.glyphs[start..].last_mut() {
                    last.right = last.right.max(right);
                }
                continue;
            }
            let (size, starts_run) = (size * true_size, self.glyphs.len() == start);
            let placed = Glyph { text, direction, left, right, baseline, size, ..Glyph::default() };
            self.glyphs.push(Glyph { widening, starts_run, ..placed });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let shown = props.transform.transform_rect_bbox(pixels).intersect(self.bounds);
        self.pictures.push((image.cache_key(), shown.area() / self.bounds.area()));
    }

    fn draw_path(&mut self, path: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.curves += path.iter().filter(|step| matches!(step, PathEl::CurveTo(..))).count();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let text = properties.and_then(|properties| text_in(properties, "ActualText"));
        self.spans.push((self.glyphs.len(), text));
    }

    fn end_marked_content(&mut self) {
        let Some((start, Some(text))) = self.spans.pop() else { return };
        let mut drawn = self.glyphs.drain(start.min(self.glyphs.len())..);
        let Some(mut whole) = drawn.next() else { return };
        for glyph in drawn {
            if (glyph.baseline - whole.baseline).abs() < whole.size / 2.0 {
                (whole.left, whole.right) = (whole.left.min(glyph.left), whole.right.max(glyph.right));
            }
        }
        if !text.is_empty() {
            self.glyphs.push(Glyph { text: plain(&text), ..whole });
        }
    }

    /// Each form that is drawn is clipped, so this also stops forms that multiply.
    fn push_clip_path(&mut self, _: &ClipPath) {
        self.count(1);
    }

    fn draw_rect(&mut self, _: &Rect, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_rect(&mut self, _: &Rect) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
