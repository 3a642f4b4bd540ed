//! The one door: requests in, events out. Nothing imports it.

pub mod engine;
mod parts;
