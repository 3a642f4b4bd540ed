//! Searching the web, and fetching a page from a public address.

mod choice;
mod error;
mod fetch;
mod file_name;
mod links;
mod public;
mod results;
mod search;
mod transfer;

pub use choice::{SearchChoice, choose_search, search};
pub use error::WebError;
pub use fetch::{Fetched, Fetcher, fetch};
pub use links::{address, links_in};
pub use public::looks_public;
pub use results::Found;
pub use search::query_as_sent;
pub use url::Url;
