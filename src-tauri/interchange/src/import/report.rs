//! The caller's sink, shared by the readers that count bytes and those that find chats.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::ControlFlow;

use throughline_context::ChatRecord;

use crate::failures::{FilePlace, ImportError, SkipReason, Skipped};

/// A few milliseconds of work, so that Cancel feels immediate.
const BYTES_BETWEEN_REPORTS: usize = 512 * 1024;

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "each is handed over at once, and none is stored")]
pub enum Found {
    Chat(ChatRecord),
    Skipped { what: Skipped, why: SkipReason },
    Progress { done_bytes: u64, total_bytes: u64 },
}

pub struct Report<'a> {
    sink: RefCell<&'a mut dyn FnMut(Found) -> ControlFlow<()>>,
    total_bytes: u64,
    done_bytes: Cell<u64>,
    unreported_bytes: Cell<usize>,
    is_stopped: Cell<bool>,
    has_chat: Cell<bool>,
    findings: Cell<u64>,
    /// What to say if no chat turns up.
    reason: RefCell<ImportError>,
}

impl<'a> Report<'a> {
    pub fn new(sink: &'a mut dyn FnMut(Found) -> ControlFlow<()>, total_bytes: u64) -> Self {
        let report = Self {
            sink: RefCell::new(sink),
            total_bytes,
            done_bytes: Cell::new(0),
            unreported_bytes: Cell::new(0),
            is_stopped: Cell::new(false),
            has_chat: Cell::new(false),
            findings: Cell::new(0),
            reason: RefCell::new(ImportError::NoChats),
        };
        report.send_progress();
        report
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// How many chats and skips have been reported.
    pub fn findings(&self) -> u64 {
        self.findings.get()
    }

    pub fn chat(&self, chat: ChatRecord) {
        self.has_chat.set(true);
        self.send(Found::Chat(chat));
    }

    pub fn skipped(&self, what: Skipped, why: SkipReason) {
        if matches!(*self.reason.borrow(), ImportError::NoChats) {
            self.reason.replace(ImportError::AllSkipped { what: what.clone(), cause: Box::new(why.clone()) });
        }
        self.send(Found::Skipped { what, why });
    }

    /// A whole file, or the rest of one, could not be read.
    pub fn failed(&self, file: &str, error: ImportError) {
        let what = Skipped::Part { file: file.to_owned(), place: FilePlace::Whole };
        self.send(Found::Skipped { what, why: SkipReason::Failed { cause: error.clone() } });
        if matches!(*self.reason.borrow(), ImportError::NoChats | ImportError::AllSkipped { .. }) {
            self.reason.replace(error);
        }
    }

    pub fn reached(&self, done_bytes: u64) {
        self.done_bytes.set(done_bytes.clamp(self.done_bytes.get(), self.total_bytes));
    }

    /// Gives the sink its chance to stop, and fails once it has, which unwinds any reader.
    pub fn worked(&self, bytes: usize) -> io::Result<()> {
        self.unreported_bytes.update(|unreported| unreported + bytes);
        if self.unreported_bytes.get() >= BYTES_BETWEEN_REPORTS {
            self.send_progress();
        }
        if self.is_stopped() { Err(io::Error::other("the import was cancelled")) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<(), ImportError> {
        self.reached(self.total_bytes);
        self.send_progress();
        if self.is_stopped() || self.has_chat.get() { Ok(()) } else { Err(self.reason.into_inner()) }
    }

    fn send_progress(&self) {
        self.unreported_bytes.set(0);
        self.send(Found::Progress { done_bytes: self.done_bytes.get(), total_bytes: self.total_bytes });
    }

    fn send(&self, found: Found) {
        if !matches!(found, Found::Progress { .. }) {
            self.findings.update(|findings| findings + 1);
        }
        if !self.is_stopped() {
            self.is_stopped.set(self.sink.borrow_mut()(found).is_break());
        }
    }
}
