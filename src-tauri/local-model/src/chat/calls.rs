//! Parts an answer into its text and its calls of tools.

use throughline_context::{ReplyEvent, StopReason};
use throughline_local_pipe::CallFormat;

use super::call_syntax;

pub struct Calls {
    /// `None` where no tools are offered, and all is text.
    format: Option<CallFormat>,
    /// The inside of a call, or else text that may yet turn out to open one.
    held: String,
    stage: Stage,
    /// The inside of each call that was closed.
    written: Vec<String>,
}

#[derive(PartialEq)]
enum Stage {
    Text,
    InCall,
    /// The white space that follows a call is dropped.
    AfterCall,
}

impl Calls {
    pub fn new(format: Option<CallFormat>) -> Self {
        Self { format, held: String::new(), stage: Stage::Text, written: Vec::new() }
    }

    /// Whether a control token, which is otherwise left out of the reply, must be read.
    pub fn is_mark(&self, piece: &[u8]) -> bool {
        self.format.is_some_and(|format| call_syntax::is_mark(format, piece))
    }

    /// Whatever is not text passes through.
    pub fn push(&mut self, event: ReplyEvent, emit: &mut impl FnMut(ReplyEvent)) {
        let (Some(format), ReplyEvent::Text(text)) = (self.format, &event) else { return emit(event) };
        let (open, close) = call_syntax::marks(format);
        self.held.push_str(text);
        loop {
            match self.stage {
                Stage::Text => {
                    let Some(start) = self.held.find(open) else {
                        let begins_open =
                            (1..open.len()).rfind(|length| self.held.ends_with(&open[..*length]));
                        return self.release(self.held.len() - begins_open.unwrap_or(0), emit);
                    };
                    self.release(start, emit);
                    self.held.drain(..open.len());
                    self.stage = Stage::InCall;
                }
                Stage::InCall => {
                    let Some(end) = call_syntax::end_of_call(format, &self.held) else { return };
                    self.written.push(self.held.drain(..end).collect());
                    self.held.drain(..close.len());
                    self.stage = Stage::AfterCall;
                }
                Stage::AfterCall => {
                    self.held = self.held.trim_start().into();
                    if self.held.is_empty() {
                        return;
                    }
                    self.stage = Stage::Text;
                }
            }
        }
    }

    /// As with every provider, a reply that was cut off calls nothing: its ending tells the person so.
    pub fn finish(mut self, ending: StopReason, emit: &mut impl FnMut(ReplyEvent)) {
        let Some(format) = self.format else { return };
        if self.stage == Stage::InCall {
            // Small models often end without the closing mark.
            self.written.push(self.held);
        } else {
            self.release(self.held.len(), emit);
        }
        if ending == StopReason::Complete {
            let calls = self.written.iter().flat_map(|inside| call_syntax::read(format, inside));
            calls.map(ReplyEvent::ToolCall).for_each(emit);
        }
    }

