//! Time, in this computer's zone.

use jiff::tz::TimeZone;
use jiff::{Timestamp as Instant, ZonedDateTime};
use throughline_context::Timestamp;

pub fn now() -> Timestamp {
    Instant::now().as_millisecond()
}

/// Such as "8 May 2023".
pub fn day_of(time: Option<Timestamp>) -> Option<String> {
    let local = Instant::from_millisecond(time?).ok()?.to_zoned_datetime(TimeZone::system());
    Some(local.strftime("%-d %B %Y").to_string())
}

pub fn start_of_month() -> Timestamp {
    let start = ZonedDateTime::now().first_of_month().and_then(|first| first.start_of_day());
    start.map_or(0, |start| start.timestamp().as_millisecond())
}
