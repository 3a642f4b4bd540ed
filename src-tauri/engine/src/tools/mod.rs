//! Running the tools that a model calls.

mod addresses;
pub mod approvals;
pub mod call;
mod finding;
pub mod history;
mod outside;
mod paging;
pub mod result;
pub mod round;
mod stretch;
