//! Pages of the active branch.

use throughline_context::{Checkpoint, EntryId, MessageState, SessionId, Timestamp};
use throughline_store::{Db, SessionKey, Version};

use super::cited_files::CitedFiles;
use super::steps::Steps;
use crate::api::{Branch, Divider, Result, SummaryVersion, TimelineEntry};
use crate::ground::storage::Storage;
use crate::next::drafts::stored_views;

/// What a page carries of a long message, until the person asks for all of it.
const SHOWN_BYTES: usize = 24_000;

pub struct Timelines {
    pub storage: Storage,
}

impl Timelines {
    pub async fn timeline(
        &self,
        id: SessionId,
        from: u32,
        count: u32,
        whole: bool,
    ) -> Result<Vec<TimelineEntry>> {
        self.storage.read(|db| {
            let session = db.session(&id)?;
            let key = session.key;
            let positions = from..from.saturating_add(count);
            let in_force = db.checkpoint_in_force(key, session.length, 0)?;
            let mut checkpoints = db.checkpoints(key, positions.clone())?.into_iter().peekable();
            let mut all_undone = db.undone_checkpoints(key, positions.clone())?.into_iter().peekable();
            let mut cited_files = CitedFiles::new(db);
            let mut page = Vec::new();
            let mut all_steps = Steps::new(db, key);
            let mut outlines = db.outlines(key, positions)?.into_iter().peekable();
            while let Some(outline) = outlines.next() {
                let attachments = stored_views(db, &outline)?;
                let steps =
                    all_steps.of(&outline.entry, outlines.peek().map(|next| next.entry.message.role))?;
                let entry = if whole && outline.entry.message.kept_document().is_some() {
                    let mut entry = db.with_documents(outline)?;
                    entry.message.text = entry.message.whole_text().to_owned();
                    entry
                } else {
                    outline.entry
                };
                let mut dividers = Vec::new();
                while let Some(checkpoint) =
                    checkpoints.next_if(|next| next.epoch.coverage.cut() == entry.position + 1)
                {
                    let is_in_force = in_force.as_ref().is_some_and(|in_force| in_force.id == checkpoint.id);
                    dividers.push(divider(db, key, checkpoint, is_in_force, false)?);
                }
                let mut undone = Vec::new();
                while let Some(checkpoint) =
                    all_undone.next_if(|next| next.epoch.coverage.cut() == entry.position + 1)
                {
                    undone.push(divider(db, key, checkpoint, false, true)?);
                }
                let siblings = db.siblings(key, entry.id)?;
                let state = in_force.as_ref().map_or(MessageState::Verbatim, |in_force| {
                    in_force.epoch.coverage.state_at(entry.position)
                });
                let spoken = entry.message.is_spoken();
                let recalled = if spoken { db.citations(key, entry.id)? } else { Vec::new() };
                let mut message = entry.message;
                let rest = message.text.split_off(message.text.floor_char_boundary(if whole {
                    usize::MAX
                } else {
                    SHOWN_BYTES
                }));
                page.push(TimelineEntry {
                    id: entry.id,
                    position: entry.position,
                    role: message.role,
                    spoken,
                    text: message.text,
                    more_chars: rest.chars().count() as u32,
                    continued_from: message.continued_from,
                    reasoning: message.reasoning,
                    steps,
                    sources: message.sources,
                    attachments,
                    state: if entry.excluded { MessageState::Excluded } else { state },
                    pinned: db.is_pinned(key, entry.id)?,
                    lost: db.is_lost(entry.id)?,
                    created_at: entry.created_at,
                    model: entry.model,
                    ending: entry.ending,
                    edited: message.edited,
                    branch: branch(entry.id, &siblings),
                    cited_files: cited_files.best(&recalled)?,
                    some_rows_of: match message.reading {
                        // Every row was read.
                        Some(_) => Vec::new(),
                        None => cited_files.with_only_some_rows(&recalled)?,
                    },
                    recalled_chapters: recalled.iter().filter(|it| it.chapter().is_some()).count() as u32,
                    recalled_elsewhere: if recalled.is_empty() { 0 } else { db.chats_cited(key, entry.id)? },
                    recalled,
                    reading: message.reading,
                    dividers,
                    undone,
                });
            }
            Ok(page)
        })
    }

    pub async fn find_date(&self, id: SessionId, at: Timestamp) -> Result<u32> {
        let session = self.storage.session(&id)?;
        Ok(self
            .storage
            .read(|db| db.first_position_from(session.key, at))?
            .unwrap_or(session.length.saturating_sub(1)))
    }
}

fn branch(id: EntryId, all: &[EntryId]) -> Option<Branch> {
    if all.len() < 2 {
        return None;
    }
    let index = all.iter().position(|sibling| *sibling == id)?;
    Some(Branch {
        number: index as u32 + 1,
        count: all.len() as u32,
        previous: index.checked_sub(1).map(|previous| all[previous]),
        next: all.get(index + 1).copied(),
    })
}

fn divider(
    db: &Db,
    session: SessionKey,
    checkpoint: Checkpoint,
    in_force: bool,
    undone: bool,
) -> throughline_store::Result<Divider> {
    let versions = other_versions(db, session, &checkpoint)?;
    let can_be_restored =
        (in_force && !checkpoint.cut_back) || (undone && db.displaced_by(session, &checkpoint)?.is_some());
    let Checkpoint { id, created_at, epoch, edited, cut_back } = checkpoint;
    let cut = epoch.coverage.cut();
    let mut messages = epoch.messages;
    if messages == 0 {
        // A fresh start, or another app's summary: it covers whatever the divider above it did not.
        let above =
            db.checkpoint_in_force(session, cut - 1, 0)?.map_or(0, |above| above.epoch.coverage.cut());
        messages = db.totals(session, above..cut)?.messages;
    }
    Ok(Divider {
        id,
        kind: epoch.kind,
        summary: epoch.shown_summary().to_owned(),
        messages,
        passes: epoch.passes,
        tokens_before: if epoch.tokens_after == 0 { 0 } else { epoch.tokens_before },
        tokens_after: epoch.tokens_after,
        cut_off: epoch.cut_off,
        edited,
        in_force,
        can_be_edited: epoch.can_be_edited(),
        can_be_redone: epoch.can_be_redone() && !cut_back,
        cut_back,
        read_set_aside: epoch.read_set_aside,
        versions,
        can_be_restored,
        created_at,
    })
}

/// Newest first, each wording once.
fn other_versions(
    db: &Db,
    session: SessionKey,
    shown: &Checkpoint,
) -> throughline_store::Result<Vec<SummaryVersion>> {
    let mut others: Vec<SummaryVersion> = Vec::new();
    for (number, version) in db.versions(session, shown)?.into_iter().enumerate().rev() {
        let Version { summary, edit, created_at, .. } = version;
        if summary != shown.epoch.shown_summary() && others.iter().all(|other| other.summary != summary) {
            others.push(SummaryVersion {
                number: number as u32,
                summary,
                edited: edit.is_some(),
                created_at,
            });
        }
    }
    Ok(others)
}
