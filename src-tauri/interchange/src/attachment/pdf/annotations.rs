//! What was added to a page: the values of its form, comments and files.

use hayro::hayro_interpret::{RectExt, TransformExt};
use hayro::hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Point, Rect};

use super::glyphs::{Direction, Glyph};
use super::spelling::plain;

/// The flags Hidden and NoView.
const UNSEEN: u32 = (1 << 1) | (1 << 5);
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
/// A field takes what it lacks from those above it, and they may form a circle.
const ANCESTORS: usize = 32;

#[derive(Default)]
pub struct Annotations {
    pub fields: Vec<Field>,
    pub comments: Vec<String>,
    pub files: u32,
}

pub struct Field {
    /// On the page as it is shown.
    pub place: Rect,
    value: String,
}

impl Annotations {
    pub fn of(page: &Page) -> Self {
        let mut found = Self::default();
        let Some(annotations) = page.raw().get::<Array>("Annots") else { return found };
        let upright = page.initial_transform(true).to_kurbo();
        for annotation in annotations.filter_iter::<Dict>() {
            if annotation.get::<u32>("F").unwrap_or(0) & UNSEEN != 0 {
                continue;
            }
            match annotation.get::<Name>("Subtype").as_ref().map_or("", Name::as_str) {
                "Widget" => {
                    if let Some(value) = value_of(&annotation)
                        && let Some(place) = annotation.get::<object::Rect>("Rect")
                    {
                        found
                            .fields
                            .push(Field { place: upright.transform_rect_bbox(place.to_kurbo()), value });
                    }
                }
                "FileAttachment" => found.files += 1,
                "Link" | "Popup" => {}
                // Its words are drawn on the page.
                "FreeText" if annotation.contains_key("AP") => {}
                _ => found.comments.extend(comment_in(&annotation)),
            }
        }
        found
    }
}

impl Field {
    /// Where a viewer would write the value.
    pub fn as_glyph(&self, direction: Direction) -> Glyph {
        const POINTS: f64 = 10.0;
        let Rect { x0, y0, x1, y1 } = self.place;
        let place =
            Rect::from_points(direction.level(Point::new(x0, y0)), direction.level(Point::new(x1, y1)));
        let width = place.width().min(self.value.chars().count() as f64 * POINTS / 2.0);
        let is_one_line = place.height() < 3.0 * POINTS;
        Glyph {
            text: self.value.clone(),
            direction,
            left: place.x0,
            right: place.x0 + width,
            baseline: if is_one_line { place.center().y + POINTS / 3.0 } else { place.y0 + POINTS },
            size: POINTS,
            order: Glyph::FILLED_IN,
            ..Glyph::default()
        }
    }
}

fn value_of(widget: &Dict) -> Option<String> {
    let lineage: Vec<Dict> = std::iter::successors(Some(widget.clone()), |field| field.get::<Dict>("Parent"))
        .take(ANCESTORS)
        .collect();
    let inherited = |key: &str| lineage.iter().find_map(|field| field.get::<Object>(key));
    let flags = lineage.iter().find_map(|field| field.get::<u32>("Ff")).unwrap_or(0);
    if flags & (PASSWORD | PUSH_BUTTON) != 0 {
        return None;
    }
    if inherited("FT")?.into_name()?.as_str() == "Btn" {
        let state = widget.get::<Name>("AS").or_else(|| inherited("V")?.into_name());
        return Some(if state.is_some_and(|state| state.as_str() != "Off") { "☒" } else { "☐" }.into());
    }
    // A list may store a code for each choice, beside the words that it shows.
    let options = inherited("Opt").and_then(Object::into_array);
    let shown = |value: String| {
        let mut pairs = options.iter().flat_map(|options| options.filter_iter::<Array>());
        let words = pairs.find_map(|pair| match &texts_of(Object::Array(pair))[..] {
            [code, words] if *code == value => Some(words.clone()),
            _ => None,
        });
        words.unwrap_or(value)
    };
    let values: Vec<String> = texts_of(inherited("V")?).into_iter().map(shown).collect();
    Some(plain(values.join(", ").trim())).filter(|value| !value.is_empty())
}

fn comment_in(annotation: &Dict) -> Option<String> {
    let said = |key| text_in(annotation, key).map(|text| plain(text.trim())).filter(|text| !text.is_empty());
    let words = said("Contents")?;
    Some(match said("T") {
        Some(author) => format!("[Comment by {author}: {words}]"),
        None => format!("[Comment: {words}]"),
    })
}

pub fn text_in(owner: &Dict, key: &str) -> Option<String> {
    owner.get::<object::String>(key).map(|text| decoded(text.as_bytes()))
}

fn texts_of(value: Object) -> Vec<String> {
    match value {
        Object::String(text) => vec![decoded(text.as_bytes())],
        Object::Stream(text) => text.decoded_data().iter().map(|bytes| decoded(bytes)).collect(),
        Object::Array(texts) => {
            texts.filter_iter::<object::String>().map(|it| decoded(it.as_bytes())).collect()
        }
        _ => Vec::new(),
    }
}

/// Unicode after a byte order mark. Otherwise PDF's own encoding, which is Latin-1 but for one stretch.
fn decoded(bytes: &[u8]) -> String {
    const FROM_128: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{FFFD}€";
    let text: String = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => {
            let own = |byte: u8| FROM_128.chars().nth(byte.checked_sub(128)?.into());
            bytes.iter().map(|&byte| own(byte).unwrap_or(byte.into())).collect()
        }
    };
    text.trim_end_matches('\0').to_owned()
}
