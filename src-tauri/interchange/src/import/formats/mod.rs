//! One reader for each source.

pub mod chatgpt;
mod chatgpt_citations;
mod claude_ai;
mod claude_code;
mod codex;
pub mod jan;
mod lm_studio;
pub mod log;
mod open_webui;
mod openai;
mod pi;
pub mod recognize;
