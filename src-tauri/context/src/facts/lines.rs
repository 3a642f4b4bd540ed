//! Which facts a request holds, and how they are written in it.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;
use ts_rs::TS;

use super::{Fact, FactKind, Statement};
use crate::calendar::in_words;
use crate::policy::prompts;
use crate::recall::terms;
use crate::{Epoch, Frame, Live, Tally, enclose};

/// After this many lines that did not fit, the share is as full as it will get.
const MOST_MISSES: u32 = 8;

/// How a fact reaches the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    /// As a line of every request.
    Listed,
    /// Its message is in the request word for word.
    InMessage,
    /// It has no room, and comes only with a question that bears on it.
    Recalled,
}

/// The order in which facts get room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    ByThePerson,
    Instruction,
    Preference,
    LikelyInstruction,
    /// From here on they take only part of the share, since recall needs the room more.
    LikelyPreference,
    Detail,
}

fn rank(statement: &Statement) -> Rank {
    match (statement.kind, statement.sure) {
        _ if statement.wording.is_some() => Rank::ByThePerson,
        (FactKind::Instruction, true) => Rank::Instruction,
        (FactKind::Preference, true) => Rank::Preference,
        (FactKind::Instruction, false) => Rank::LikelyInstruction,
        (FactKind::Preference, false) => Rank::LikelyPreference,
        (FactKind::Detail, _) => Rank::Detail,
    }
}

/// Lines, each with the index of its fact, in the order of the facts.
#[derive(Default)]
struct Chosen {
    lines: Vec<(usize, String)>,
    tally: Tally,
}

impl Chosen {
    fn text(&self, opening: &str) -> String {
        let lines: Vec<&str> = self.lines.iter().map(|(_, line)| line.as_str()).collect();
        if lines.is_empty() { String::new() } else { block(opening, &lines.join("\n")) }
    }
}

fn block(opening: &str, lines: &str) -> String {
    format!("{opening}\n{}", enclose("facts", lines))
}

impl Frame {
    /// Under any epoch of this branch.
    pub(crate) fn facts_tally(&self, live: &Live, epoch: Option<&Epoch>) -> Tally {
        self.listed(live, epoch).tally
    }

    pub(crate) fn facts_text(&self, live: &Live) -> String {
        self.listed(live, live.epoch.as_ref()).text(prompts::FACTS)
    }

    /// For each of `live.facts`.
    pub fn placements(&self, live: &Live) -> Vec<Placement> {
        let epoch = live.epoch.as_ref();
        let listed: HashSet<usize> = self.listed(live, epoch).lines.iter().map(|(index, _)| *index).collect();
        let place = |(index, fact): (usize, &Fact)| {
            if self.is_in_view(&fact.statement, epoch) {
                Placement::InMessage
            } else if listed.contains(&index) {
                Placement::Listed
            } else {
                Placement::Recalled
            }
        };
        live.facts.iter().enumerate().map(place).collect()
    }

    /// The lines without room that share words with `question`, and that recall could find in no message.
    pub fn recalled_facts(&self, live: &Live, question: &str, budget: u32) -> String {
        let is_in_no_message =
            |fact: &Fact| fact.statement.wording.is_some() || fact.statement.entry.is_none();
        if !live.facts.iter().any(is_in_no_message) {
            return String::new();
        }
        let asked: HashSet<String> = terms(question, &[]).into_iter().map(|term| term.text).collect();
        let floor = live.coverage().floor();
        let mut bearing = Vec::new();
        for (index, (fact, placement)) in live.facts.iter().zip(self.placements(live)).enumerate() {
            if placement == Placement::Recalled && is_in_no_message(fact) && fact.statement.position >= floor
            {
                let own = terms(fact.statement.in_force(), &[]);
                bearing.push((own.iter().filter(|term| asked.contains(&term.text)).count(), index));
            }
        }
        bearing.retain(|(shared, _)| *shared > 0);
        bearing.sort_by_key(|&best| Reverse(best));
        let lines = bearing.into_iter().map(|(_, index)| (index, self.line(&live.facts[index]), budget));
        self.choose(prompts::MORE_FACTS, lines).text(prompts::MORE_FACTS)
    }

    fn listed(&self, live: &Live, epoch: Option<&Epoch>) -> Chosen {
        let floor = epoch.map_or(0, |epoch| epoch.coverage.floor());
        let mut order: Vec<(usize, &Fact)> = live.facts.iter().enumerate().collect();
        order.retain(|(_, fact)| fact.statement.position >= floor);
        order.sort_by_key(|(index, fact)| (rank(&fact.statement), Reverse(*index)));
        let lines = order.into_iter().filter_map(|(index, fact)| {
            let mut line = self.line(fact);
            if self.is_in_view(&fact.statement, epoch) {
                // Its own words need no repeating, but the model may have nothing else of what they change.
                let former = fact.history.last().filter(|former| !self.is_in_view(former, epoch))?;
                line = self.dated(former, Some(prompts::CHANGED));
            }
            let is_lesser = rank(&fact.statement) >= Rank::LikelyPreference;
            Some((index, line, if is_lesser { self.budget.details } else { self.budget.facts }))
        });
        self.choose(prompts::FACTS, lines)
    }

    /// Each line comes with the most that it and all before it may take.
    fn choose(&self, opening: &str, lines: impl Iterator<Item = (usize, String, u32)>) -> Chosen {
        let (mut chosen, mut misses) = (Chosen::default(), 0);
        for (index, line, most) in lines {
            let mut tally = chosen.tally + Tally::of(&line) + Tally::plain(1);
            if chosen.lines.is_empty() {
                tally = tally + Tally::of(&block(opening, "…")) + Tally::MESSAGE;
            }
            if self.setting.calibration.count(tally) <= most {
                chosen.tally = tally;
                chosen.lines.push((index, line));
                continue;
            }
            misses += 1;
            if misses == MOST_MISSES {
                break;
            }
        }
        chosen.lines.sort();
        chosen
    }

    fn is_in_view(&self, statement: &Statement, epoch: Option<&Epoch>) -> bool {
        let (Some(entry), None) = (statement.entry, &statement.wording) else { return false };
        let Some(epoch) = epoch else { return true };
        statement.position >= epoch.coverage.cut()
            || self.pins(entry)
            || epoch.earlier.binary_search(&statement.position).is_ok()
            || epoch.question.as_ref().is_some_and(|question| question.contains(&statement.text))
    }

    fn line(&self, fact: &Fact) -> String {
        let is_pinned = |former: &Statement| former.entry.is_some_and(|entry| self.pins(entry));
        let remark = match fact.was() {
            Some(was) if !fact.history.last().is_some_and(is_pinned) => {
                Some(format!("{} {was}", prompts::WAS))
            }
            _ if rank(&fact.statement) == Rank::LikelyInstruction => Some(prompts::MAYBE_ONCE.to_owned()),
            _ => None,
        };
        self.dated(&fact.statement, remark.as_deref())
    }

    fn dated(&self, statement: &Statement, remark: Option<&str>) -> String {
        let calendar = self.setting.calendar.as_ref();
        let day = calendar.and_then(|calendar| calendar.date_of(statement.said_at)).map(in_words);
        let remarks: Vec<&str> = day.as_deref().into_iter().chain(remark).collect();
        let text = statement.in_force();
        if remarks.is_empty() { format!("- {text}") } else { format!("- {text} ({})", remarks.join("; ")) }
    }
}
