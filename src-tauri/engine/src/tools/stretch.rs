//! The part of a chat that a tool call names with `from` and `to`.

use std::ops::{Range, RangeInclusive};

use jiff::civil::Date;
use serde_json::Value;
use throughline_context::opening_words;

/// What numbers alone stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Messages,
    Years,
}

pub struct Stretch {
    /// The position of the first message, where `from` is its number.
    pub first: Option<u32>,
    /// The position after the last, where `to` is its number.
    pub end: Option<u32>,
    /// None where neither is a date.
    pub days: Option<RangeInclusive<Date>>,
}

enum Edge {
    Open,
    Message(u32),
    Days(RangeInclusive<Date>),
}

impl Stretch {
    /// The error is for the model to read.
    pub fn named(from: &Value, to: &Value, numbers: Numbers) -> Result<Self, String> {
        let mut stretch = Self { first: None, end: None, days: None };
        match edge("from", from, numbers)? {
            Edge::Open => {}
            Edge::Message(number) => stretch.first = Some(number.saturating_sub(1)),
            Edge::Days(days) => stretch.days = Some(*days.start()..=Date::MAX),
        }
        match edge("to", to, numbers)? {
            Edge::Open => {}
            Edge::Message(number) => stretch.end = Some(number),
            Edge::Days(days) => {
                let start = stretch.days.map_or(Date::MIN, |from| *from.start());
                if start > *days.end() {
                    return Err(format!("`from` ({start}) is after `to` ({}).", days.end()));
                }
                stretch.days = Some(start..=*days.end());
            }
        }
        Ok(stretch)
    }

    pub fn within(&self, positions: Range<u32>) -> Range<u32> {
        positions.start.max(self.first.unwrap_or(0))..positions.end.min(self.end.unwrap_or(u32::MAX))
    }
}

fn edge(name: &str, value: &Value, numbers: Numbers) -> Result<Edge, String> {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    if text.is_empty() {
        return Ok(Edge::Open);
    }
    if numbers == Numbers::Messages
        && let Ok(number) = text.trim_start_matches('#').parse()
    {
        return Ok(Edge::Message(number));
    }
    let or_number = if numbers == Numbers::Messages { "a message's number or " } else { "" };
    days(&text).map(Edge::Days).ok_or_else(|| {
        format!(
            "`{name}` must be {or_number}a real date as YYYY-MM-DD, and \"{}\" is not.",
            opening_words(&text, 30)
        )
    })
}

/// A day, a month or a year. Any time of day is passed over.
fn days(text: &str) -> Option<RangeInclusive<Date>> {
    let mut parts = text.split(['T', ' ']).next()?.splitn(3, '-');
    let year = parts.next()?.parse().ok()?;
    if year < 1000 {
        return None;
    }
    let Some(month) = parts.next() else {
        return Some(Date::new(year, 1, 1).ok()?..=Date::new(year, 12, 31).ok()?);
    };
    let day = parts.next();
    let first = Date::new(year, month.parse().ok()?, day.unwrap_or("1").parse().ok()?).ok()?;
    Some(first..=if day.is_some() { first } else { first.last_of_month() })
}
