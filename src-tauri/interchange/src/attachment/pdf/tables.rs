//! Lines whose cells stand under each other.

use super::glyphs::Glyph;
use super::lines::{Cell, Line, Turns, drawn_together};

/// No space between words is as wide.
pub const WIDE_GAP: f64 = 1.5;
/// The lines of one paragraph are no further apart.
const CLOSE: f64 = 1.6;

pub struct Row {
    pub cells: Vec<Cell>,
    pub baseline: f64,
    pub size: f64,
    turns: Turns,
}

#[derive(Clone, Copy)]
pub struct Column {
    left: f64,
    right: f64,
}

impl Row {
    pub fn new(line: &Line) -> Self {
        Self { cells: line.cells(), baseline: line.baseline, size: line.size, turns: line.turns() }
    }

    pub fn distance_below(&self, above: &Self) -> f64 {
        (self.baseline - above.baseline) / self.size.max(above.size)
    }

    fn has_wide_gap(&self) -> bool {
        self.cells.windows(2).any(|pair| pair[1].left - pair[0].right > WIDE_GAP * self.size)
    }
}

impl Column {
    fn of(cell: &Cell) -> Self {
        Self { left: cell.left, right: cell.right.max(cell.left + 0.1) }
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    fn with(self, other: Self) -> Self {
        Self { left: self.left.min(other.left), right: self.right.max(other.right) }
    }

    fn lines_up_with(self, other: Self) -> bool {
        const POINTS: f64 = 3.0;
        let (left, right) = (self.left - other.left, self.right - other.right);
        [left, right, left.midpoint(right)].iter().any(|offset| offset.abs() < POINTS)
    }
}

/// Whether a line was drawn between the cells of one near it, as the lines of a wrapped cell are.
fn is_within_row(rows: &[Row], index: usize) -> bool {
    let turn = rows[index].turns.first;
    near(rows, index)
        .any(|Row { turns, .. }| turns.first < turn && turn < turns.last && turns.last != Glyph::FILLED_IN)
}

fn near(rows: &[Row], index: usize) -> impl Iterator<Item = &Row> {
    const LINES: usize = 6;
    rows[index.saturating_sub(LINES)..index].iter().chain(rows[index + 1..].iter().take(LINES))
}

/// How many of the first rows may be one table.
pub fn extent(rows: &[Row]) -> usize {
    if rows[0].cells.len() < 2 && !is_within_row(rows, 0) {
        return 0;
    }
    let (mut end, mut full, mut most_cells) = (1, &rows[0], rows[0].cells.len());
    for (index, row) in rows.iter().enumerate().skip(1) {
        let distance = row.distance_below(&rows[index - 1]);
        let is_set_off = distance > 2.4;
        if distance > 4.5 {
            break;
        }
        let [cell] = &row.cells[..] else {
            if is_set_off && row.cells.len() > most_cells {
                break;
            }
            (end, full, most_cells) = (index + 1, row, most_cells.max(row.cells.len()));
            continue;
        };
        if full.cells.iter().filter(|above| Column::of(above).overlaps(Column::of(cell))).count() > 1 {
            break;
        }
        if is_within_row(rows, index) {
            end = index + 1;
            continue;
        }
        let wraps = rows.get(index + 1).is_some_and(|next| next.distance_below(row) < CLOSE);
        if (is_set_off && !wraps) || index - end >= 3 {
            break;
        }
        // By itself in the first column, it is a row only if more rows follow.
        let is_inner = row.turns.first < full.turns.last || cell.left > full.cells[0].right;
        if end == index && is_inner && !is_set_off {
            end = index + 1;
        }
    }
    end
}

/// The cells of each row, the empty ones too, if the rows are a table. `known` holds the columns of the last
/// table, which may carry on here with nothing in some of them.
pub fn grid(rows: &[Row], known: &mut Vec<Column>) -> Option<Vec<Vec<String>>> {
    if rows.is_empty() {
        return None;
    }
    let own = with_headings_joined(columns(rows), rows);
    if !carries_on(&own, known) {
        if !is_table(rows, &own) {
            return None;
        }
        *known = own;
    }
    let lines: Vec<Vec<String>> = rows.iter().map(|row| placed(row, known)).collect();
    let turns: Vec<Turns> = rows.iter().map(|row| row.turns).collect();
    let mut grid: Vec<Vec<String>> = Vec::new();
    for group in drawn_together(&turns) {
        let lines = &lines[group.clone()];
        if let ([line], Some(above)) = (lines, grid.last_mut())
            && let Some(column) = runs_on(line, above)
            && rows[group.start].distance_below(&rows[group.start - 1]) < CLOSE
        {
            above[column] = format!("{} {}", above[column], line[column]);
        } else if is_one_row(&rows[group], lines, rows.len()) {
            let cell = |column| filled(lines, column).collect::<Vec<_>>().join(" ");
            grid.push((0..known.len()).map(cell).collect());
        } else {
            grid.extend_from_slice(lines);
        }
    }
    Some(grid)
}

/// Loosely set prose and formulas have gaps too, but not under each other.
fn is_table(rows: &[Row], columns: &[Column]) -> bool {
    let (mut later_cells, mut lined_up) = (0, 0);
    for (index, row) in rows.iter().enumerate() {
        for cell in row.cells.iter().skip(1).map(Column::of) {
            let mut others = near(rows, index).flat_map(|other| other.cells.iter().skip(1));
            later_cells += 1;
            lined_up += usize::from(others.any(|other| cell.lines_up_with(Column::of(other))));
        }
    }
    let most_cells = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_clean = columns.len() == most_cells
        && rows.iter().flat_map(|row| &row.cells).all(|cell| spanned(Column::of(cell), columns) == 1);
    let is_spaced = rows.iter().filter(|row| row.has_wide_gap()).count() >= 2;
    let is_regular = rows.iter().filter(|row| row.cells.len() == columns.len()).count() >= 3;
    columns.len() > 1 && (is_spaced || is_regular) && (is_clean || lined_up * 2 >= later_cells)
}

fn spanned(cell: Column, columns: &[Column]) -> usize {
    let at = columns.partition_point(|column| column.right <= cell.left);
    columns[at..].iter().take_while(|column| column.overlaps(cell)).count()
}

fn carries_on(own: &[Column], known: &[Column]) -> bool {
    let mut earlier = known.iter();
    own.len() > 1
        && own.iter().all(|&column| spanned(column, known) == 1 && earlier.any(|it| it.lines_up_with(column)))
}

/// From left to right. Narrow cells come first, so that one which spans columns does not make them one.
fn columns(rows: &[Row]) -> Vec<Column> {
    let mut cells: Vec<Column> = rows.iter().flat_map(|row| &row.cells).map(Column::of).collect();
    cells.sort_by(|one, other| (one.right - one.left).total_cmp(&(other.right - other.left)));
    let mut columns: Vec<Column> = Vec::new();
    for cell in cells {
        let at = columns.partition_point(|column| column.right <= cell.left);
        match spanned(cell, &columns) {
            0 => columns.insert(at, cell),
            1 => columns[at] = columns[at].with(cell),
            _ => {}
        }
    }
    columns
}

/// Neighbours are one column where no row has a cell in each, and either some cell lies across both, or one
/// holds only the heading of the other: that may be set to the left, and its figures to the right.
fn with_headings_joined(columns: Vec<Column>, rows: &[Row]) -> Vec<Column> {
    let mut joined: Vec<Column> = Vec::new();
    for column in columns {
        match joined.last_mut() {
            Some(last) if is_one_column(*last, column, rows) => *last = last.with(column),
            _ => joined.push(column),
        }
    }
    joined
}

fn is_one_column(left: Column, right: Column, rows: &[Row]) -> bool {
    let (mut counts, mut headed, mut is_bridged) = ([0, 0], [false, false], false);
    for (index, row) in rows.iter().enumerate() {
        let cell_in = |column: Column| row.cells.iter().position(|cell| column.overlaps(Column::of(cell)));
        match [cell_in(left), cell_in(right)] {
            [Some(one), Some(other)] if one != other => return false,
            [Some(_), Some(_)] => is_bridged = true,
            [None, None] => {}
            [_, in_right] => {
                let side = usize::from(in_right.is_some());
                counts[side] += 1;
                headed[side] |= index == 0;
            }
        }
    }
    is_bridged || (headed[0] && counts[0] == 1) || (headed[1] && counts[1] == 1)
}

fn placed(row: &Row, columns: &[Column]) -> Vec<String> {
    let mut texts = vec![String::new(); columns.len()];
    for cell in &row.cells {
        let at = columns.partition_point(|column| column.right <= cell.left).min(columns.len() - 1);
        if !texts[at].is_empty() {
            texts[at].push(' ');
        }
        texts[at].push_str(&cell.text);
    }
    texts
}

fn filled(lines: &[Vec<String>], column: usize) -> impl Iterator<Item = &str> {
    lines.iter().map(move |line| line[column].as_str()).filter(|text| !text.is_empty())
}

/// The column in which a line only carries on the sentence in the last cell above it.
fn runs_on(line: &[String], above: &[String]) -> Option<usize> {
    let column = above.iter().rposition(|text| !text.is_empty())?;
    let is_alone = line.iter().filter(|text| !text.is_empty()).count() == 1;
    let is_sentence = above[column].split(' ').count() > 3 && line[column].starts_with(char::is_lowercase);
    (column > 0 && is_alone && is_sentence).then_some(column)
}

/// Whether lines that were drawn cell by cell are a row with wrapped text. A whole table may be drawn column
/// by column too, and its rows must not run together.
fn is_one_row(rows: &[Row], lines: &[Vec<String>], table_lines: usize) -> bool {
    if rows.len() < 2 || rows.len() == table_lines {
        return false;
    }
    let is_close = rows.windows(2).all(|pair| pair[1].distance_below(&pair[0]) < CLOSE);
    let is_form = rows.iter().any(|row| row.turns.last == Glyph::FILLED_IN);
    let mut columns = 0..lines[0].len();
    let lists_figures = columns
        .clone()
        .any(|column| filled(lines, column).filter(|text| !text.contains(char::is_alphabetic)).count() > 1);
    let has_single = columns.any(|column| filled(lines, column).count() == 1);
    is_close && !is_form && !lists_figures && (has_single || rows.len() * 2 <= table_lines)
}
