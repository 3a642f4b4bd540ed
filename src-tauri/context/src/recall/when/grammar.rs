//! Reads a time from the start of some tokens. One grammar serves every language, since the tables say
//! on which side of its noun each word stands.

use jiff::civil::Date;

use super::period::{Named, Period, Side, Unit, Yearly, shifted};
use super::tokens::Token;
use super::words::Word;

/// As in "since the end of the summer".
const MOST_LEADING_WORDS: usize = 4;
/// The evidence from which a word that has other meanings counts as a month.
const ENOUGH: i8 = 2;

/// Takes the next token if one of its meanings matches.
macro_rules! take {
    ($reader:expr, $pattern:pat => $value:expr) => {
        $reader.take(|token| {
            token.meanings.iter().find_map(|word| if let $pattern = *word { Some($value) } else { None })
        })
    };
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub tokens: &'a [Token],
    pub today: Date,
}

/// What the words before a period say for its being one.
#[derive(Clone, Copy, Default)]
struct Lead {
    /// Of the last word alone: "in March" is a time, "in the march" is none.
    evidence: i8,
    /// One of the words is such as "in" or "since".
    timely: bool,
}

impl Lead {
    const SURE: Self = Self { evidence: ENOUGH, timely: true };
}

impl<'a> Reader<'a> {
    /// One time, or a list such as "in March and April". It passes over what is not past, as "next Monday".
    pub fn times(&mut self) -> Vec<Named> {
        if self.skip(Word::Next) {
            self.attempt(|reader| reader.period(Lead::SURE));
            return Vec::new();
        }
        let mut found = Vec::from_iter(self.attempt(|reader| reader.named(Lead::default())));
        while !found.is_empty()
            && let Some(more) = self.attempt(|reader| reader.after(Word::And)?.named(Lead::SURE))
        {
            found.push(more);
        }
        if self.skip(Word::NextAfter) {
            found.pop();
        }
        found
    }

    fn named(&mut self, lead: Lead) -> Option<Named> {
        if let Some(near) = self.attempt(Self::near) {
            return Some(near);
        }
        let between = self.skip(Word::Between);
        let lead = if between { Lead::SURE } else { lead };
        // "vor" opens both "vor drei Tagen" and "vor März".
        let (side, first) = match self.attempt(|reader| reader.led_period(lead)) {
            Some(first) => (None, first),
            None => (Some(take!(self, Word::Side(side) => side)?), self.led_period(Lead::SURE)?),
        };
        let second = self.attempt(|reader| {
            let joined = reader.skip(Word::To) || (between && reader.skip(Word::And));
            if joined { reader.led_period(Lead::SURE) } else { None }
        });
        let side = take!(self, Word::SideAfter(side) => side).or(side);
        Some(match (second, side) {
            (Some(second), _) => Named::Between(first, second),
            (None, Some(side)) => Named::Beside(side, first),
            (None, None) => Named::During(first),
        })
    }

    /// "The week before 3 August", "two days after Monday", "the Friday before 5 May".
    fn near(&mut self) -> Option<Named> {
        let count = self.past(Word::In).past(Word::The).past(Word::The).count();
        let (unit, own) = self.units().or_else(|| take!(self, Word::Weekday(_) => (Unit::Week, None)))?;
        let reach = count.or(own).map_or(1, |(_, most)| most) * unit.days() + unit.days() / 2;
        let sign = if self.skip(Word::Side(Side::Before)) {
            -1
        } else {
            self.after(Word::Side(Side::After)).map(|_| 1)?
        };
        Some(Named::Near(sign * reach, self.led_period(Lead::SURE)?))
    }

    fn led_period(&mut self, mut lead: Lead) -> Option<Period> {
        for _ in 0..=MOST_LEADING_WORDS {
            if let Some(period) = self.attempt(|reader| reader.period(lead)) {
                return Some(period);
            }
            if self.skip(Word::In) {
                lead = Lead::SURE;
            } else {
                self.after(Word::The)?;
                lead.evidence = 1;
            }
        }
        None
    }

