//! The chapters that a request is shown, from what has left the context.

use std::collections::HashSet;
use std::ops::Range;

use throughline_context::chapters::{
    Line, LineKind, Note, Overview, Said, best_matching, evenly, grid, heading_among, notes_that_hold,
    step_for,
};
use throughline_context::recall::{Citation, Excerpts, Passage, Question};
use throughline_context::{EntryId, Timestamp};
use throughline_store::{Db, Result};

use super::retrieval::positions_in;
use super::snapshot::Snapshot;

/// A named time may lie in more runs than anyone could be shown.
const MOST_HEADINGS: usize = 80;

pub struct ChapterReader<'a> {
    db: &'a Db<'a>,
    snapshot: &'a Snapshot,
    reach: Range<u32>,
    /// Those that may be shown.
    notes: Vec<Note>,
}

impl<'a> ChapterReader<'a> {
    pub fn new(db: &'a Db<'a>, snapshot: &'a Snapshot) -> Result<Self> {
        let reach = snapshot.live.coverage().floor()..snapshot.live.cut();
        let mut notes = notes_that_hold(&db.notes(snapshot.session.key)?, &reach);
        notes.retain(|note| !note.withheld && note.positions.end <= snapshot.live.length());
        Ok(Self { db, snapshot, reach, notes })
    }

    /// The notes that share the question's words. A heading is found as the passage that it is.
    pub fn matching(&self, question: &Question, budget: u32) -> Result<Overview> {
        let all = lines_of(self.notes.iter());
        let texts: Vec<&str> = all.iter().map(|(_, text)| *text).collect();
        let best = best_matching(&texts, &question.terms).into_iter().map(|index| &all[index]);
        Ok(Overview::of_best(&self.note_lines(best)?, budget, &self.snapshot.frame.setting.calibration))
    }

    /// Across all that has left the context, or across the past time that the question names.
    pub fn across(&self, question: &Question, excerpts: &Excerpts, budget: u32) -> Result<Overview> {
        let spans = self.spans_for(question)?;
        let overlaps = |Note { positions, .. }: &&Note| {
            spans.iter().any(|span| span.start < positions.end && positions.start < span.end)
        };
        let all = lines_of(self.notes.iter().filter(overlaps));
        let notes = self.note_lines(evenly(&all, Overview::most_notes(budget)))?;
        let headings = self.headings(&spans, excerpts)?;
        Ok(Overview::across(&notes, &headings, budget, &self.snapshot.frame.setting.calibration))
    }

    fn spans_for(&self, question: &Question) -> Result<Vec<Range<u32>>> {
        if let Some(when) = &question.when
            && let (named, true) = positions_in(self.db, self.snapshot.session.key, when)?
            && !named.is_empty()
        {
            let within = |span: &Range<u32>| span.start.max(self.reach.start)..span.end.min(self.reach.end);
            return Ok(named.iter().map(within).filter(|span| !span.is_empty()).collect());
        }
        Ok(Vec::from([self.reach.clone()]))
    }

    fn note_lines<'n>(&self, chosen: impl Iterator<Item = &'n (&'n Note, &'n str)>) -> Result<Vec<Line>> {
        let Snapshot { session, wishes, .. } = self.snapshot;
        let mut lines = Vec::new();
        for (Note { positions, .. }, text) in chosen {
            let (first, began) = self.db.dated_at(session.key, positions.start)?;
            let (_, ended) = self.db.dated_at(session.key, positions.end - 1)?;
            let citation = Citation::of_chapter(LineKind::Note, first, positions);
            if !wishes.bars(citation) {
                lines.push(Line {
                    kind: LineKind::Note,
                    position: positions.start,
                    day: self.day_of(began),
                    last_day: self.day_of(ended),
                    text: (*text).to_owned(),
                    citation,
                });
            }
        }
        Ok(lines)
    }

    fn headings(&self, spans: &[Range<u32>], excerpts: &Excerpts) -> Result<Vec<Line>> {
        let Snapshot { session, frame, live, wishes, .. } = self.snapshot;
        let mut passed_over: HashSet<EntryId> = self.db.exclusions(session.key)?;
        passed_over.extend(frame.shown_earlier(live).map(|entry| entry.id));
        passed_over.extend(frame.setting.pins.iter().filter_map(|pin| pin.entry));
        passed_over.extend(excerpts.entries());
        let asked = live.epoch.as_ref().and_then(|epoch| epoch.question.as_deref()).unwrap_or("");
        let may_head = |said: &Said| {
            let opening = Passage { source: 0, start: 0, end: said.text.len() as u32 };
            !passed_over.contains(&said.entry)
                && !asked.starts_with(&said.text)
                && !wishes.bars(Citation { entry: said.entry, passage: Some(opening) })
        };

        let step = step_for(spans.iter().map(|span| span.end - span.start).sum());
        let stretches: Vec<Range<u32>> = spans.iter().flat_map(|span| grid(span.clone(), step)).collect();
        let mut lines = Vec::new();
        for stretch in evenly(&stretches, MOST_HEADINGS) {
            let mut said = self.db.first_said(session.key, stretch)?;
            said.retain(may_head);
            let Some(Said { entry, position, created_at, text }) = heading_among(said) else { continue };
            lines.push(Line {
                kind: LineKind::Heading,
                position,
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
        self.snapshot.frame.setting.calendar.as_ref()?.date_of(time)
    }
}

fn lines_of<'n>(notes: impl Iterator<Item = &'n Note>) -> Vec<(&'n Note, &'n str)> {
    let lines = notes.flat_map(|note| note.text.lines().map(move |line| (note, line.trim())));
    lines.filter(|(_, line)| !line.is_empty()).collect()
}
