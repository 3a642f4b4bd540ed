//! The tools with which a model reads what has left its context, or starts afresh.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use throughline_context::recall::{Address, Citation, Excerpts, Passage, Question};
use throughline_context::{Calibration, Entry, Frame, StepEnd, ToolCall, speaker_of, transcript_text};
use throughline_store::{Db, Result};

use super::result::Brought;
use super::stretch::{Numbers, Stretch};
use crate::ground::clock::{times_of, today};
use crate::ground::meaning::Meaning;
use crate::next::named_pages::{Found, find};
use crate::next::quoting::placed;
use crate::next::scope::Scope;
use crate::next::snapshot::Snapshot;
use crate::next::tool_specs::{NEW_CONTEXT, READ, SEARCH};
use crate::next::walls::Tie;

const MOST_MESSAGES_READ: usize = 50;
const USUAL_MESSAGES_READ: usize = 10;
pub const NO_SUCH_TOOL: &str = "There is no such tool.";
const PINNED: &str = "[Pinned: you already have it in full.]";
const FOUND_ELSEWHERE: &str =
    "[More was found in other conversations or files. It is shown here during this turn only.]";
const NONE_ON_THOSE_DAYS: &str = "No message that you can read is dated within those days.";

/// Of both tools.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    query: Option<String>,
    from: Value,
    to: Value,
    count: Option<usize>,
    offset: Option<usize>,
}

pub fn starts_fresh(calls: &[ToolCall], frame: &Frame) -> bool {
    frame.setting.policy.allow_new_context && calls.iter().any(|call| call.name == NEW_CONTEXT)
}

/// The chat that the tools are called in, and the room that one result may take.
struct History<'a> {
    db: &'a Db<'a>,
    meaning: &'a Meaning,
    snapshot: &'a Snapshot,
    frame: &'a Frame,
    calibration: &'a Calibration,
    tokens: u32,
}

/// `starts_fresh` tells whether any call of its round does.
pub fn run(
    db: &Db,
    meaning: &Meaning,
    snapshot: &Snapshot,
    call: &ToolCall,
    tokens: u32,
    starts_fresh: bool,
) -> Result<Brought> {
    let frame = &snapshot.frame;
    let history = History { db, meaning, snapshot, frame, calibration: &frame.setting.calibration, tokens };
    let mut citations = Vec::new();
    let text = match call.name.as_str() {
        NEW_CONTEXT if starts_fresh => {
            "Done. All before the user's latest message is out of view.".to_owned()
        }
        SEARCH | READ if starts_fresh => "Nothing comes before the new context.".to_owned(),
        SEARCH | READ => match arguments_of(call, frame) {
            Err(why) => return Ok(Brought::unreadable(&why)),
            Ok((arguments, stretch)) if call.name == SEARCH => {
                history.search(&arguments, &stretch, &mut citations)?
            }
            Ok((arguments, stretch)) => history.read(&arguments, &stretch, tokens, &mut citations)?,
        },
        _ => return Ok(Brought::new(StepEnd::Failed, NO_SUCH_TOOL)),
    };
    Ok(Brought { citations, ..Brought::done(text) })
}

fn arguments_of(call: &ToolCall, frame: &Frame) -> std::result::Result<(Arguments, Stretch), String> {
    let arguments: Arguments = serde_json::from_str(&call.arguments).map_err(|error| error.to_string())?;
    let numbers = if call.name == READ { Numbers::Messages } else { Numbers::Years };
    let stretch = Stretch::named(&arguments.from, &arguments.to, numbers)?;
    if stretch.days.is_some() && frame.setting.calendar.is_none() {
        return Err("the user has switched dates off.".to_owned());
    }
    match numbers {
        Numbers::Years if stretch.days.is_none() && arguments.query.is_none() => {
            Err("`query` is missing.".to_owned())
        }
        Numbers::Messages if stretch.days.is_none() && stretch.first.is_none() => {
            Err("`from` is missing.".to_owned())
        }
        _ => Ok((arguments, stretch)),
    }
}