    fn period(&mut self, lead: Lead) -> Option<Period> {
        let today = self.today;
        self.attempt(Self::in_digits)
            .or_else(|| self.attempt(Self::ago))
            .or_else(|| self.attempt(Self::up_to_today))
            .or_else(|| self.attempt(Self::up_to_today_noun_first))
            .or_else(|| self.attempt(Self::weekday))
            .or_else(|| self.attempt(|reader| reader.in_the_calendar(lead)))
            .or_else(|| self.attempt(Self::back).map(|(unit, count)| unit.back(count, today).into()))
            .or_else(|| {
                if lead.evidence > 0 && self.skip(Word::Unit(Unit::Weekend)) {
                    return Some(Unit::Weekend.back(0, today).into());
                }
                // "In 2000 words" and "in 2048 tokens" name no year of a chat.
                let year =
                    self.year(lead.evidence >= ENOUGH).filter(|year| (2001..=today.year()).contains(year))?;
                Some(Yearly { month: 1, months: 12, day: None }.in_year(year))
            })
    }

    /// 2024-03-05, 2024-03, 5.3.2024, and 3/5/2024 in both of its readings.
    fn in_digits(&mut self) -> Option<Period> {
        let (first, digits) = self.take(|token| token.number)?;
        let mark = take!(self, Word::Mark(mark) => mark)?;
        let (second, second_digits) = self.take(|token| token.number)?;
        let third = self.attempt(|reader| reader.after(Word::Mark(mark))?.take(|token| token.number));
        let readings = match (digits, third) {
            (4, None)
                if mark == '-' && second_digits == 2 && (1..=12).contains(&second) && first / 100 == 20 =>
            {
                return Some(Yearly { month: second as i8, months: 1, day: None }.in_year(first));
            }
            (4, Some((day, 1 | 2))) => vec![(first, second, day)],
            (1 | 2, Some((year, 4))) if mark == '.' => vec![(year, second, first)],
            (1 | 2, Some((year, 4))) => vec![(year, second, first), (year, first, second)],
            _ => return None,
        };
        let date = |(year, month, day): (i16, i16, i16)| {
            let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
            Some(date..=date)
        };
        let days: Vec<_> = readings.into_iter().filter_map(date).collect();
        if days.is_empty() { None } else { Some(Period::Fixed(days)) }
    }

    /// "Three days ago", "hace un mes".
    fn ago(&mut self) -> Option<Period> {
        let opened = self.skip(Word::AgoBefore) || self.is_at(Word::OwnAgo);
        let count = self.count();
        let (unit, own) = self.units()?;
        if self.skip(Word::Ago) || opened { Some(unit.ago(count.or(own)?, self.today).into()) } else { None }
    }

    /// "The past week", "the last three days".
    fn up_to_today(&mut self) -> Option<Period> {
        // "Les trois derniers jours" has its number first, but that of "chapter 3 last week" is no count.
        let first = self.attempt(|reader| {
            let count = reader.count()?;
            reader.is_at(Word::AfterItsCount).then_some(count)
        });
        let rolling = self.skip(Word::Past);
        if !rolling {
            self.after(Word::Last)?;
        }
        let count = self.count().or(first);
        let (unit, own) = self.units()?;
        let most = count.or(own).map_or(1, |(_, most)| most);
        let is_one_of_the_calendar = most == 1 && (!rolling || matches!(unit, Unit::Day | Unit::Weekend));
        if is_one_of_the_calendar || self.is_at(Word::Of) {
            return None;
        }
        Some((shifted(self.today, -most * unit.days())..=self.today).into())
    }

    /// "الأيام الثلاثة الماضية", and "الأسبوعين الماضيين", whose form says two.
    fn up_to_today_noun_first(&mut self) -> Option<Period> {
        let (unit, own) = self.units()?;
        let (_, most) = self.count().or(own).filter(|&(_, most)| most > 1)?;
        self.after(Word::PastAfter)?;
        Some((shifted(self.today, -most * unit.days())..=self.today).into())
    }

