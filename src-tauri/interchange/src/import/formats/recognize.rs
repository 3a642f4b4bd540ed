//! The order in which the readers are tried.

use super::log::Log;
use super::{
    chatgpt, claude_ai, claude_code, codex, deepseek, gemini, grok, jan, librechat, lm_studio, open_webui,
    openai, pi,
};
use crate::import::draft::Draft;
use crate::import::files::Member;
use crate::import::origin::Origin;
use crate::json::Json;

/// A chat that is one value. The plainest form comes last, since the others contain it.
pub fn read_chat(value: &Json, origin: Origin) -> Option<Draft> {
    let others = [claude_ai::read, open_webui::read, lm_studio::read, librechat::read, openai::read];
    deepseek::read(value)
        .or_else(|| chatgpt::read(value, origin))
        .or_else(|| grok::read(value, origin))
        .or_else(|| others.iter().find_map(|read| read(value)))
}

/// The log that `record` is the first of.
pub fn open_log(record: &Json) -> Option<Box<dyn Log>> {
    [pi::open, codex::open, claude_code::open, jan::open, gemini::open, openai::open]
        .iter()
        .find_map(|open| open(record))
}

/// What a person once uploaded to a chat is not their history, whatever it holds.
pub fn is_upload(member: &Member) -> bool {
    chatgpt::is_upload(member.name()) || grok::is_upload(&member.path) || gemini::is_upload(member)
}
