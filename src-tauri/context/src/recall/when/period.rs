//! From what was named to days of the calendar.

use std::ops::RangeInclusive;

use jiff::ToSpan;
use jiff::civil::Date;

pub type Days = RangeInclusive<Date>;

/// No chat is older, and a wrong date must not cost a look at thousands of years.
const FIRST_YEAR: i16 = 1970;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    Day,
    Week,
    Weekend,
    Month,
    Year,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Since,
    After,
    Before,
    Until,
}

/// A day, month or season with no year.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Yearly {
    pub month: i8,
    pub months: i8,
    pub day: Option<i8>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Period {
    /// Several where it can be read in several ways, as 3/5/2024 can.
    Fixed(Vec<Days>),
    Yearly(Yearly),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Named {
    During(Period),
    Beside(Side, Period),
    Between(Period, Period),
    /// With so many days after it, or before it where they are negative.
    Near(i32, Period),
}

pub fn shifted(day: Date, days: i32) -> Date {
    day.saturating_add(days.days())
}

impl Unit {
    pub fn days(self) -> i32 {
        match self {
            Self::Day => 1,
            Self::Week | Self::Weekend => 7,
            Self::Month => 30,
            Self::Year => 365,
        }
    }

    /// The calendar's day, week, month or year that lies `count` before today's.
    pub fn back(self, count: i32, today: Date) -> Days {
        let weekday = i32::from(today.weekday().to_monday_zero_offset());
        let monday = shifted(today, -weekday - 7 * count);
        match self {
            Self::Day => shifted(today, -count)..=shifted(today, -count),
            Self::Week => monday..=shifted(monday, 6),
            // Nothing was said on a weekend that is still to come.
            Self::Weekend if count == 0 && weekday < 5 => self.back(1, today),
            Self::Weekend => shifted(monday, 5)..=shifted(monday, 6),
            Self::Month => {
                let first = today.first_of_month().saturating_sub(count.months());
                first..=first.last_of_month()
            }
            Self::Year => {
                let first = today.first_of_year().saturating_sub(count.years());
                first..=first.last_of_year()
            }
        }
    }

    /// People round, and more so the longer ago it is.
    pub fn ago(self, (least, most): (i32, i32), today: Date) -> Days {
        let slack = (self.days() * 4 / 7).max((least * self.days() + 2) / 5);
        shifted(today, -most * self.days() - slack)..=shifted(today, -least * self.days() + slack)
    }
}

impl Yearly {
    fn starting_in(self, year: i16) -> Option<Days> {
        let first = Date::new(year, self.month, self.day.unwrap_or(1)).ok()?;
        if self.day.is_some() {
            return Some(first..=first);
        }
        Some(first..=first.saturating_add((self.months - 1).months()).last_of_month())
    }

    /// A winter lies in two years, so a year has two.
    pub fn in_year(self, year: i16) -> Period {
        let near = [year - 1, year].into_iter().filter_map(|year| self.starting_in(year));
        Period::Fixed(near.filter(|days| days.end().year() >= year).collect())
    }

    /// The latest that is over.
    pub fn last(self, today: Date) -> Period {
        let mut near = (0..3).filter_map(|back| self.starting_in(today.year() - back));
        Period::Fixed(near.find(|days| *days.end() < today).into_iter().collect())
    }
}

impl From<Days> for Period {
    fn from(days: Days) -> Self {
        Self::Fixed(vec![days])
    }
}

impl Period {
    /// Each time that it came round, from a year before `first` to a year after `last`. Newest first.
    fn each(&self, first: Date, last: Date) -> Vec<Days> {
        match self {
            Self::Fixed(days) => days.clone(),
            Self::Yearly(yearly) => {
                let years = first.year().max(FIRST_YEAR) - 1..=last.year() + 1;
                years.rev().filter_map(|year| yearly.starting_in(year)).collect()
            }
        }
    }
}

impl Named {
    /// For a chat from `first` to `last`. The days may reach beyond it.
    pub fn days(&self, first: Date, last: Date) -> Vec<Days> {
        match self {
            Self::During(period) => period.each(first, last),
            Self::Beside(side, period) => {
                let each = period.each(first, last);
                let latest = each.iter().find(|days| *days.start() <= last).or(each.last());
                let beside = latest.map(|days| match side {
                    Side::Since => *days.start()..=last,
                    Side::After => shifted(*days.end(), 1)..=last,
                    Side::Before => first..=shifted(*days.start(), -1),
                    Side::Until => first..=*days.end(),
                });
                beside.into_iter().collect()
            }
            Self::Near(reach, period) => {
                let widened =
                    |days: Days| shifted(*days.start(), 0.min(*reach))..=shifted(*days.end(), 0.max(*reach));
                period.each(first, last).into_iter().map(widened).collect()
            }
            Self::Between(from, to) => {
                let ends = to.each(first, last);
                let mut found = Vec::new();
                for from in from.each(first, last) {
                    if let Some(to) = ends.iter().rfind(|to| to.end() >= from.start()) {
                        found.push(*from.start()..=*to.end());
                    }
                }
                // "March to May 2024" starts in the March that is nearest.
                found.dedup_by_key(|days| *days.end());
                found
            }
        }
    }
}
