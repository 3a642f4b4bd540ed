//! The embedding model: where it comes from, and the vector that it gives a text.

mod encoder;
mod origin;

pub use encoder::{Encoder, inspect};
pub use origin::repository;