    fn release(&mut self, length: usize, emit: &mut impl FnMut(ReplyEvent)) {
        if length > 0 {
            emit(ReplyEvent::Text(self.held.drain(..length).collect()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use throughline_local_pipe::CallFormat::{Gemma, Json};

    use super::*;

    /// The text, and each call as `name arguments`. The same must come out however the reply is cut up.
    #[track_caller]
    fn check_ending(format: Option<CallFormat>, reply: &str, ending: StopReason, text: &str, calls: &[&str]) {
        let characters: Vec<char> = reply.chars().collect();
        for size in 1..=characters.len() {
            let (mut said, mut called, mut ids) = (String::new(), Vec::new(), HashSet::new());
            let mut emit = |event| match event {
                ReplyEvent::Text(text) => said += &text,
                ReplyEvent::ToolCall(call) => {
                    called.push(format!("{} {}", call.name, call.arguments));
                    assert!(ids.insert(call.id));
                }
                other => panic!("{other:?}"),
            };
            let mut reader = Calls::new(format);
            for token in characters.chunks(size) {
                reader.push(ReplyEvent::Text(String::from_iter(token)), &mut emit);
            }
            reader.finish(ending, &mut emit);
            assert_eq!(said, text, "in pieces of {size}");
            assert_eq!(called, calls, "in pieces of {size}");
        }
    }

    #[track_caller]
    fn check(format: CallFormat, reply: &str, text: &str, calls: &[&str]) {
        check_ending(Some(format), reply, StopReason::Complete, text, calls);
    }

    #[track_caller]
    fn check_json(inside: &str, calls: &[&str]) {
        check(Json, &format!("<tool_call>\n{inside}\n</tool_call>"), "", calls);
    }

    #[test]
    fn calls_are_parted_from_the_text_around_them() {
        let call = "<tool_call>\n{\"name\": \"f\", \"arguments\": {\"b\": \"é\", \"a\": 1}}\n</tool_call>";
        let read = r#"f {"b":"é","a":1}"#;
        check(Json, &format!("1 < 2.\n{call}\n{call}\nDone <t"), "1 < 2.\nDone <t", &[read, read]);
        check_ending(None, call, StopReason::Complete, call, &[]);
    }

    #[test]
    fn a_closing_mark_inside_an_argument_is_part_of_it() {
        check_json(
            r#"{"name": "f", "arguments": {"a": "\"</tool_call>\\"}}"#,
            &[r#"f {"a":"\"</tool_call>\\"}"#],
        );
        let gemma = r#"<|tool_call>call:f{a:<|"|><tool_call|><|"|>}<tool_call|>"#;
        check(Gemma, gemma, "", &[r#"f {"a":"<tool_call|>"}"#]);
    }

    #[test]
    fn the_usual_slips_of_small_models_are_understood() {
        check_json(r#"{"name": "f", "arguments": "{\"a\": 1}"}"#, &[r#"f {"a":1}"#]);
        check_json(r#"{"name": "f", "parameters": {"a": 1}}"#, &[r#"f {"a":1}"#]);
        check_json(r#"{"name": "f", "a": 1}"#, &[r#"f {"a":1}"#]);
        check_json(r#"{"name": "f", "arguments": {"a": 1}}}"#, &[r#"f {"a":1}"#]);
        check_json(r#"{"name": "f", "arguments": {"a": 1}"#, &[r#"f {"a": 1}"#]);
        check_json(r#"{"name": "f"} {"name": "g", "arguments": null}"#, &["f {}", "g {}"]);
        check(Json, r#"<tool_call>{"name": "f", "arguments": {}}"#, "", &["f {}"]);
    }

    #[test]
    fn a_malformed_call_is_passed_on_to_be_answered_with_an_error() {
        check_json(r#"{"name": "f", "arguments": {"a": "b}}"#, &[r#"f {"a": "b}}"#]);
        check_json(r#"{"name": "f"} and g"#, &["f {}", "unreadable_call and g"]);
        check_json(r#"{"arguments": {}}"#, &[r#"unreadable_call {"arguments": {}}"#]);
        check_json("", &["unreadable_call "]);
        check(Gemma, r#"<|tool_call>call:f{a:<|"|>b}"#, "", &[r#"f {a:<|"|>b}"#]);
        check(Gemma, "<|tool_call>what now<tool_call|>", "", &["unreadable_call what now"]);
    }

    #[test]
    fn a_reply_that_is_cut_off_neither_shows_nor_makes_its_calls() {
        let reply = r#"Wait.<tool_call>{"name": "f"}</tool_call><tool_call>{"name": "g", "arguments": {}"#;
        check_ending(Some(Json), reply, StopReason::CutOff, "Wait.", &[]);
    }

    #[test]
    fn gemmas_arguments_become_json() {
        let reply = concat!(
            r#"<|tool_call>call:f{a:<|"|>x: "y", {z}<|"|>, b c:[1.5,true,None,{<|"|>d<|"|>:<|"|><|"|>}]}<tool_call|>"#,
            "<|tool_call>call:g{}<tool_call|>",
        );
        check(Gemma, reply, "", &[r#"f {"a":"x: \"y\", {z}","b c":[1.5,true,null,{"d":""}]}"#, "g {}"]);
    }
}
