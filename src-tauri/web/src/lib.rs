//! Searching the web, and fetching a page from a public address.

mod error;
mod fetch;
mod file_name;
mod links;
mod public;
mod results;
mod search;
mod transfer;

pub use error::WebError;
pub use fetch::{Fetched, Fetcher, fetch};
pub use links::{address, links_in};
pub use public::looks_public;
pub use results::Found;
pub use search::{query_as_sent, search};
pub use url::Url;
