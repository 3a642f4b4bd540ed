//! How much of one text is in another, in any script.

use rustc_hash::FxHashSet;

/// About three words.
const STRETCH_BYTES: usize = 16;
/// Stretches overlap, so looking up one in four still misses no byte.
const STEP: usize = 4;

/// The stretches of some texts.
#[derive(Default)]
pub struct Seen(FxHashSet<u128>);

impl Seen {
    pub fn of(text: &str) -> Self {
        let mut seen = Self::default();
        seen.add(text);
        seen
    }

    pub fn add(&mut self, text: &str) {
        let text = text.trim().as_bytes();
        self.0.extend((0..=last_start(text)).map(|start| stretch(text, start)));
    }

    /// From 0 for a new text to 1 for a repeat.
    pub fn share_of(&self, text: &str) -> f64 {
        let text = text.trim().as_bytes();
        let (mut seen, mut all) = (0.0, 0.0);
        for start in (0..last_start(text)).step_by(STEP).chain([last_start(text)]) {
            all += 1.0;
            if self.0.contains(&stretch(text, start)) {
                seen += 1.0;
            }
        }
        seen / all
    }
}

fn last_start(text: &[u8]) -> usize {
    text.len().saturating_sub(STRETCH_BYTES)
}

fn stretch(text: &[u8], start: usize) -> u128 {
    text[start..].iter().take(STRETCH_BYTES).fold(0, |stretch, &byte| stretch << 8 | u128::from(byte))
}
