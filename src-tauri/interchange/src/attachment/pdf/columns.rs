//! Text that is read down one column and then down the next. A table is read across, so it must stay whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::{Line, Piece, Turns, drawn_together, is_list_marker, lines};

/// How often a page is divided, one part within another.
const DEPTH: u32 = 12;
const GUTTERS_TRIED: usize = 24;
/// In letters. Most lines of prose are longer, and most cells shorter.
const LONG: usize = 16;
/// In lines. Fewer may be one row of a table.
const TALL: usize = 8;

/// The parts of a page, in the order in which they are read.
pub fn blocks(lines: Vec<Line<'_>>, leftwards: bool) -> Vec<Vec<Line<'_>>> {
    let mut blocks = Vec::new();
    divide(lines, leftwards, DEPTH, &mut blocks);
    blocks
}

fn divide<'a>(mut above: Vec<Line<'a>>, leftwards: bool, depth: u32, blocks: &mut Vec<Vec<Line<'a>>>) {
    let found = if depth > 0 { tallest_columns(&above) } else { None };
    let Some((range, gutter)) = found else { return blocks.push(above) };
    let below = above.split_off(range.end);
    let beside = above.split_off(range.start).into_iter().flat_map(|line| line.pieces);
    let (first, second) = beside.partition(|piece| (piece.left < gutter) != leftwards);
    for part in [above, lines(first), lines(second), below] {
        divide(part, leftwards, depth - 1, blocks);
    }
}

/// Their lines, and a place between them.
fn tallest_columns(lines: &[Line]) -> Option<(Range<usize>, f64)> {
    let mut tallest: Option<(Range<usize>, f64)> = None;
    for gutter in gutters(lines) {
        let is_crossed = |line: &Line| line.pieces.iter().any(|it| it.left < gutter && gutter < it.right);
        let mut start = 0;
        for stretch in lines.split(is_crossed) {
            if let Some(range) = columns_in(stretch, gutter)
                && tallest.as_ref().is_none_or(|(most, _)| range.len() > most.len())
            {
                tallest = Some((start + range.start..start + range.end, gutter));
            }
            start += stretch.len() + 1;
        }
    }
    tallest
}

/// The places beside which most pieces start or end.
fn gutters(lines: &[Line]) -> Vec<f64> {
    let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
    for piece in lines.iter().flat_map(|line| &line.pieces) {
        for x in [piece.left - 0.3 * piece.size, piece.right + 0.3 * piece.size] {
            *counts.entry(x.round() as i64).or_default() += 1;
        }
    }
    let mut counts: Vec<(i64, usize)> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(GUTTERS_TRIED).map(|(x, _)| x as f64).collect()
}

/// No line of `stretch` crosses the gutter.
fn columns_in(stretch: &[Line], gutter: f64) -> Option<Range<usize>> {
    let pieces = || stretch.iter().flat_map(|line| &line.pieces);
    if pieces().all(|piece| piece.left < gutter) || pieces().all(|piece| piece.left >= gutter) {
        return None;
    }
    let turns: Vec<Turns> = stretch.iter().map(Line::turns).collect();
    let mut groups = drawn_together(&turns);
    groups.retain(|group| group.len() > 1);
    let Some(group) = groups.iter().max_by_key(|group| group.len()) else {
        // Drawn across, as a table is. Only sentences that run on from line to line show otherwise.
        return sides(stretch, gutter).iter().all(Side::flows).then_some(0..stretch.len());
    };
    let stands_alone = groups.len() == 1 && group.len() * 2 >= stretch.len();
    if group.len() < TALL && !stands_alone {
        return None;
    }
    let [left, right] = sides(&stretch[group.clone()], gutter);
    let is_prose = left.has_long(2) && right.has_long(2);
    let is_beside_prose = (left.flows() && right.has_long(4)) || (right.flows() && left.has_long(4));
    let is_staggered = left.is_wordy() && right.is_wordy() && {
        let level = stretch[group.clone()].iter().filter(|line| is_level_across(line, gutter)).count();
        level * 4 < left.lines.min(right.lines) * 3
    };
    (is_prose || is_beside_prose || is_staggered).then(|| group.clone())
}

fn is_level_across(line: &Line, gutter: f64) -> bool {
    line.pieces.windows(2).any(|pair| {
        (pair[0].left < gutter && gutter <= pair[1].left)
            && (pair[0].baseline - pair[1].baseline).abs() < 0.35 * line.size
    })
}

/// Counts of the lines on one side of a gutter.
#[derive(Default)]
struct Side {
    lines: usize,
    wordy: usize,
    long: usize,
    /// Long, and starting in the middle of a sentence.
    running_on: usize,
}

fn sides(lines: &[Line], gutter: f64) -> [Side; 2] {
    let mut sides = [Side::default(), Side::default()];
    for line in lines {
        let (left, right) = line.pieces.split_at(line.pieces.partition_point(|piece| piece.left < gutter));
        sides[0].add(left);
        sides[1].add(right);
    }
    sides
}

impl Side {
    fn add(&mut self, pieces: &[Piece]) {
        let Some(first) = pieces.first() else { return };
        let is_long = |piece: &Piece| piece.length() >= LONG;
        let is_marker = |piece: &Piece| is_list_marker(&piece.letters().collect::<String>());
        let long = pieces.iter().any(is_long) && pieces.iter().all(|it| is_long(it) || is_marker(it));
        let letters = pieces.iter().flat_map(Piece::letters).filter(|letter| letter.is_alphabetic());
        self.lines += 1;
        self.wordy += usize::from(letters.count() >= 5);
        self.long += usize::from(long);
        self.running_on += usize::from(long && first.glyphs[0].text.starts_with(char::is_lowercase));
    }

    /// Whether one line in so many is long.
    fn has_long(&self, one_in: usize) -> bool {
        self.long >= 2 && self.long * one_in >= self.lines
    }

    fn flows(&self) -> bool {
        self.running_on >= 4 && self.running_on * 2 > self.lines
    }

    fn is_wordy(&self) -> bool {
        self.wordy >= 5 && self.wordy * 2 > self.lines
    }
}
