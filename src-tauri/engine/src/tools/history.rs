//! The tools with which a model reads what has left its context, or starts afresh.

use std::ops::Range;

use serde::Deserialize;
use throughline_context::recall::{Citation, rank, terms};
use throughline_context::{Calibration, Entry, Frame, Message, ToolCall, speaker, transcript_text};
use throughline_store::{Db, NewEntry, Result, SessionKey};

use crate::ground::clock::{day_of, now};
use crate::next::recall::best_passages;
use crate::next::snapshot::Snapshot;
use crate::next::tool_specs::{NEW_CONTEXT, READ, SEARCH};

const MOST_MESSAGES_READ: u32 = 50;
/// Kept back for the line that says there is more.
const CLOSING_TOKENS: u32 = 30;
const PINNED: &str = "[Pinned: you already have it in full.]";

#[derive(Deserialize)]
struct SearchArguments {
    query: String,
}

#[derive(Deserialize)]
struct ReadArguments {
    from: u32,
    count: Option<u32>,
    offset: Option<usize>,
}

pub fn starts_fresh(calls: &[ToolCall], frame: &Frame) -> bool {
    frame.setting.policy.allow_new_context && calls.iter().any(|call| call.name == NEW_CONTEXT)
}

/// The part of the active branch that the tools may read, and the room that one result may take.
struct History<'a> {
    db: &'a Db<'a>,
    session: SessionKey,
    floor: u32,
    cut: u32,
    length: u32,
    frame: &'a Frame,
    calibration: &'a Calibration,
    tokens: u32,
}

/// A result for each call.
pub fn run_tools(db: &Db, snapshot: &Snapshot, calls: &[ToolCall]) -> Result<Vec<NewEntry>> {
    let Snapshot { session, frame, live, .. } = snapshot;
    let starts_fresh = starts_fresh(calls, frame);
    let history = History {
        db,
        session: session.key,
        floor: live.coverage().floor(),
        cut: live.cut(),
        length: live.length(),
        frame,
        calibration: &frame.setting.calibration,
        tokens: (frame.budget.tool_round / calls.len().max(1) as u32)
            .saturating_sub(CLOSING_TOKENS)
            .max(CLOSING_TOKENS),
    };
    let mut results = Vec::new();
    for call in calls {
        let mut citations = Vec::new();
        let unreadable = |error| Ok(format!("The arguments could not be read: {error}"));
        let text = match call.name.as_str() {
            NEW_CONTEXT if starts_fresh => {
                "Done. All before the user's latest message is out of view.".to_owned()
            }
            SEARCH | READ if starts_fresh => "Nothing comes before the new context.".to_owned(),
            SEARCH => serde_json::from_str(&call.arguments)
                .map_or_else(unreadable, |arguments| history.search(&arguments, &mut citations))?,
            READ => serde_json::from_str(&call.arguments)
                .map_or_else(unreadable, |arguments| history.read(&arguments, &mut citations))?,
            _ => "There is no such tool.".to_owned(),
        };
        results.push(NewEntry { citations, ..NewEntry::new(Message::tool_result(call, text), now()) });
    }
    Ok(results)
}

fn heading(entry: &Entry) -> String {
    let day = day_of(entry.created_at).map(|day| format!(", {day}")).unwrap_or_default();
    format!("#{} {}{day}: ", entry.position + 1, speaker(entry.message.role))
}

impl History<'_> {
    fn search(&self, arguments: &SearchArguments, citations: &mut Vec<Citation>) -> Result<String> {
        let hits = best_passages(self.db, self.session, &terms(&arguments.query, &[]), self.floor..self.cut)?;
        let mut lines = Vec::new();
        let mut left = self.tokens;
        for (position, passage) in rank(hits).into_iter().filter_map(|hit| Some((hit.position, hit.passage?)))
        {
            let Some(outline) = self.db.outline_at(self.session, position)? else { continue };
            if outline.entry.excluded {
                continue;
            }
            let Some(quote) = self.db.quote(&outline, Some(passage))? else { continue };
            let is_pinned = self.frame.is_pinned(&outline.entry);
            let mut line = heading(&outline.entry) + if is_pinned { PINNED } else { &quote.text };
            if is_pinned && lines.contains(&line) {
                continue;
            }
            let fitting = self.calibration.fitting_start(&line, left);
            let citation = Citation { entry: outline.entry.id, passage: Some(passage) };
            if fitting < line.len() {
                if lines.is_empty() {
                    line.truncate(fitting);
                    lines.push(line);
                    citations.push(citation);
                }
                lines.push(format!("[There is more. Narrow the query, or use {READ}.]"));
                break;
            }
            left = left.saturating_sub(self.calibration.count_text(&line) + 1);
            lines.push(line);
            citations.push(citation);
        }
        Ok(if lines.is_empty() {
            "No message that is out of your view matches.".to_owned()
        } else {
            lines.join("\n")
        })
    }

    fn read(&self, arguments: &ReadArguments, citations: &mut Vec<Citation>) -> Result<String> {
        let asked = arguments.from.saturating_sub(1);
        let asked_end = asked.saturating_add(arguments.count.unwrap_or(10).max(1)).min(self.length);
        let first = asked.max(self.floor);
        let positions: Range<u32> = first..asked_end.min(first.saturating_add(MOST_MESSAGES_READ));
        let mut more = (positions.end < asked_end).then(|| format!("from={}", positions.end + 1));
        let mut lines = Vec::new();
        let mut left = self.tokens;
        // Tool traffic is left out: it may quote what the person has since excluded.
        for entry in self
            .db
            .entries(self.session, positions)?
            .iter()
            .filter(|entry| entry.message.is_spoken() && !entry.excluded)
        {
            let is_pinned = self.frame.is_pinned(entry);
            let text = if is_pinned { PINNED.to_owned() } else { transcript_text(&entry.message, false) };
            let offset = if entry.position == asked && !is_pinned {
                text.floor_char_boundary(arguments.offset.unwrap_or(0))
            } else {
                0
            };
            let heading = heading(entry);
            left = left.saturating_sub(self.calibration.count_text(&heading) + 1);
            let end = offset + self.calibration.fitting_start(&text[offset..], left);
            if end < text.len() && !lines.is_empty() {
                more = Some(format!("from={}", entry.position + 1));
                break;
            }
            left = left.saturating_sub(self.calibration.count_text(&text[offset..end]));
            lines.push(heading + &text[offset..end]);
            citations.push(Citation { entry: entry.id, passage: None });
            if end < text.len() {
                more = Some(format!("from={} offset={end}", entry.position + 1));
                break;
            }
        }
        lines.extend(more.map(|more| format!("[There is more: {READ} {more}]")));
        if lines.is_empty() {
            return Ok(format!(
                "Nothing can be read there. The messages are numbered {} to {}.",
                self.floor + 1,
                self.length
            ));
        }
        Ok(lines.join("\n"))
    }
}
