//! The time that a message names: "in March", "last week", "vor drei Tagen", "上周".

mod grammar;
mod period;
mod tokens;
mod words;

use std::ops::RangeInclusive;

use jiff::civil::Date;

use grammar::Reader;
use period::Named;

/// Only the two ends of a long message are read, since that is where people ask.
const END_BYTES: usize = 1_000;
/// A text with more is a timetable or a log, and asks about none of them.
const MOST_TIMES: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct When {
    /// The text without its time words. Of a long text, only the two ends.
    pub rest: String,
    named: Vec<Named>,
    today: Date,
}

impl When {
    pub fn named_in(text: &str, today: Date) -> Option<Self> {
        let text = ends(text);
        let tokens = tokens::read(&text);
        let (mut named, mut rest) = (Vec::new(), String::new());
        let (mut index, mut copied) = (0, 0);
        while index < tokens.len() {
            let mut reader = Reader { tokens: &tokens[index..], today };
            let found = reader.times();
            let end = (tokens.len() - reader.tokens.len()).max(index + 1);
            if !found.is_empty() {
                rest.push_str(text[copied..tokens[index].bytes.start].trim_end());
                copied = tokens[end - 1].bytes.end;
                // Keeps the neighbours apart in a script without spaces.
                if text[copied..].starts_with(char::is_alphanumeric) {
                    rest.push(' ');
                }
                named.extend(found);
            }
            index = end;
        }
        if named.is_empty() || named.len() > MOST_TIMES {
            return None;
        }
        rest.push_str(&text[copied..]);
        Some(Self { rest: rest.trim().to_owned(), named, today })
    }

    /// The named days within `span` and up to today, newest first. No two periods overlap.
    pub fn periods(&self, span: RangeInclusive<Date>) -> Vec<RangeInclusive<Date>> {
        let (first, last) = (*span.start(), self.today.min(*span.end()));
        let mut all: Vec<_> = self.named.iter().flat_map(|named| named.days(first, last)).collect();
        all.sort_by_key(|days| *days.start());
        let mut periods: Vec<RangeInclusive<Date>> = Vec::new();
        for days in all {
            let (start, end) = (first.max(*days.start()), last.min(*days.end()));
            match periods.last_mut() {
                _ if start > end => {}
                Some(before) if start <= *before.end() => *before = *before.start()..=end.max(*before.end()),
                _ => periods.push(start..=end),
            }
        }
        periods.reverse();
        periods
    }
}

fn ends(text: &str) -> String {
    if text.len() <= END_BYTES * 2 {
        return text.to_owned();
    }
    let (start, end) = (text.floor_char_boundary(END_BYTES), text.ceil_char_boundary(text.len() - END_BYTES));
    format!("{}\n{}", &text[..start], &text[end..])
}
