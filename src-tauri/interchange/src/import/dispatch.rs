//! Hands each JSON value of a file to the reader of its format, and reports what none can read.

use std::collections::HashSet;
use std::io::Read;

use throughline_context::ChatRecord;

use super::barren;
use super::draft::{Draft, Identity};
use super::formats::log::Log;
use super::formats::{claude_ai_projects, recognize};
use super::origin::Origin;
use super::scanner::{Piece, Scanner};
use super::tree;
use crate::failures::{FilePlace, ImportError, SkipReason, Skipped};
use crate::json::Json;
use crate::limits::{Bounds, LOG_BYTES, LOG_RECORDS, MB};
use crate::own_format::read::{Outcome, Reader, is_own_envelope};

/// The report names this many of a file's skipped parts, and counts the rest.
const NAMED_SKIPS: u64 = 1000;
const NAMED_TITLE_CHARACTERS: usize = 80;

/// Gives what to say of the file if nothing came of it.
pub fn read_file(text: impl Read, origin: Origin, bounds: Bounds) -> Result<SkipReason, ImportError> {
    let mut scanner = Scanner::new(text, bounds);
    let head = scanner.ahead()?.trim_ascii_start();
    let if_barren = barren::reason(origin.member, head);
    let opens_as_json = matches!(head.first(), Some(b'{' | b'['));
    // The tail of a log starts in the middle of a line, and pasted JSON may have a line above it.
    let has_line = |start: &[u8]| memchr::memmem::find(head, start).is_some();
    let is_pasted = origin.files.is_one_chosen_file() && (has_line(b"\n[") || has_line(b"\n{"));
    if !opens_as_json && (head.starts_with(b"<") || !(is_pasted || has_line(b"\n{\""))) {
        return Ok(if_barren);
    }
    let mut file = ChatFile {
        origin,
        place: FilePlace::Line { number: 1 },
        log: None,
        own: Reader::default(),
        hints: HashSet::new(),
        holds_chats: false,
        held_skips: Vec::new(),
        skips: 0,
    };
    let result = file.read_pieces(&mut scanner);
    file.finish(opens_as_json);
    result.map(|()| if_barren)
}

struct ChatFile<'a, 'sink> {
    origin: Origin<'a, 'sink>,
    place: FilePlace,
    log: Option<OpenLog>,
    own: Reader,
    hints: HashSet<String>,
    /// Until then skips are held back: exports are full of JSON that was never meant to be a chat.
    holds_chats: bool,
    held_skips: Vec<(Skipped, SkipReason)>,
    skips: u64,
}

/// A chat that is written as one record per message, and is still being read.
struct OpenLog {
    /// `None` once it is over the limit.
    reader: Option<Box<dyn Log>>,
    bytes: u64,
    records: u64,
}

impl ChatFile<'_, '_> {
    fn read_pieces(&mut self, scanner: &mut Scanner<impl Read>) -> Result<(), ImportError> {
        let mut log_is_in_list = false;
        while !self.origin.report.is_stopped()
            && let Some(piece) = scanner.next()?
        {
            self.place = scanner.place();
            if self.log.is_none() {
                log_is_in_list = scanner.is_in_list();
            }
            match piece {
                Piece::Value(json) => self.read_value(&json)?,
                Piece::Envelope(json) => {
                    if is_own_envelope(&Json::parse(&json).unwrap_or_else(Json::null))? {
                        scanner.expect_own_records();
                    }
                }
                Piece::ListEnd if log_is_in_list => self.close_log(),
                Piece::ListEnd => {}
                Piece::Damaged(why) => self.skip("", why),
            }
        }
        Ok(())
    }

    fn read_value(&mut self, json: &str) -> Result<(), ImportError> {
        let Some(value) = Json::parse(json) else {
            self.skip("", SkipReason::NotJson);
            return Ok(());
        };
        if self.log.as_ref().and_then(|log| log.reader.as_ref()).is_some_and(|log| log.ends_before(&value)) {
            self.close_log();
        }
        if self.log.is_none() {
            is_own_envelope(&value)?;
            if self.own.read(&value) {
                self.report_own();
                return Ok(());
            }
            if let Some(draft) = recognize::read_chat(&value, self.origin) {
                self.deliver(draft);
                return Ok(());
            }
            if let Some(records) = claude_ai_projects::read(&value) {
                records.into_iter().for_each(|record| self.report("", Ok(record)));
                return Ok(());
            }
            self.open_log(&value);
        }
        match &mut self.log {
            Some(log) => log.read(&value, json.len()),
            None if value["data_files"].items().any(|file| file["export_url"].is_string()) => {
                return Err(ImportError::ClaudeManifest);
            }
            None => self.skip(value.first_of(&["title", "name"]).text(), SkipReason::NotAChat),
        }
        Ok(())
    }