impl History<'_> {
    fn heading(&self, entry: &Entry) -> String {
        let day = self.frame.day_of(entry).map(|day| format!(", {day}")).unwrap_or_default();
        format!("#{} {}{day}: ", entry.position + 1, speaker_of(entry.message.role))
    }

    fn scope(&self, stretch: &Stretch, end: u32, farthest: Tie) -> Result<Scope<'_>> {
        let scope = Scope::new(self.db, self.snapshot, end, farthest)?;
        match &stretch.days {
            Some(days) => scope.during(times_of(days)),
            None => Ok(scope),
        }
    }

    fn search(
        &self,
        arguments: &Arguments,
        stretch: &Stretch,
        citations: &mut Vec<Citation>,
    ) -> Result<String> {
        let mut question = Question::new(arguments.query.as_deref().unwrap_or(""), &[], today());
        let scope = self.scope(stretch, self.snapshot.live.cut(), Tie::Library)?;
        if question.asks_nothing() && stretch.days.is_some() {
            let said = scope.openings()?.into_iter().filter(|hit| hit.address.chat != scope.own());
            let said = said.filter_map(|hit| Some((hit.address, hit.passage?))).collect();
            let elsewhere = self.list(&scope, said, self.tokens / 2, citations)?;
            let left = if elsewhere.is_empty() { self.tokens } else { self.tokens / 2 };
            return Ok([vec![self.read(arguments, stretch, left, citations)?], elsewhere]
                .concat()
                .join("\n"));
        }
        question.cues.remembering = true;
        let vector = self.meaning.of_question(&question.text);
        let Found { pages, retrieved } = find(&scope, &question, vector.as_deref())?;
        let mut found = Vec::new();
        for page in &pages {
            found.extend(page.parts(&scope, &retrieved.hits)?.into_iter().map(|part| (page.address, part)));
        }
        for hit in retrieved.hits.iter().filter_map(|hit| Some((hit.address, hit.passage?))) {
            if !found.contains(&hit) {
                found.push(hit);
            }
        }
        let lines = self.list(&scope, found, self.tokens, citations)?;
        Ok(if lines.is_empty() {
            let when = if stretch.days.is_some() { " and is dated within those days" } else { "" };
            format!("No message that is out of your view matches{when}.")
        } else {
            lines.join("\n")
        })
    }

    /// As many as fit. Those of other chats take their room, but leave only a citation: see `found_elsewhere`.
    fn list(
        &self,
        scope: &Scope,
        found: Vec<(Address, Passage)>,
        mut left: u32,
        citations: &mut Vec<Citation>,
    ) -> Result<Vec<String>> {
        let (mut lines, mut elsewhere) = (Vec::new(), Excerpts::new(self.calibration));
        let more = format!("[There is more. Narrow the query, or use {READ}.]");
        for (address, passage) in found {
            let Some(outline) = scope.outline(address)? else { continue };
            let Some(quote) = self.db.quote(&outline, Some(passage))? else { continue };
            let excerpt = placed(scope, address.chat, &outline, quote)?;
            let citation = Citation { entry: outline.entry.id, passage: Some(passage) };
            if address.chat != scope.own() {
                let before = elsewhere.tokens();
                if !elsewhere.take(excerpt, before + left) {
                    lines.push(more);
                    break;
                }
                left = left.saturating_sub(elsewhere.tokens() - before);
                citations.push(citation);
                continue;
            }
            let is_pinned = self.frame.is_pinned(&outline.entry);
            let text = excerpt.without_speaker();
            let mut line = self.heading(&outline.entry) + if is_pinned { PINNED } else { &text };
            if is_pinned && lines.contains(&line) {
                continue;
            }
            let fitting = self.calibration.fitting_start(&line, left);
            if fitting < line.len() {
                if citations.is_empty() {
                    line.truncate(fitting);
                    lines.push(line);
                    citations.push(citation);
                }
                lines.push(more);
                break;
            }
            left = left.saturating_sub(self.calibration.count_text(&line) + 1);
            lines.push(line);
            citations.push(citation);
        }
        if elsewhere.tokens() > 0 {
            lines.push(FOUND_ELSEWHERE.to_owned());
        }
        Ok(lines)
    }

    fn read(
        &self,
        arguments: &Arguments,
        stretch: &Stretch,
        mut left: u32,
        citations: &mut Vec<Citation>,
    ) -> Result<String> {
        let scope = self.scope(stretch, self.snapshot.live.length(), Tie::Own)?;
        let (chat, bounds) = (scope.own(), scope.bounds(scope.own())?);
        let has_end = stretch.days.is_some() || stretch.end.is_some();
        let count = arguments.count.unwrap_or(if has_end { usize::MAX } else { USUAL_MESSAGES_READ }).max(1);
        // Those above a fresh start are counted, but not read.
        let released = stretch.first.map_or(0, |first| bounds.reach.start.saturating_sub(first));
        let mut asked = bounds
            .runs
            .iter()
            .flat_map(|run| stretch.within(run.clone()))
            .take(count.saturating_sub(released as usize));
        let positions: Vec<u32> = asked.by_ref().take(MOST_MESSAGES_READ).collect();
        let mut more = asked.next().map(|next| format!("from={}", next + 1));
        let mut lines = Vec::new();
        for position in positions {
            let Some(outline) = scope.outline(Address { chat, position })? else { continue };
            let entry = &self.db.with_documents(outline)?;
            // Tool traffic is left out: it may quote what the person has since excluded.
            if !entry.message.is_spoken() {
                continue;
            }
            let is_pinned = self.frame.is_pinned(entry);
            let text = if is_pinned { PINNED.to_owned() } else { transcript_text(&entry.message, false) };
            let offset = if Some(position) == stretch.first && !is_pinned {
                text.floor_char_boundary(arguments.offset.unwrap_or(0))
            } else {
                0
            };
            let heading = self.heading(entry);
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
        let to = match (&stretch.days, stretch.end) {
            (_, Some(end)) => format!(" to={end}"),
            (Some(days), None) if *days.end() < Date::MAX => format!(" to={}", days.end()),
            _ => String::new(),
        };
        lines.extend(more.map(|more| format!("[There is more: {READ} {more}{to}]")));
        if lines.is_empty() && stretch.days.is_some() {
            return Ok(NONE_ON_THOSE_DAYS.to_owned());
        }
        if lines.is_empty() {
            return Ok(format!(
                "Nothing can be read there. The messages are numbered {} to {}.",
                bounds.reach.start + 1,
                bounds.reach.end
            ));
        }
        Ok(lines.join("\n"))
    }
}
