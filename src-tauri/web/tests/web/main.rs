//! Requests go only to servers that a test started, and no real name is looked up.

mod addresses;
mod fetching;
mod mock;
mod searching;
