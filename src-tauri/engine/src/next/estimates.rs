//! The steps, minutes and cost of a fold that the person is asked about first.

use std::ops::Range;

use throughline_context::{
    CheckpointKind, Coverage, FoldProgress, FoldSize, FoldTask, MessageState, Summarizer, Tally,
};
use throughline_models::Model;
use throughline_store::{Session, Slot};

use super::chat_models::ChatModels;
use super::snapshot::Snapshot;
use crate::api::{FoldEstimate, Result};
use crate::ground::costs;
use crate::ground::storage::Storage;

/// The slots in which these folds keep their progress.
pub const HEAD_FOLD: &str = "head";
pub const SET_ASIDE_FOLD: &str = "set aside";

pub fn summarizer_of(model: &Model, pass_max_chars: u32, chunk_max_chars: Option<usize>) -> Summarizer {
    Summarizer {
        window: model.largest_request(),
        own_output_limit: model.own_output_limit,
        reasons: model.view.reasons,
        thinks_long: model.thinks_long,
        vision: model.view.vision,
        most_images: model.pictures.count,
        calibration: model.calibration.clone(),
        pass_max_chars,
        chunk_max_chars,
    }
}

#[derive(Clone)]
pub struct Estimates {
    pub storage: Storage,
    pub models: ChatModels,
}

impl Estimates {
    /// For a snapshot that ends in a draft. Present where that, or a message that waits, is larger than the room.
    pub fn of_reading_in_parts(&self, snapshot: &Snapshot) -> Result<Option<FoldEstimate>> {
        let Snapshot { session, frame, live, model, waiting, .. } = snapshot;
        if !snapshot.compaction_is_due() {
            return Ok(None);
        }
        let Some(plan) = frame.plan(live, CheckpointKind::Auto) else { return Ok(None) };
        let mut waiting = live.tail.iter().filter(|entry| waiting.contains(&entry.position));
        if plan.question.is_none() && waiting.all(|entry| frame.entry_tokens(entry) <= frame.budget.room) {
            return Ok(None);
        }
        let tail = live.tail.iter().map(|entry| u64::from(frame.entry_tokens(entry))).sum();
        let stored = std::iter::once(live.cut()..session.length);
        self.of_fold(session, model, tail, HEAD_FOLD, stored).map(Some)
    }

    /// What is left of a fold of `ranges`. `tokens` are the chat's own model's, for all of it.
    fn of_fold(
        &self,
        session: &Session,
        model: &Model,
        tokens: u64,
        slot: &str,
        ranges: impl Iterator<Item = Range<u32>>,
    ) -> Result<FoldEstimate> {
        let frame = self.storage.read(|db| self.models.frame(db, session, model, Vec::new()))?;
        let summarizer = self.models.summarizer(session, model)?;
        let task =
            FoldTask { summary_tokens: frame.budget.summary, takes_notes: true, ..FoldTask::default() };
        let limits = summarizer_of(&summarizer, frame.setting.policy.pass_max_chars, None);
        // Progress that cannot be read spares nothing.
        let spared = self.tokens_spared(session, slot, ranges, &limits).unwrap_or(0);
        Ok(costs::of_fold(
            FoldSize::estimate(tokens.saturating_sub(spared).max(1), task, limits),
            &summarizer,
        ))
    }

    fn tokens_spared(
        &self,
        session: &Session,
        slot: &str,
        ranges: impl Iterator<Item = Range<u32>>,
        summarizer: &Summarizer,
    ) -> Result<u64> {
        self.storage.read(|db| {
            let Some(saved) = db.slot::<FoldProgress>(session.key, Slot::Fold(slot))? else { return Ok(0) };
            let mut task = FoldTask::default();
            if let Some(in_force) = db.checkpoint_in_force(session.key, session.length, 0)? {
                task.older_before = in_force.epoch.coverage.newest_summarized_start();
                task.previous_summary = in_force.epoch.summary;
            }
            let mut entries = Vec::new();
            for range in ranges {
                entries.extend(db.included_ids(session.key, range)?);
            }
            Ok(saved.tokens_spared(&task, summarizer, &entries))
        })
    }

    /// How many messages are set aside, and what summarizing them would take. None of them is read.
    pub fn of_set_aside(
        &self,
        session: &Session,
        model: &Model,
        coverage: &Coverage,
    ) -> Result<(u32, Option<FoldEstimate>)> {
        let (mut messages, mut tokens) = (0, 0);
        for range in coverage.ranges(MessageState::SetAside) {
            let totals = self.storage.read(|db| db.totals(session.key, range))?;
            let tally = Tally {
                messages: totals.messages,
                ..Tally::plain(totals.tokens.try_into().unwrap_or(u32::MAX))
            };
            messages += totals.messages;
            tokens += u64::from(model.calibration.count(tally));
        }
        Ok((
            messages,
            self.of_fold(session, model, tokens, SET_ASIDE_FOLD, coverage.ranges(MessageState::SetAside))
                .ok(),
        ))
    }
}
