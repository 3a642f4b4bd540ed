//! Time, in this computer's zone.

use std::ops::{Range, RangeInclusive};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp as Instant, ZonedDateTime};
use throughline_context::{Calendar, Timestamp};

pub fn now() -> Timestamp {
    Instant::now().as_millisecond()
}

pub fn today() -> Date {
    ZonedDateTime::now().date()
}

pub fn calendar() -> Calendar {
    Calendar { zone: TimeZone::system(), today: today() }
}

pub fn date_of(time: Timestamp) -> Option<Date> {
    Some(TimeZone::system().to_datetime(Instant::from_millisecond(time).ok()?).date())
}

/// From the first moment of the first day to the end of the last.
pub fn times_of(days: &RangeInclusive<Date>) -> Range<Timestamp> {
    start_of(*days.start())..days.end().tomorrow().map_or(Timestamp::MAX, start_of)
}

pub fn start_of_month() -> Timestamp {
    start_of(today().first_of_month())
}

fn start_of(day: Date) -> Timestamp {
    match day.to_zoned_datetime(TimeZone::system()) {
        Ok(start) => start.timestamp().as_millisecond(),
        // The calendar reaches a little further than the clock, at both ends.
        Err(_) if day.year() < 0 => Timestamp::MIN,
        Err(_) => Timestamp::MAX,
    }
}
