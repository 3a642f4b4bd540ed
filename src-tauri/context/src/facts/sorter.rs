//! Chooses the sentences of a message that are facts.

use std::ops::Range;

use super::weights::{Class, Weights};
use super::{FactKind, Sentence};

/// How likely an instruction or a preference must be to be kept, and for there to be little doubt.
const LIKELY: f32 = 0.4;
const SURE: f32 = 0.65;
/// Names and numbers are everywhere, and recall finds them too, so the list takes only the plain ones.
const LIKELY_DETAIL: f32 = 0.55;
const LIKELY_INTRODUCTION: f32 = 0.25;
/// Low, since a change must also name what it changes.
const LIKELY_CHANGE: f32 = 0.3;
/// "I hate that. Never do it again" is one instruction, though only one half is plainly so.
const LEANING: f32 = 0.2;
const LONGEST_JOINED_CHARS: usize = 160;

#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub bytes: Range<usize>,
    pub kind: FactKind,
    pub sure: bool,
    /// It reads as a correction or a change of mind.
    pub changes: bool,
    pub vector: Vec<i8>,
}

impl Weights {
    /// `vectors` has one for each of the message's sentences.
    pub fn facts_in(&self, message: &str, sentences: &[Sentence], vectors: &[Vec<i8>]) -> Vec<Found> {
        let mut sorted: Vec<(Range<usize>, Option<Found>, bool)> = Vec::new();
        for (sentence, vector) in sentences.iter().zip(vectors) {
            let bytes = sentence.bytes.clone();
            let chances = self.chances(&self.features(&message[bytes.clone()], vector));
            let chance = |class: Class| chances[class as usize];
            if sentence.leads_on && chance(Class::Introduction) >= LIKELY_INTRODUCTION {
                break;
            }
            if !sentence.is_whole {
                continue;
            }
            let standing = chance(Class::Instruction) + chance(Class::Preference);
            let (kind, likelihood, least) = if standing < LIKELY {
                (FactKind::Detail, chance(Class::Detail), LIKELY_DETAIL)
            } else if chance(Class::Instruction) >= chance(Class::Preference) {
                (FactKind::Instruction, standing, LIKELY)
            } else {
                (FactKind::Preference, standing, LIKELY)
            };
            let is_stated = kind == FactKind::Instruction || !only_asks(&message[bytes.clone()]);
            let found = (is_stated && likelihood >= least).then(|| Found {
                bytes: bytes.clone(),
                kind,
                sure: likelihood >= SURE,
                changes: chance(Class::Change) >= LIKELY_CHANGE,
                vector: vector.clone(),
            });
            sorted.push((bytes, found, standing >= LEANING));
        }
        join_leaning(message, &mut sorted);
        sorted.into_iter().filter_map(|(_, found, _)| found).collect()
    }
}

/// "Which food am I allergic to?" states nothing. "I'm vegan, so what can I cook?" does.
fn only_asks(sentence: &str) -> bool {
    sentence.ends_with(['?', '？', '؟']) && !sentence.contains([',', '，', '、', '،', ';', ':', '—'])
}

/// Widens each instruction over the neighbours on its line that lean its way.
fn join_leaning(message: &str, sorted: &mut [(Range<usize>, Option<Found>, bool)]) {
    for index in 0..sorted.len() {
        if !matches!(sorted[index], (_, None, true)) {
            continue;
        }
        let bytes = sorted[index].0.clone();
        for neighbour in [index.wrapping_sub(1), index + 1] {
            let Some((_, Some(found), _)) = sorted.get_mut(neighbour) else { continue };
            let joined = found.bytes.start.min(bytes.start)..found.bytes.end.max(bytes.end);
            let text = &message[joined.clone()];
            if found.kind == FactKind::Instruction
                && !text.contains('\n')
                && text.chars().count() <= LONGEST_JOINED_CHARS
            {
                found.bytes = joined;
                break;
            }
        }
    }
}
