//! Thin adapters from a `Prompt` to each provider's protocol, and from its stream to `ReplyEvent`s.

mod catalog;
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
mod think_tags;
mod wire;

pub use endpoint::{AddressFault, Endpoint, Key};
pub use facts::{Facts, LongRates, Rates};
pub use listing::{ListedModel, Listing};
pub use refusal::{classify, refuses_images};
pub use service::{Protocol, Service, Vendor};
pub use wire::Target;
