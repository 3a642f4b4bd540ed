//! The file that is being read, among its neighbours.

use super::files::{Files, Member};
use super::report::Report;

#[derive(Clone, Copy)]
pub struct Origin<'a, 'sink> {
    pub files: &'a Files,
    pub member: &'a Member,
    pub report: &'a Report<'sink>,
}
