//! How the model learns the date: by a mark wherever the day changes. Each is made from a message's own
//! time and was true when it was written, so no later request changes it, and the last one is today's.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::policy::prompts;
use crate::{Entry, Frame, Role, Tally, Timestamp};

/// What any day's mark and heading cost, with the break after them.
pub(crate) const MARK: Tally = Tally { digits: 6, ..Tally::plain(12) };
pub(crate) const HEADING: Tally = Tally { digits: 6, ..Tally::plain(8) };
pub(crate) const LONGEST_HEADING: &str = "[30 September 2000]\n\n";

/// The person's time zone, and their present day.
#[derive(Debug, Clone)]
pub struct Calendar {
    pub zone: TimeZone,
    pub today: Date,
}

impl Calendar {
    pub fn date_of(&self, time: Option<Timestamp>) -> Option<Date> {
        Some(self.zone.to_datetime(jiff::Timestamp::from_millisecond(time?).ok()?).date())
    }
}

impl Frame {
    /// None where it has no date, or dates are switched off.
    pub fn date_of(&self, entry: &Entry) -> Option<Date> {
        self.setting.calendar.as_ref()?.date_of(entry.created_at)
    }

    /// The same, in words such as "8 May 2023".
    pub fn day_of(&self, entry: &Entry) -> Option<String> {
        self.date_of(entry).map(in_words)
    }

    pub(crate) fn today(&self) -> Option<Date> {
        self.setting.calendar.as_ref().map(|calendar| calendar.today)
    }

    /// The day by which an entry of the tail is marked. Nothing may come between a call and its result.
    pub(crate) fn marked_day(&self, entry: &Entry) -> Option<Date> {
        if entry.excluded || entry.message.role == Role::Tool { None } else { self.date_of(entry) }
    }
}

/// Follows the days of some messages.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DayChanges(pub Option<Date>);

impl DayChanges {
    /// Gives the day, where it differs from the last.
    pub fn step(&mut self, day: Option<Date>) -> Option<Date> {
        if day.is_none() || day == self.0 {
            return None;
        }
        self.0 = day;
        day
    }

    /// `cost`, where the day differs from the last.
    pub fn tally(&mut self, day: Option<Date>, cost: Tally) -> Tally {
        if self.step(day).is_some() { cost } else { Tally::default() }
    }
}

pub(crate) fn in_words(day: Date) -> String {
    day.strftime("%-d %B %Y").to_string()
}

/// Among the messages themselves.
pub(crate) fn mark(day: Date) -> String {
    format!("[{} {} {}]", prompts::NOW, day.strftime("%A"), in_words(day))
}

/// Among messages that are quoted.
pub(crate) fn heading(day: Date) -> String {
    format!("[{}]", in_words(day))
}
