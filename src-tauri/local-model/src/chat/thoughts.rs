//! Parts a reply into the thought that may open it, and the answer.

use throughline_context::ReplyEvent;

/// What opens and closes a thought: for Qwen, DeepSeek and most others, then for Gemma.
const MARKS: [(&str, &str); 2] = [("<think>", "</think>"), ("<|channel>thought", "<channel|>")];

/// `rendered` is a prompt from this template, with thinking switched off.
pub fn are_possible(template: &str, rendered: &str) -> bool {
    let left_open = matches!(Thoughts::after(rendered).stage, Stage::Thought { .. });
    left_open
        || (!template.contains("enable_thinking") && MARKS.iter().any(|(_, close)| template.contains(close)))
}

pub fn is_part_of_a_mark(piece: &[u8]) -> bool {
    MARKS.iter().any(|(open, close)| open.as_bytes().starts_with(piece) || close.as_bytes() == piece)
}

pub struct Thoughts {
    stage: Stage,
    /// Text that may yet turn out to be a mark.
    held: String,
    /// While undecided: how much of `held` is known to be white space, so that none is read twice.
    blank: usize,
    /// Whether the stage has given anything. Until then, the line breaks that follow a mark are dropped.
    begun: bool,
}

enum Stage {
    Undecided,
    Thought { close: &'static str },
    Answer,
}

impl Thoughts {
    pub fn after(prompt: &str) -> Self {
        let opened = MARKS.iter().find(|(open, _)| prompt.trim_end().ends_with(open));
        let stage = opened.map_or(Stage::Undecided, |(_, close)| Stage::Thought { close });
        Self { stage, held: String::new(), blank: 0, begun: false }
    }

    pub fn push(&mut self, text: &str, emit: &mut impl FnMut(ReplyEvent)) {
        self.held.push_str(text);
        if let Stage::Undecided = self.stage {
            let start = self.held[self.blank..].trim_start();
            self.blank = self.held.len() - start.len();
            if let Some((open, close)) = MARKS.iter().find(|(open, _)| start.starts_with(open)) {
                self.held = start[open.len()..].into();
                self.stage = Stage::Thought { close };
            } else if MARKS.iter().any(|(open, _)| open.starts_with(start)) {
                return;
            } else {
                self.stage = Stage::Answer;
            }
        }
        if let Stage::Thought { close } = self.stage {
            let Some(end) = self.held.find(close) else {
                let begins_close = (1..close.len()).rfind(|length| self.held.ends_with(&close[..*length]));
                return self.release(self.held.len() - begins_close.unwrap_or(0), emit);
            };
            self.release(end, emit);
            self.held.drain(..close.len());
            (self.stage, self.begun) = (Stage::Answer, false);
        }
        self.release(self.held.len(), emit);
    }

    pub fn finish(mut self, emit: &mut impl FnMut(ReplyEvent)) {
        self.release(self.held.len(), emit);
    }

    fn release(&mut self, length: usize, emit: &mut impl FnMut(ReplyEvent)) {
        let text: String = self.held.drain(..length).collect();
        let text = if self.begun { &text } else { text.trim_start_matches(['\r', '\n']) };
        if !text.is_empty() {
            self.begun = true;
            emit(match self.stage {
                Stage::Thought { .. } => ReplyEvent::Reasoning(text.into()),
                Stage::Undecided | Stage::Answer => ReplyEvent::Text(text.into()),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same must come out however the reply is cut into tokens.
    #[track_caller]
    fn check(prompt: &str, reply: &str, thought: &str, answer: &str) {
        let characters: Vec<char> = reply.chars().collect();
        for size in 1..=characters.len() {
            let mut got = (String::new(), String::new());
            let mut emit = |event| match event {
                ReplyEvent::Reasoning(text) => got.0 += &text,
                ReplyEvent::Text(text) => got.1 += &text,
                other => panic!("{other:?}"),
            };
            let mut thoughts = Thoughts::after(prompt);
            characters.chunks(size).for_each(|token| thoughts.push(&String::from_iter(token), &mut emit));
            thoughts.finish(&mut emit);
            assert_eq!(got, (thought.into(), answer.into()), "in pieces of {size}");
        }
    }

    #[test]
    fn an_opening_thought_is_parted_from_the_answer() {
        check("", "<think>\n1 < 2 é</think>\n\nYes.\n\nNo.", "1 < 2 é", "Yes.\n\nNo.");
        check("", "<|channel>thought\n<channel|>Yes.", "", "Yes.");
        check("assistant\n<think>\n", "Hm.</think>Yes.", "Hm.", "Yes.");
        check("", "<think>Cut off at </thi", "Cut off at </thi", "");
    }

    #[test]
    fn marks_elsewhere_are_text() {
        check("", "Write <think>a</think>.", "", "Write <think>a</think>.");
        check("", "<thi", "", "<thi");
        check("<think>\n\n</think>\n\n", "    indented", "", "    indented");
    }

    /// Reading the opening again for each token would take hours.
    #[test]
    fn a_long_blank_opening_is_read_once() {
        let mut events = Vec::new();
        let mut emit = |event| events.push(event);
        let mut thoughts = Thoughts::after("");
        for _ in 0..3_000_000 {
            thoughts.push("\n", &mut emit);
        }
        thoughts.push("<think>Hm.</think>Yes.", &mut emit);
        assert_eq!(events, [ReplyEvent::Reasoning("Hm.".into()), ReplyEvent::Text("Yes.".into())]);
    }

    #[test]
    fn only_a_model_that_cannot_be_told_otherwise_reasons() {
        assert!(!are_possible("plain", "assistant\n"));
        assert!(!are_possible("enable_thinking </think>", "<think>\n\n</think>\n\n"));
        assert!(are_possible("enable_thinking </think>", "<think>\n"));
        assert!(are_possible("</think>", "assistant\n"));
    }
}
