//! The chapters that a request is shown, from what has left the context and from the chats that it continues.

use std::collections::HashSet;
use std::ops::Range;

use throughline_context::chapters::{
    Line, LineKind, Note, Overview, Said, best_matching, evenly, grid, heading_among, notes_that_hold,
    step_for,
};
use throughline_context::recall::{Address, Citation, Excerpts, Passage, Question};
use throughline_context::{EntryId, Timestamp};
use throughline_store::Result;

use super::retrieval::periods_of;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::walls::Tie;

/// A named time may lie in more runs than anyone could be shown.
const MOST_HEADINGS: usize = 80;

/// Positions of one chat.
type Span = (u32, Range<u32>);

pub struct ChapterReader<'a> {
    scope: &'a Scope<'a>,
    reach: Vec<Span>,
    /// Those that may be shown, each with its chat.
    notes: Vec<(u32, Note)>,
}

impl<'a> ChapterReader<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Result<Self> {
        let (mut reach, mut notes) = (Vec::new(), Vec::new());
        for chat in scope.chats(Tie::Parent) {
            let bounds = scope.bounds(chat)?;
            let length = if chat == scope.own() { scope.snapshot.live.length() } else { bounds.reach.end };
            let holding = notes_that_hold(&scope.db.notes(scope.key(chat))?, &bounds.reach).into_iter();
            notes.extend(
                holding.filter(|note| !note.withheld && note.positions.end <= length).map(|it| (chat, it)),
            );
            reach.push((chat, bounds.reach.clone()));
        }
        reach.retain(|(_, positions)| !positions.is_empty());
        Ok(Self { scope, reach, notes })
    }

    pub fn is_empty(&self) -> bool {
        self.reach.is_empty()
    }

    /// The notes that share the question's words. A heading is found as the passage that it is.
    pub fn matching(&self, question: &Question, budget: u32) -> Result<Overview> {
        let all = lines_of(self.notes.iter());
        let texts: Vec<&str> = all.iter().map(|(_, text)| *text).collect();
        let best = best_matching(&texts, &question.terms).into_iter().map(|index| &all[index]);
        Ok(Overview::of_best(&self.note_lines(best)?, budget, &self.scope.snapshot.frame.setting.calibration))
    }

    /// Across all that has left the context, or across the past time that the question names.
    pub fn across(&self, question: &Question, excerpts: &Excerpts, budget: u32) -> Result<Overview> {
        let spans = self.spans_for(question)?;
        let overlaps = |(chat, Note { positions, .. }): &&(u32, Note)| {
            spans
                .iter()
                .any(|(of, span)| of == chat && span.start < positions.end && positions.start < span.end)
        };
        let all = lines_of(self.notes.iter().filter(overlaps));
        let notes = self.note_lines(evenly(&all, Overview::most_notes(budget)))?;
        let headings = self.headings(&spans, excerpts)?;
        Ok(Overview::across(&notes, &headings, budget, &self.scope.snapshot.frame.setting.calibration))
    }

    fn spans_for(&self, question: &Question) -> Result<Vec<Span>> {
        let Some(when) = &question.when else { return Ok(self.reach.clone()) };
        let (mut named, mut is_any_named) = (Vec::new(), false);
        for (chat, reach) in &self.reach {
            let (db, key) = (self.scope.db, self.scope.key(*chat));
            let (periods, true) = periods_of(when, db.time_span(key)?) else { continue };
            for times in periods {
                for run in db.positions_between(key, 0..u32::MAX, times)? {
                    is_any_named = true;
                    named.push((*chat, run.start.max(reach.start)..run.end.min(reach.end)));
                }
            }
        }
        named.retain(|(_, span)| !span.is_empty());
        named.sort_by_key(|(chat, span)| (*chat, span.start));
        Ok(if is_any_named { named } else { self.reach.clone() })
    }

    fn note_lines<'n>(&self, chosen: impl Iterator<Item = &'n NoteLine<'n>>) -> Result<Vec<Line>> {
        let Scope { db, snapshot, .. } = self.scope;
        let mut lines = Vec::new();
        for &(&(chat, Note { ref positions, .. }), text) in chosen {
            let (first, began) = db.dated_at(self.scope.key(chat), positions.start)?;
            let (_, ended) = db.dated_at(self.scope.key(chat), positions.end - 1)?;
            let citation = Citation::of_chapter(LineKind::Note, first, positions);
            if !snapshot.wishes.bars(citation) {
                lines.push(Line {
                    kind: LineKind::Note,
                    address: Address { chat, position: positions.start },
                    day: self.day_of(began),
                    last_day: self.day_of(ended),
                    text: text.to_owned(),
                    citation,
                });
            }
        }
        Ok(lines)
    }

    fn headings(&self, spans: &[Span], excerpts: &Excerpts) -> Result<Vec<Line>> {
        let Snapshot { frame, live, wishes, .. } = self.scope.snapshot;
        let mut passed_over: HashSet<EntryId> = excerpts.entries().collect();
        for (chat, _) in &self.reach {
            passed_over.extend(&self.scope.bounds(*chat)?.excluded);
        }
        passed_over.extend(frame.shown_earlier(live).map(|entry| entry.id));
        passed_over.extend(frame.setting.pins.iter().filter_map(|pin| pin.entry));
        let asked = live.epoch.as_ref().and_then(|epoch| epoch.question.as_deref()).unwrap_or("");
        let may_head = |said: &Said| {
            let opening = Passage { source: 0, start: 0, end: said.text.len() as u32 };
            !passed_over.contains(&said.entry)
                && !asked.starts_with(&said.text)
                && !wishes.bars(Citation { entry: said.entry, passage: Some(opening) })
        };

        let step = step_for(spans.iter().map(|(_, span)| span.end - span.start).sum());
        let stretches: Vec<Span> =
            spans.iter().flat_map(|(chat, span)| grid(span.clone(), step).map(|it| (*chat, it))).collect();
        let mut lines = Vec::new();
        for &(chat, ref stretch) in evenly(&stretches, MOST_HEADINGS) {
            let mut said = self.scope.db.first_said(self.scope.key(chat), stretch)?;
            said.retain(may_head);
            let Some(Said { entry, position, created_at, text }) = heading_among(said) else { continue };
            lines.push(Line {
                kind: LineKind::Heading,
                address: Address { chat, position },
                day: self.day_of(created_at),
                last_day: None,
                text: text.split_whitespace().collect::<Vec<_>>().join(" "),
                citation: Citation::of_chapter(LineKind::Heading, entry, stretch),
            });
        }
        lines.retain(|line| !wishes.bars(line.citation));
        Ok(lines)
    }

    fn day_of(&self, time: Option<Timestamp>) -> Option<jiff::civil::Date> {
        self.scope.snapshot.frame.setting.calendar.as_ref()?.date_of(time)
    }
}

type NoteLine<'n> = (&'n (u32, Note), &'n str);

fn lines_of<'n>(notes: impl Iterator<Item = &'n (u32, Note)>) -> Vec<NoteLine<'n>> {
    let lines = notes.flat_map(|note| note.1.text.lines().map(move |line| (note, line.trim())));
    lines.filter(|(_, line)| !line.is_empty()).collect()
}