    /// Which day, week, month or year, counted back from this one.
    fn back(&mut self) -> Option<(Unit, i32)> {
        if let Some(back) = take!(self, Word::Back(unit, count) => (unit, count)) {
            return Some(back);
        }
        let before = self.this_or_last();
        let unit = take!(self, Word::Unit(unit) => unit)?;
        let count = self.this_or_last_after(before)?;
        if unit == Unit::Day { None } else { Some((unit, count?)) }
    }

    /// "Monday", "last Friday", "Tuesday of last week", "上周三".
    fn weekday(&mut self) -> Option<Period> {
        let week = |reader: &mut Self| match reader.back()? {
            (Unit::Week, count) => Some(count),
            _ => None,
        };
        let mut weeks_back = self.attempt(week);
        let mut weekday = None;
        if weeks_back.is_some() {
            weekday = take!(self, Word::DayOfThatWeek(weekday) => weekday);
            if weekday.is_none() && !self.skip(Word::Of) {
                self.skip(Word::The);
            }
        }
        let before = self.this_or_last();
        let doubtful = self.is_at(Word::AlsoNoun);
        let weekday = weekday.or_else(|| take!(self, Word::Weekday(weekday) => weekday))?;
        let count = self.this_or_last_after(before)?;
        if weeks_back.is_none() {
            weeks_back = self.attempt(|reader| week(reader.past(Word::Of)));
        }
        if doubtful && count.is_none() && weeks_back.is_none() {
            return None;
        }
        let todays = i32::from(self.today.weekday().to_monday_zero_offset());
        let has_been = weekday < todays || (weekday == todays && count == Some(0));
        let day = shifted(self.today, weekday - todays - 7 * weeks_back.unwrap_or(i32::from(!has_been)));
        Some((day..=day).into())
    }

    /// A month or a season, with any day and year.
    fn in_the_calendar(&mut self, mut lead: Lead) -> Option<Period> {
        let year_before = self.attempt(|reader| reader.year(false));
        if year_before.is_some() {
            lead = if self.skip(Word::In) { Lead::SURE } else { Lead::default() };
            self.skip(Word::Of);
        }
        let before = self.this_or_last();
        let numbered = self.attempt(Self::numbered_month);
        let day_before = if numbered.is_none() { self.attempt(Self::day_before_month) } else { None };
        let name = self.tokens.first();
        let (month, months) = match numbered {
            Some(month) => (month, 1),
            None => take!(self, Word::Months(month, months) => (month, months))?,
        };
        let mut day_after = None;
        if day_before.is_none() && months == 1 {
            day_after = self.attempt(|reader| reader.day_after_month(numbered.is_some()));
        }
        let year_after = self.attempt(|reader| reader.past(Word::Comma).past(Word::Of).year(true));
        let count = self.this_or_last_after(before)?;
        let year = year_before.or(year_after);

        if let Some(name) = name
            && numbered.is_none()
        {
            let is = |word| name.meanings.contains(&word);
            let dated = year_after.is_some() || day_after.is_some() || count == Some(1);
            let evidence = lead.evidence + i8::from(count.is_some()) + ENOUGH * i8::from(dated);
            let (day, capital) = (i8::from(day_before.is_some()), i8::from(name.capital));
            let counts = if months > 1 {
                day == 0 && (lead.timely || count.is_some() || year.is_some() || is(Word::OnlyTime))
            } else {
                (!is(Word::CapitalAsMonth) && !is(Word::AlsoNoun))
                    || (is(Word::CapitalAsMonth) && evidence + day + capital >= ENOUGH)
                    || (is(Word::AlsoNoun) && evidence + ENOUGH * day - capital >= ENOUGH)
            };
            if !counts {
                return None;
            }
        }
        let yearly = Yearly { month, months, day: day_before.or(day_after) };
        Some(match (year, count) {
            (Some(year), _) => yearly.in_year(year),
            (None, Some(0)) => yearly.in_year(self.today.year()),
            (None, Some(_)) => yearly.last(self.today),
            (None, None) => Period::Yearly(yearly),
        })
    }

