//! From a prompt to tokens, and from tokens to a reply.

mod call_syntax;
mod calls;
mod messages;
mod model;
mod replier;
mod template;
mod thoughts;

pub use model::Model;
pub use replier::Replier;
