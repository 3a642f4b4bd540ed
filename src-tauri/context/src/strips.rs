//! A long picture goes to a model in parts, since scaled down whole it could not be read.

/// The longest side that any model is sure to take.
const SURE_SIDE: u64 = 1_024;
const MOST_STRIPS: u64 = 10;
/// Narrower than this, the writing on a phone's screen is lost.
const LEGIBLE_WIDTH: u64 = 400;

/// Of equal length, and overlapping so that no line of writing is only seen cut in two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strips {
    /// One, for an ordinary picture.
    pub count: u32,
    pub is_tall: bool,
    /// Of each strip.
    pub width: u32,
    pub height: u32,
    /// Of the whole picture.
    long_side: u32,
}

impl Strips {
    pub fn of(width: u32, height: u32) -> Self {
        let is_tall = height > width;
        let (short, long) = (u64::from(width.min(height)), u64::from(width.max(height)));
        // Cutting a wide picture parts its lines, which is worth it only when it is very wide.
        let uncut = if is_tall { SURE_SIDE } else { 2 * SURE_SIDE };
        let overlap = (short / 12).max(32);
        let mut count = 1;
        if long > uncut.max(short * 5 / 2) {
            count = (long - overlap).div_ceil(uncut.max(short * 2) - overlap).min(MOST_STRIPS);
        }
        let length = (long + overlap * (count - 1)).div_ceil(count) as u32;
        let (width, height) = if is_tall { (width, length) } else { (length, height) };
        Self { count: count as u32, is_tall, width, height, long_side: long as u32 }
    }

    /// The left and top of each.
    pub fn corners(self) -> impl Iterator<Item = (u32, u32)> {
        let travel = u64::from(self.long_side - if self.is_tall { self.height } else { self.width });
        (0..u64::from(self.count)).map(move |index| {
            let offset = (travel * index / u64::from(self.count - 1).max(1)) as u32;
            if self.is_tall { (0, offset) } else { (offset, 0) }
        })
    }

    /// Whether even its strips are so long that scaling may cost its writing.
    pub fn lose_detail(self) -> bool {
        let (short, long) = (u64::from(self.width.min(self.height)), u64::from(self.width.max(self.height)));
        u64::from(self.count) == MOST_STRIPS && long > SURE_SIDE && short * SURE_SIDE / long < LEGIBLE_WIDTH
    }
}
