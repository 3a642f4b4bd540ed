//! Glyphs gathered into pieces, and pieces into lines.

use std::ops::Range;

use super::glyphs::Glyph;
use super::spelling::{WORD_GAP, is_ideograph, spelled};

/// Wider than any plain space.
const CELL_GAP: f64 = 0.4;
/// Enough between cells, where it is known to be no space.
const TIGHT_GAP: f64 = 0.2;

/// Glyphs that were drawn one after another, side by side: a line of one column, or a cell.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub glyphs: &'a [Glyph],
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
}

/// All that stands at one height, from left to right.
pub struct Line<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub baseline: f64,
    pub size: f64,
}

pub struct Cell {
    pub text: String,
    pub left: f64,
    pub right: f64,
}

/// When the first and the last piece of a line were drawn.
#[derive(Clone, Copy)]
pub struct Turns {
    pub first: usize,
    pub last: usize,
}

impl<'a> Piece<'a> {
    pub fn new(glyphs: &'a [Glyph]) -> Self {
        let largest = glyphs.iter().fold(&glyphs[0], |most, it| if it.size > most.size { it } else { most });
        let right = glyphs.iter().map(|glyph| glyph.right).fold(f64::MIN, f64::max);
        Self { glyphs, left: glyphs[0].left, right, baseline: largest.baseline, size: largest.size }
    }

    pub fn letters(&self) -> impl Iterator<Item = char> + use<'a> {
        self.glyphs.iter().flat_map(|glyph| glyph.text.chars())
    }

    /// An ideograph says as much as two letters.
    pub fn length(&self) -> usize {
        self.letters().map(|letter| 1 + usize::from(is_ideograph(letter))).sum()
    }
}

/// How far apart two baselines are. A very large letter does not reach the lines around it.
fn rise((one, one_size): (f64, f64), (other, other_size): (f64, f64)) -> f64 {
    (one - other).abs() / one_size.max(other_size).min(1.6 * one_size.min(other_size))
}

pub fn pieces(glyphs: &[Glyph]) -> Vec<Piece<'_>> {
    // Where spaces are drawn, a small gap without one already parts two cells. TeX draws none.
    let is_undrawn_space = |pair: &&[Glyph]| {
        pair[1].spaces_before == 0 && (WORD_GAP..CELL_GAP).contains(&pair[0].gap_to(&pair[1]))
    };
    let drawn = glyphs.iter().filter(|glyph| glyph.spaces_before > 0).count();
    let draws_spaces = glyphs.windows(2).filter(is_undrawn_space).count() <= drawn;

    let continues = |last: &Glyph, next: &Glyph| {
        let widest = match (next.spaces_before, next.starts_run) {
            (0, true) if draws_spaces => TIGHT_GAP,
            // A justified line.
            (1, false) => 2.0,
            _ => 0.9,
        };
        // What was filled in belongs after its own blank.
        let ends_blank = last.text == "_" && next.text != "_" && next.spaces_before > 0;
        rise((last.baseline, last.size), (next.baseline, next.size)) < 0.6
            && next.left >= last.left
            && last.gap_to(next) < widest
            && !ends_blank
    };
    glyphs.chunk_by(continues).map(Piece::new).collect()
}

/// From the top down.
pub fn lines(mut pieces: Vec<Piece<'_>>) -> Vec<Line<'_>> {
    pieces.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if rise((line.baseline, line.size), (piece.baseline, piece.size)) < 0.5 => {
                if piece.size > line.size {
                    (line.baseline, line.size) = (piece.baseline, piece.size);
                }
                line.pieces.push(piece);
            }
            _ => lines.push(Line { pieces: vec![piece], baseline: piece.baseline, size: piece.size }),
        }
    }
    for line in &mut lines {
        line.pieces.sort_by(|one, other| one.left.total_cmp(&other.left));
    }
    lines
}

impl Line<'_> {
    pub fn turns(&self) -> Turns {
        let orders = self.pieces.iter().map(|piece| piece.glyphs[0].order);
        Turns { first: orders.clone().min().unwrap_or(0), last: orders.max().unwrap_or(0) }
    }

    pub fn cells(&self) -> Vec<Cell> {
        let mut groups: Vec<(Vec<&Glyph>, f64)> = Vec::new();
        for piece in &self.pieces {
            let first = &piece.glyphs[0];
            // Text that overflows its cell lies under the next one's, and the two must not be shuffled.
            let collides = |glyph: &&Glyph| glyph.text != "_" && glyph.covers(first.centre());
            let last = groups.last().and_then(|(glyphs, _)| glyphs.last());
            let was_parted = last.is_some_and(|last| last.order.checked_add(1) == Some(first.order));
            let widest = if was_parted { TIGHT_GAP } else { CELL_GAP } * piece.size;
            match groups.last_mut() {
                Some((glyphs, right)) if piece.left - *right < widest => {
                    if piece.left < *right && glyphs.iter().any(collides) {
                        groups.push((piece.glyphs.iter().collect(), piece.right));
                        continue;
                    }
                    let fills_hole = glyphs.last().is_some_and(|it| it.left > piece.left && it.text != "_");
                    glyphs.extend(piece.glyphs);
                    if fills_hole {
                        glyphs.sort_by(|one, other| one.left.total_cmp(&other.left));
                    }
                    *right = right.max(piece.right);
                }
                _ => groups.push((piece.glyphs.iter().collect(), piece.right)),
            }
        }
        let mut cells: Vec<Cell> = groups
            .into_iter()
            .map(|(glyphs, right)| Cell { text: spelled(&glyphs), left: glyphs[0].left, right })
            .collect();
        if let [marker, item] = &cells[..]
            && is_list_marker(&marker.text)
            && item.left - marker.right < 3.0 * self.size
        {
            let text = format!("{} {}", marker.text, item.text);
            cells = vec![Cell { text, left: marker.left, right: item.right }];
        }
        cells
    }
}

/// A bullet, "a)", "(iv)", "[12]" or "4.2".
pub fn is_list_marker(text: &str) -> bool {
    let is_number = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit());
    match text.chars().count() {
        1 => text == "o" || !text.contains(char::is_alphanumeric),
        2..=5 if text.ends_with(['.', ')', ']']) => true,
        _ => text.contains('.') && text.split('.').all(is_number),
    }
}

/// Parts lines wherever all above was drawn before all below, or after it. What stays together was drawn
/// downwards more than once: columns of text, or a row whose cells have several lines.
pub fn drawn_together(turns: &[Turns]) -> Vec<Range<usize>> {
    let mut groups = parted(turns, 0..turns.len());
    // A page's head and foot may be drawn at any time, and come off one after the other.
    for _ in 0..2 {
        groups = groups.into_iter().flat_map(|group| parted(turns, group)).collect();
    }
    groups
}

fn parted(turns: &[Turns], group: Range<usize>) -> Vec<Range<usize>> {
    let widen = |all: &mut Turns, line: &Turns| {
        *all = Turns { first: all.first.min(line.first), last: all.last.max(line.last) };
        Some(*all)
    };
    let (lines, none) = (&turns[group.clone()], Turns { first: usize::MAX, last: 0 });
    let below: Vec<Turns> = lines.iter().rev().scan(none, widen).collect();
    let cuts = lines.iter().scan(none, widen).zip(below.iter().rev().skip(1));
    let (mut parts, mut start) = (Vec::new(), group.start);
    for (end, (above, below)) in (group.start + 1..).zip(cuts) {
        if above.last < below.first || above.first > below.last {
            parts.push(start..end);
            start = end;
        }
    }
    parts.push(start..group.end);
    parts
}
