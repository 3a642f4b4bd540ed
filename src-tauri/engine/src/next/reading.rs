//! The fold that reads a whole chat, with its parents and its project, for one question, and what it would take.

use throughline_context::{Entry, Fold, FoldProgress, Inquiry, OtherChat};
use throughline_store::{Db, Session, Slot};

use super::estimates::summarizer_of;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::tool_specs::{READ, READ_RESULT, SEARCH};
use super::walls::Tie;
use crate::api::{Cause, ReadingEstimate, Result};
use crate::ground::costs;
use crate::ground::storage::Storage;

pub const READING_FOLD: &str = "reading";
/// With less, hardly a note would reach the answer.
const LEAST_ROOM_FOR_NOTES: u32 = 64;

/// The person's last message among the first `length` entries, unless it is excluded.
pub fn question_above(db: &Db, session: &Session, length: u32) -> throughline_store::Result<Option<Entry>> {
    let Some(asked) = db.last_asked(session.key, 0..length)? else { return Ok(None) };
    let asked = db.entry(session.key, asked)?;
    Ok(if asked.excluded { None } else { Some(asked) })
}

pub fn saved_reading(storage: &Storage, session: &Session) -> Result<Option<FoldProgress>> {
    storage.read(|db| db.slot(session.key, Slot::Fold(READING_FOLD)))
}

/// Gone on from an attempt at the same question that got no answer.
pub fn resumed_reading(
    storage: &Storage,
    snapshot: &Snapshot,
    chunk_max_chars: Option<usize>,
) -> Result<Fold> {
    let saved = saved_reading(storage, &snapshot.session)?.filter(|saved| !saved.found.answered);
    reading_from(storage, snapshot, saved.as_ref(), chunk_max_chars)
}

/// For the message that the snapshot ends in. The model that answers also reads.
pub fn reading_from(
    storage: &Storage,
    snapshot: &Snapshot,
    saved: Option<&FoldProgress>,
    chunk_max_chars: Option<usize>,
) -> Result<Fold> {
    let Snapshot { session, frame, live, model, .. } = snapshot;
    let (mut chats, mut newest_entry) = (Vec::new(), None);
    let inquiry = storage.read(|db| {
        let asked = match live.unanswered() {
            Some(asked) if live.tail[asked].excluded => None,
            Some(asked) => Some(live.tail[asked].clone()),
            None => question_above(db, session, live.length())?,
        };
        let Some(asked) = asked else { return Ok(None) };
        let begun =
            saved.filter(|saved| saved.found.asked == Some(asked.id)).and_then(|it| it.found.newest_entry);
        let newest = *newest_entry.insert(begun.map_or_else(|| db.newest_entry_of_all(), Ok)?);
        let scope = Scope::new(db, snapshot, asked.position, Tie::Project)?;
        let (mut others, mut history, mut lost, mut released) = (Vec::new(), Vec::new(), 0, 0);
        // In an order that no new message changes.
        let mut all: Vec<u32> = scope.chats(Tie::Project).collect();
        all.sort_by_key(|&chat| scope.key(chat));
        for chat in all {
            let (bounds, mut entries) = (scope.bounds(chat)?, Vec::new());
            released += db.totals(bounds.session.key, 0..bounds.reach.start)?.messages;
            for entry in db.entries(bounds.session.key, bounds.reach.clone())? {
                if db.is_lost(entry.id)? {
                    lost += u32::from(entry.message.is_spoken() && !entry.excluded);
                } else if !quotes_the_chat(&entry) && entry.id <= newest {
                    entries.push(entry);
                }
            }
            match scope.elsewhere(chat)? {
                None => history = entries,
                Some(_) if entries.is_empty() => {}
                Some(elsewhere) => {
                    chats.push(bounds.session.id.clone());
                    others.push(OtherChat { elsewhere, history: entries });
                }
            }
        }
        let (room, calendar) = (frame.room_for_notes(live, &asked), frame.setting.calendar.clone());
        Ok(Some(Inquiry {
            others,
            walled_off: scope.walled_off,
            history,
            asked,
            room,
            released,
            lost,
            calendar,
        }))
    })?;
    let inquiry = inquiry.ok_or(Cause::NothingToAnswer)?;
    if inquiry.room < LEAST_ROOM_FOR_NOTES {
        return Err(Cause::NoRoomToRead.into());
    }
    let asked = inquiry.asked.id;
    let mut fold =
        Fold::inquiring(inquiry, summarizer_of(model, frame.setting.policy.pass_max_chars, chunk_max_chars));
    if let Some(saved) = saved {
        fold.resume(saved);
    }
    let found = &mut fold.progress.found;
    (found.asked, found.chats, found.newest_entry) = (Some(asked), chats, newest_entry);
    Ok(fold)
}

/// Reading it would read those messages twice, and count what they say twice.
fn quotes_the_chat(entry: &Entry) -> bool {
    entry
        .message
        .answers
        .as_ref()
        .is_some_and(|answer| [SEARCH, READ, READ_RESULT].contains(&answer.name.as_str()))
}

pub fn estimate(storage: &Storage, snapshot: &Snapshot) -> Result<ReadingEstimate> {
    let fold = resumed_reading(storage, snapshot, None)?;
    let (mut size, (reading, files)) = (fold.remaining(), fold.extent());
    let budget = &snapshot.frame.budget;
    size.input_tokens += u64::from(snapshot.used().min(budget.usable));
    size.output_tokens += u64::from(costs::USUAL_REPLY_TOKENS.min(budget.reply));
    Ok(ReadingEstimate {
        messages: reading.of,
        files,
        other_chats: reading.other_chats,
        project_files: reading.project_files,
        walled_off: reading.walled_off,
        files_unseen: reading.files_unseen,
        pages_unseen: reading.pages_unseen,
        excluded: reading.excluded,
        released: reading.released,
        steps_done: fold.progress.passes,
        left: costs::of_fold(size, &snapshot.model),
        on_this_computer: snapshot.model.view.provider.on_this_computer,
    })
}
