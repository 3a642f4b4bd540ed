//! Thin adapters from a `Prompt` to each provider's protocol, and from its stream to `ReplyEvent`s.

mod attempt;
mod catalog;
mod concessions;
mod count;
mod endpoint;
mod facts;
mod frames;
mod listing;
mod ollama_window;
mod ranking;
mod refusal;
mod reply;
mod service;
mod split_characters;
mod think_tags;
mod wire;

pub use endpoint::{AddressFault, Endpoint, Key, web_address};
pub use facts::{Facts, Level, LongRates, Rates};
pub use listing::{ListedModel, Listing};
pub use refusal::{classify, refuses_images};
pub use service::{Protocol, Service, Vendor};
pub use wire::Target;
pub use wire::chat::outlives_changes;
