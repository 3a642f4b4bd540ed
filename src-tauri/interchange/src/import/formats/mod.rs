//! One reader for each source.

pub mod chatgpt;
mod chatgpt_citations;
mod chatgpt_research;
mod claude_ai;
mod claude_ai_files;
pub mod claude_ai_projects;
mod claude_code;
mod codex;
mod deepseek;
pub mod gemini;
mod gemini_html;
pub mod grok;
pub mod jan;
mod jan_branches;
mod librechat;
mod lm_studio;
pub mod log;
mod open_webui;
mod openai;
mod pi;
pub mod recognize;
