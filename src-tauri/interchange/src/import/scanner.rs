//! Cuts a stream into JSON values without parsing them, so that a file of any size is read one
//! conversation or line at a time, and damage costs only the value that it is in.

use std::io::{self, Read};

use memchr::{memchr, memchr3};

use super::flatten::{flattened, opens_list_under, opens_nested_messages};
use crate::failures::{FilePlace, SkipReason};
use crate::limits::{Bounds, JSON_DEPTH, OWN_JSON_DEPTH};

const CHUNK_BYTES: u64 = 64 * 1024;
/// A list under one of these keys of the outermost object is read an item at a time.
const LIST_KEYS: [&[u8]; 3] = [b"\"conversations\"", b"\"chats\"", b"\"records\""];

pub enum Piece {
    /// A value at the top of the file, or an item of the list there.
    Value(String),
    /// The fields that come before such a list, as an object.
    Envelope(String),
    ListEnd,
    Damaged(SkipReason),
}

pub struct Scanner<R> {
    reader: R,
    bounds: Bounds,
    buffer: Vec<u8>,
    position: usize,
    /// Kept until what was read before it has been used.
    failure: Option<io::Error>,
    line: u64,
    /// The line on which the latest piece began.
    piece_line: u64,
    place: FilePlace,
    list: Option<List>,
    /// The file has proved to be JSON Lines, so a line's end closes whatever is open.
    is_line_by_line: bool,
}

#[derive(Clone, Copy)]
struct List {
    first_line: u64,
    items: u64,
    in_envelope: bool,
    is_own: bool,
}

/// A value that is being read.
#[derive(Default)]
struct Open {
    bytes: Vec<u8>,
    depth: u64,
    values: u64,
    in_string: bool,
    after_backslash: bool,
    /// Where a list of messages begins that lie inside each other, to any depth.
    nested_from: Option<usize>,
    /// Once set, the rest is passed over and not kept.
    damage: Option<SkipReason>,
}

enum Stop {
    Closed,
    /// Just after the `[` of a list that is a field of the outermost object.
    FieldList,
    EndOfLine,
    EndOfFile,
}

impl<R: Read> Scanner<R> {
    pub fn new(reader: R, bounds: Bounds) -> Self {
        Self {
            reader,
            bounds,
            buffer: Vec::new(),
            position: 0,
            failure: None,
            line: 1,
            piece_line: 1,
            place: FilePlace::Whole,
            list: None,
            is_line_by_line: false,
        }
    }

