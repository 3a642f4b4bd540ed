//! Letters in their places, each once. Distances in this folder are shares of the font's size, unless named.

use hayro::kurbo::{Point, Vec2};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The way in which a line runs, in degrees clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(i32);

impl Direction {
    /// Recognized text leans as its scan does, and differently on each line.
    pub fn of(way: Vec2) -> Self {
        let degrees = way.atan2().to_degrees();
        let square = (degrees / 90.0).round() * 90.0;
        let degrees = if (degrees - square).abs() < 8.0 { square } else { degrees.round() };
        Self((degrees as i32).rem_euclid(360))
    }

    /// Where a point lies once the page is turned so that such lines run to the right.
    pub fn level(self, point: Point) -> Point {
        if self.0 == 0 {
            return point;
        }
        let (sin, cos) = f64::from(self.0).to_radians().sin_cos();
        Point::new(point.x * cos + point.y * sin, point.y * cos - point.x * sin)
    }
}

/// Its place is on the page as `direction` levels it.
#[derive(Debug, Default)]
pub struct Glyph {
    pub text: String,
    pub direction: Direction,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// How much wider it is drawn than its font has it.
    pub widening: f64,
    /// Whether a command begins with it.
    pub starts_run: bool,
    pub spaces_before: u32,
    /// Its turn in the drawing of the page.
    pub order: usize,
}

impl Glyph {
    /// The `order` of a form field's value.
    pub const FILLED_IN: usize = usize::MAX;

    pub fn is_space(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// On the page as it is shown.
    pub fn middle(&self) -> Point {
        Direction(-self.direction.0).level(Point::new(self.centre(), self.baseline - self.size / 3.0))
    }

    pub fn centre(&self) -> f64 {
        self.left.midpoint(self.right)
    }

    pub fn covers(&self, x: f64) -> bool {
        self.left < x && x < self.right
    }

    pub fn gap_to(&self, next: &Self) -> f64 {
        (next.left - self.right) / self.size.max(next.size)
    }
}

/// Takes glyphs as they were drawn. Spaces become counts, and accents join their letters.
pub fn settled(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    widen(&mut glyphs);
    glyphs.chunk_by_mut(|_, next| !next.starts_run).for_each(close_up);
    let mut glyphs = with_accents_joined(without_spaces_and_repeats(glyphs));
    for (order, glyph) in glyphs.iter_mut().enumerate() {
        glyph.order = order;
    }
    glyphs
}

/// The library also stretches each glyph of a substitute font, which moves nothing. Only a widening that
/// neighbours share is the page's own.
fn widen(glyphs: &mut [Glyph]) {
    for index in 0..glyphs.len() {
        let widening = glyphs[index].widening;
        let shares =
            |other: usize| glyphs.get(other).is_some_and(|it| (it.widening / widening - 1.0).abs() < 0.03);
        if shares(index.wrapping_sub(1)) || shares(index + 1) {
            let glyph = &mut glyphs[index];
            glyph.right = glyph.left + (glyph.right - glyph.left) * widening;
        }
    }
}

/// A heading with spaced letters is still words. Digits are left apart, since they may be cells.
fn close_up(run: &mut [Glyph]) {
    let spacing = run.windows(2).map(|pair| pair[0].gap_to(&pair[1])).fold(f64::MAX, f64::min);
    if !(0.1..0.8).contains(&spacing) {
        return;
    }
    let letters = run.iter().filter(|glyph| glyph.text.starts_with(char::is_alphabetic)).count();
    if letters >= 4 && (spacing < 0.32 || run.iter().any(Glyph::is_space)) {
        for glyph in run {
            glyph.right += spacing * glyph.size;
        }
    }
}

/// Bold type and shadows are often made by drawing the text again, a hair to one side.
fn without_spaces_and_repeats(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    const HAIR: f64 = 0.14;
    let mut kept: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    // Squares of two hairs a side, so that all within a hair of a point lies in four of them.
    let mut squares: FxHashMap<(Option<char>, i64, i64), usize> = FxHashMap::default();
    let (mut spaces, mut starts_run) = (0, false);
    for glyph in glyphs {
        starts_run |= glyph.starts_run;
        if glyph.is_space() {
            spaces += 1;
            continue;
        }
        let hair = HAIR * glyph.size;
        let square = |right: f64, down: f64| {
            let (x, y) = ((glyph.left + right) / hair / 2.0, (glyph.baseline + down) / hair / 2.0);
            (glyph.text.chars().next(), x.floor() as i64, y.floor() as i64)
        };
        let is_same = |earlier: &Glyph| {
            (earlier.left - glyph.left).abs() < hair.min((glyph.right - glyph.left) / 2.0)
                && (earlier.baseline - glyph.baseline).abs() < hair
                && (earlier.direction, &earlier.text) == (glyph.direction, &glyph.text)
        };
        let is_repeat = [(-hair, -hair), (-hair, hair), (hair, -hair), (hair, hair)]
            .into_iter()
            .any(|(right, down)| squares.get(&square(right, down)).is_some_and(|&at| is_same(&kept[at])));
        if !is_repeat {
            squares.insert(square(0.0, 0.0), kept.len());
            kept.push(Glyph { spaces_before: spaces, starts_run, ..glyph });
        }
        (spaces, starts_run) = (0, false);
    }
    kept
}

/// An accent may be drawn by itself, before its letter or after.
fn with_accents_joined(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let mut joined: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    let mut glyphs = glyphs.into_iter().peekable();
    while let Some(glyph) = glyphs.next() {
        let Some(mark) = accent(&glyph.text) else {
            joined.push(glyph);
            continue;
        };
        // A mark that takes no room lies at the very end of its letter.
        let x = glyph.centre() - 0.02 * glyph.size;
        let bears =
            |letter: &Glyph| letter.covers(x) && (letter.baseline - glyph.baseline).abs() < glyph.size;
        if let Some(letter) = joined.last_mut().filter(|letter| bears(letter)) {
            letter.text = with_accent(&letter.text, mark);
        } else if let Some(letter) = glyphs.peek_mut().filter(|letter| bears(letter)) {
            letter.text = with_accent(&letter.text, mark);
            letter.spaces_before += glyph.spaces_before;
        } else {
            joined.push(glyph);
        }
    }
    joined
}

/// The combining form of a glyph that is only an accent.
fn accent(text: &str) -> Option<char> {
    let mut letters = text.chars();
    let (letter, None) = (letters.next()?, letters.next()) else { return None };
    match letter {
        '`' => Some('\u{300}'),
        'ˆ' => Some('\u{302}'),
        'ˇ' => Some('\u{30C}'),
        '´' | '¨' | '¯' | '¸' | '˘'..='˝' => std::iter::once(letter).nfkd().last(),
        _ if !letter.is_ascii() && is_combining_mark(letter) => Some(letter),
        _ => None,
    }
}

fn with_accent(letter: &str, accent: char) -> String {
    letter.replace('ı', "i").chars().chain([accent]).nfc().collect()
}
