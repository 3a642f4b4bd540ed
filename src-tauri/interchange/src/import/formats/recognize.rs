//! The order in which the readers are tried.

use super::log::Log;
use super::{chatgpt, claude_ai, claude_code, codex, jan, lm_studio, open_webui, openai, pi};
use crate::import::draft::Draft;
use crate::import::origin::Origin;
use crate::json::Json;

/// A chat that is one value. The plainest form comes last, since the others contain it.
pub fn read_chat(value: &Json, origin: Origin) -> Option<Draft> {
    let others = [claude_ai::read, open_webui::read, lm_studio::read, openai::read];
    chatgpt::read(value, origin).or_else(|| others.iter().find_map(|read| read(value)))
}

/// The log that `record` is the first of.
pub fn open_log(record: &Json) -> Option<Box<dyn Log>> {
    [pi::open, codex::open, claude_code::open, jan::open, openai::open].iter().find_map(|open| open(record))
}