    /// What is buffered and unread. Empty only at the end of the file.
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.position == self.buffer.len() {
            self.buffer.clear();
            self.position = 0;
            if self.failure.is_none() {
                self.failure = self.reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.buffer).err();
            }
            if self.buffer.is_empty()
                && let Some(failure) = self.failure.take()
            {
                return Err(failure);
            }
        }
        Ok(&self.buffer[self.position..])
    }

    /// The open list is our own export, whose records may be of any size: earlier versions wrote each
    /// chat as one.
    pub fn expect_own_records(&mut self) {
        if let Some(list) = &mut self.list {
            list.is_own = true;
        }
    }

    fn is_in_own_list(&self) -> bool {
        self.list.is_some_and(|list| list.is_own)
    }

    pub fn is_in_list(&self) -> bool {
        self.list.is_some()
    }

    /// Where the latest piece is, as a person would look for it.
    pub fn place(&self) -> FilePlace {
        self.place
    }

    pub fn next(&mut self) -> io::Result<Option<Piece>> {
        loop {
            self.piece_line = self.line;
            let Some(&byte) = self.ahead()?.first() else {
                self.place = FilePlace::Whole;
                return Ok(self.list.take().map(|_| Piece::Damaged(SkipReason::CutShort)));
            };
            match (byte, self.list) {
                (b'\n', Some(_)) if self.is_line_by_line => {
                    self.list = None;
                    return Ok(Some(Piece::ListEnd));
                }
                (b'\n', _) => self.line += 1,
                // Joining files leaves byte order marks between them, and a crash leaves zeros.
                (b' ' | b'\t' | b'\r' | b',' | 0 | 0x1A | 0xEF | 0xBB | 0xBF, _) => {}
                (b'[', None) => self.open_list(false),
                (b']', Some(list)) => return self.close_list(list).map(Some),
                (b'{', _) | (b'[' | b'"', Some(_)) => return self.value().map(Some),
                _ => return self.stray_text().map(Some),
            }
            self.position += 1;
        }
    }

    fn count_piece(&mut self) {
        self.place = match &mut self.list {
            Some(list) if !self.is_line_by_line => {
                list.items += 1;
                FilePlace::Item { number: list.items }
            }
            _ => FilePlace::Line { number: self.line },
        };
    }

    fn open_list(&mut self, in_envelope: bool) {
        self.list = Some(List { first_line: self.piece_line, items: 0, in_envelope, is_own: false });
    }

    fn close_list(&mut self, list: List) -> io::Result<Piece> {
        self.position += 1;
        if list.in_envelope {
            self.advance(&mut Open { depth: 1, damage: Some(SkipReason::NotJson), ..Open::default() })?;
        }
        self.list = None;
        self.is_line_by_line |= list.first_line == self.line;
        Ok(Piece::ListEnd)
    }

    /// Passes over the rest of the line or, in a list, of the item.
    fn stray_text(&mut self) -> io::Result<Piece> {
        self.count_piece();
        let in_list = self.list.is_some();
        loop {
            let ahead = self.ahead()?;
            let end = if in_list { memchr3(b'\n', b',', b']', ahead) } else { memchr(b'\n', ahead) };
            let length = ahead.len();
            self.position += end.unwrap_or(length);
            if end.is_some() || length == 0 {
                return Ok(Piece::Damaged(SkipReason::NotJson));
            }
        }
    }

    fn value(&mut self) -> io::Result<Piece> {
        self.count_piece();
        let at_top = self.list.is_none();
        let mut open = Open::default();
        let is_whole = loop {
            match self.advance(&mut open)? {
                Stop::FieldList
                    if open.nested_from.is_none() && opens_list_under(&open.bytes, &LIST_KEYS) =>
                {
                    self.open_list(true);
                    open.bytes.extend(b"]}");
                    return Ok(into_text(open.bytes).map_or_else(Piece::Damaged, Piece::Envelope));
                }
                Stop::FieldList if open.nested_from.is_none() && opens_nested_messages(&open.bytes) => {
                    open.nested_from = Some(open.bytes.len());
                }
                Stop::FieldList => {}
                Stop::Closed => break true,
                Stop::EndOfLine => break false,
                Stop::EndOfFile => {
                    self.list = None;
                    if at_top {
                        self.return_later_lines(&mut open.bytes);
                    }
                    break false;
                }
            }
        };
        self.is_line_by_line |= at_top && self.line == self.piece_line;
        Ok(match open.damage {
            Some(damage) => Piece::Damaged(damage),
            None if is_whole => {
                let bytes = match open.nested_from {
                    Some(start) => flattened(&open.bytes, start),
                    None => Ok(open.bytes),
                };
                bytes.and_then(into_text).map_or_else(Piece::Damaged, Piece::Value)
            }
            None => Piece::Damaged(SkipReason::CutShort),
        })
    }

    /// A log whose first line is torn looks like one value that never ends.
    fn return_later_lines(&mut self, bytes: &mut Vec<u8>) {
        if let Some(end) = memchr(b'\n', bytes).filter(|&end| bytes[end..].starts_with(b"\n{\"")) {
            self.buffer = std::mem::take(bytes);
            self.position = end;
            self.line = self.piece_line;
        }
    }

    fn advance(&mut self, open: &mut Open) -> io::Result<Stop> {
        loop {
            if self.ahead()?.is_empty() {
                return Ok(Stop::EndOfFile);
            }
            let start = self.position;
            let stop = self.advance_in_buffer(open);
            if !self.is_in_own_list() && !self.bounds.hold(open.bytes.len() as u64, open.values) {
                open.damage.get_or_insert(self.bounds.too_large());
            }
            match open.damage {
                Some(_) => open.bytes = Vec::new(),
                None => open.bytes.extend_from_slice(&self.buffer[start..self.position]),
            }
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
    }

    fn advance_in_buffer(&mut self, open: &mut Open) -> Option<Stop> {
        let most_depth = if self.is_in_own_list() { OWN_JSON_DEPTH } else { JSON_DEPTH };
        while self.position < self.buffer.len() {
            if open.in_string && !open.after_backslash {
                let rest = &self.buffer[self.position..];
                self.position += memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len() - 1);
            }
            let byte = self.buffer[self.position];
            if byte == b'\n' {
                let is_torn = open.in_string && self.list.is_none() && self.line == self.piece_line;
                if self.is_line_by_line || is_torn {
                    return Some(Stop::EndOfLine);
                }
                self.line += 1;
            }
            self.position += 1;
            match byte {
                _ if open.after_backslash => open.after_backslash = false,
                b'\\' if open.in_string => open.after_backslash = true,
                b'"' => open.in_string = !open.in_string,
                _ if open.in_string => {}
                b',' => open.values += 1,
                b'}' | b']' => open.depth -= 1,
                b'{' | b'[' => {
                    open.depth += 1;
                    open.values += 1;
                    if open.depth > most_depth && open.nested_from.is_none() {
                        open.damage = Some(SkipReason::TooDeep { most: most_depth });
                    } else if byte == b'[' && open.depth == 2 && self.list.is_none() {
                        return Some(Stop::FieldList);
                    }
                }
                _ => {}
            }
            if open.depth == 0 && !open.in_string {
                return Some(Stop::Closed);
            }
        }
        None
    }
}

fn into_text(mut bytes: Vec<u8>) -> Result<String, SkipReason> {
    replace_lone_surrogates(&mut bytes);
    String::from_utf8(bytes).map_err(|_| SkipReason::NotUnicode)
}

/// Apps that cut text in the middle of an emoji write half of it, which serde_json refuses.
fn replace_lone_surrogates(json: &mut [u8]) {
    let surrogate_at = |json: &[u8], at: usize| match json.get(at..at + 6)? {
        [b'\\', b'u', b'd' | b'D', digit, ..] => char::from(*digit).to_digit(16).filter(|&digit| digit >= 8),
        _ => None,
    };
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| memchr(b'\\', rest)) {
        at += offset;
        at += match surrogate_at(json, at) {
            None => 2,
            Some(..0xC) if matches!(surrogate_at(json, at + 6), Some(0xC..)) => 12,
            Some(_) => {
                json[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
        };
    }
}
