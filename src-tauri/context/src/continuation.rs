//! Going on with a reply that ended early. Few protocols let a model finish its own message, so it is asked to.
//! A model would not start on a space or in mid-word, so it repeats the last words, which show where the parts meet.

use crate::policy::prompts;
use crate::{Frame, Setting, Tally, enclose};

const REPEATED_CHARS: usize = 40;

impl Frame {
    /// For requests that end with `begun`, or its start and end where it would take over half of the room.
    /// They offer no tools, since a call would part the reply in two.
    #[must_use]
    pub fn continuing(&self, begun: &str) -> Self {
        let begun = self.setting.calibration.shortened(begun, self.budget.room / 2);
        Self::new(Setting { begun: Some(begun), tools: Vec::new(), ..self.setting.clone() })
    }
}

pub(crate) fn request_to_go_on(begun: &str) -> String {
    format!("{}\n{}", prompts::GO_ON, enclose("last_words", last_words(begun)))
}

pub(crate) fn continuation_tally(begun: &str) -> Tally {
    Tally::of(begun) + Tally::of(&request_to_go_on(begun)) + Tally::MESSAGE + Tally::MESSAGE
}

fn last_words(begun: &str) -> &str {
    let begun = begun.trim();
    let Some((start, _)) = begun.char_indices().nth_back(REPEATED_CHARS) else { return begun };
    let end = &begun[start..];
    end.split_once(char::is_whitespace).map_or(end, |(_, words)| words.trim_start())
}

/// What `said` adds to `begun`. As `said` grows, so does this, and nothing in it changes.
pub fn addition(begun: &str, said: &str) -> String {
    let opening = said.trim_start();
    // Some models start again from the top.
    let repeats = [begun.trim(), last_words(begun)];
    if repeats.iter().any(|repeat| repeat.starts_with(opening)) {
        return String::new();
    }
    if let Some(mut rest) = repeats.iter().find_map(|repeat| opening.strip_prefix(repeat)) {
        for space in begun[begun.trim_end().len()..].chars() {
            rest = rest.strip_prefix(space).unwrap_or(rest);
        }
        return rest.to_owned();
    }
    let ends_a_word = begun.ends_with(|last| is_spaced(last) || ".,;:!?".contains(last));
    if ends_a_word && said.starts_with(is_spaced) { format!(" {said}") } else { said.to_owned() }
}

/// A letter or digit of a script that puts spaces between its words.
fn is_spaced(letter: char) -> bool {
    letter.is_alphanumeric()
        && !matches!(letter, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3000}'..='\u{9fff}')
}