    /// "3月", "三月".
    fn numbered_month(&mut self) -> Option<i8> {
        let (month, _) = self.count()?;
        self.after(Word::MonthSign)?;
        if month <= 12 { Some(month as i8) } else { None }
    }

    fn day_before_month(&mut self) -> Option<i8> {
        let day = self.day()?;
        self.past(Word::Ordinal).past(Word::Mark('.')).past(Word::Of);
        Some(day)
    }

    fn day_after_month(&mut self, needs_sign: bool) -> Option<i8> {
        let day = if needs_sign { self.count()?.0.try_into().ok()? } else { self.day()? };
        // In "in March 3 days went by", the number is no day.
        let is_a_day = self.skip(Word::Ordinal) || (!needs_sign && self.units().is_none());
        if is_a_day { Some(day) } else { None }
    }

    fn day(&mut self) -> Option<i8> {
        self.take(|token| match token.number? {
            (day @ 1..=31, 1 | 2) => Some(day as i8),
            _ => None,
        })
    }

    /// Four digits alone are a year only where one is `expected`.
    fn year(&mut self, expected: bool) -> Option<i16> {
        let mut relative = *self;
        if let Some((Unit::Year, count)) = relative.back() {
            *self = relative;
            return Some(self.today.year() - count as i16);
        }
        let named_before = self.skip(Word::Unit(Unit::Year));
        let (year, _) = self.take(|token| token.number)?;
        let named = self.skip(Word::Unit(Unit::Year)) || named_before;
        if (named || expected) && (1900..2100).contains(&year) { Some(year) } else { None }
    }

    /// The least and the most that it can mean.
    fn count(&mut self) -> Option<(i32, i32)> {
        if let Some((least, most)) = take!(self, Word::Count(least, most) => (least, most)) {
            // "Twenty-five", "vinte e cinco", "二十五".
            let ones = |reader: &mut Self| take!(reader.past(Word::Mark('-')).past(Word::And), Word::Count(ones @ 1..=9, _) => ones);
            let ones = if least % 10 == 0 { self.attempt(ones) } else { None };
            return Some((least + ones.unwrap_or(0), most + ones.unwrap_or(0)));
        }
        self.take(|token| match token.number? {
            (count @ 1..=400, _) => Some((count.into(), count.into())),
            _ => None,
        })
    }

    /// With how many the word's own form says.
    fn units(&mut self) -> Option<(Unit, Option<(i32, i32)>)> {
        let mut form = *self;
        let own = take!(form, Word::OwnCount(least, most) => (least, most));
        Some((take!(self, Word::Unit(unit) => unit)?, own))
    }

    /// 0 for "this" and 1 for "last".
    fn this_or_last(&mut self) -> Option<i32> {
        if self.skip(Word::This) {
            return Some(0);
        }
        if self.skip(Word::Last) { Some(1) } else { None }
    }

    /// The same, once the noun is read. None for "the last week of March", which is not last week.
    fn this_or_last_after(&mut self, before: Option<i32>) -> Option<Option<i32>> {
        if self.skip(Word::LastAfter) {
            return Some(Some(1));
        }
        if self.skip(Word::ThisAfter) {
            return Some(Some(0));
        }
        if before == Some(1) && self.is_at(Word::Of) { None } else { Some(before) }
    }

    /// Takes nothing unless `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn take<T>(&mut self, pick: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let (token, rest) = self.tokens.split_first()?;
        let picked = pick(token)?;
        self.tokens = rest;
        Some(picked)
    }

    fn is_at(&self, word: Word) -> bool {
        self.tokens.first().is_some_and(|token| token.meanings.contains(&word))
    }

    fn skip(&mut self, word: Word) -> bool {
        let found = self.is_at(word);
        if found {
            self.tokens = &self.tokens[1..];
        }
        found
    }

    /// Goes past a word that must be there.
    fn after(&mut self, word: Word) -> Option<&mut Self> {
        if self.skip(word) { Some(self) } else { None }
    }

    /// Goes past a word that may be there.
    fn past(&mut self, word: Word) -> &mut Self {
        self.skip(word);
        self
    }
}
