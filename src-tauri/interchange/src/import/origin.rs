//! The file that is being read, among its neighbours.

use super::files::{Files, Member};
use super::report::Report;
use crate::limits::ATTACHMENT_BYTES;

#[derive(Clone, Copy)]
pub struct Origin<'a, 'sink> {
    pub files: &'a Files,
    pub member: &'a Member,
    pub report: &'a Report<'sink>,
}

impl Origin<'_, '_> {
    /// `None` where it is too large or cannot be read, or the import was cancelled.
    pub fn attached_bytes(&self, file: &Member) -> Option<Vec<u8>> {
        self.report.worked(file.size.min(ATTACHMENT_BYTES) as usize).ok()?;
        file.bytes(ATTACHMENT_BYTES)
    }
}