    fn report_own(&mut self) {
        for outcome in self.own.take_outcomes() {
            match outcome {
                Outcome::Chat(chat) => self.report("", Ok(*chat)),
                Outcome::Skipped { title, why } => self.report(&title, Err(why)),
                Outcome::SkippedFile { why } => {
                    let file = self.origin.member.path.clone();
                    self.name(Skipped::AttachedFile { file, place: self.place }, why);
                }
            }
        }
    }

    fn open_log(&mut self, first: &Json) {
        // Among whole chats a stray record is damage, and must not swallow the chats after it.
        if self.holds_chats && matches!(self.place, FilePlace::Item { .. }) {
            return;
        }
        self.log = recognize::open_log(first).map(|log| OpenLog { reader: Some(log), bytes: 0, records: 0 });
        if self.log.is_some() {
            // A log may open with bookkeeping.
            self.held_skips.retain(|(_, why)| *why != SkipReason::NotAChat);
        }
    }

    fn close_log(&mut self) {
        let Some(log) = self.log.take() else { return };
        self.place = FilePlace::Whole;
        match log.reader {
            Some(reader) => reader.finish(self.origin, &mut |draft| self.deliver(draft)),
            None => {
                let (gigabytes, million_records) = (LOG_BYTES / MB / 1024, LOG_RECORDS / 1_000_000);
                self.report("", Err(SkipReason::LogTooLarge { gigabytes, million_records }));
            }
        }
    }

    fn deliver(&mut self, mut draft: Draft) {
        // A hint that two chats of one file share identifies neither.
        if matches!(&draft.identity, Identity::Hint(hint) if !self.hints.insert(hint.clone())) {
            draft.identity = Identity::Content;
        }
        let title = draft.title.clone();
        if let Some(role) = &draft.unknown_role {
            self.skip(&title, SkipReason::UnknownRole { role: format!("{role:.40}") });
        }
        let chat = tree::build(draft).ok_or(SkipReason::NoMessages);
        for name in chat.iter().flat_map(ChatRecord::unread_files) {
            self.skip(&title, SkipReason::FileUnread { name: format!("{name:.200}") });
        }
        self.report(&title, chat);
    }

    fn report(&mut self, title: &str, chat: Result<ChatRecord, SkipReason>) {
        self.holds_chats = true;
        for (what, why) in self.held_skips.drain(..) {
            self.origin.report.skipped(what, why);
        }
        match chat {
            Ok(chat) => self.origin.report.chat(chat),
            Err(why) => self.skip(title, why),
        }
    }

    fn skip(&mut self, title: &str, why: SkipReason) {
        let (file, place) = (self.origin.member.path.clone(), self.place);
        let title: String = title.trim().chars().take(NAMED_TITLE_CHARACTERS).collect();
        let what = if title.is_empty() {
            Skipped::Part { file, place }
        } else {
            Skipped::Chat { title, file, place }
        };
        self.name(what, why);
    }

    fn name(&mut self, what: Skipped, why: SkipReason) {
        self.skips += 1;
        if self.skips > NAMED_SKIPS {
            return;
        }
        if self.holds_chats {
            self.origin.report.skipped(what, why);
        } else {
            self.held_skips.push((what, why));
        }
    }

    fn finish(mut self, opens_as_json: bool) {
        let Origin { member, report, .. } = self.origin;
        if report.is_stopped() {
            return;
        }
        self.own.finish();
        self.report_own();
        self.close_log();
        if self.holds_chats && self.skips > NAMED_SKIPS {
            let what = Skipped::MoreParts { count: self.skips - NAMED_SKIPS, file: member.path.clone() };
            report.skipped(what, SkipReason::DamagedOrEmpty);
        }
        // Damage may be all that kept the file from being recognized.
        if opens_as_json
            && let Some((what, why)) =
                self.held_skips.into_iter().find(|(_, why)| *why != SkipReason::NotAChat)
        {
            report.skipped(what, why);
        }
    }
}

impl OpenLog {
    fn read(&mut self, record: &Json, bytes: usize) {
        self.bytes += bytes as u64;
        self.records += 1;
        if self.bytes > LOG_BYTES || self.records > LOG_RECORDS {
            self.reader = None;
        }
        if let Some(reader) = &mut self.reader {
            reader.read(record);
        }
    }
}
