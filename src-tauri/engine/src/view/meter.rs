//! The next request before it is sent: how full it is, and exactly what is in it.

use throughline_context::recall::Wishes;
use throughline_context::{EntryId, MessageState, SessionId};

use super::citations::describe_all;
use crate::api::{Cause, Memory, MemoryPart, MemoryPartKind, Preview, ReadingEstimate, Recalled, Result};
use crate::ground::pictures::Pictures;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::drafts::{draft_message, unseen_pages};
use crate::next::estimates::Estimates;
use crate::next::links::unread_links;
use crate::next::planner::Planner;
use crate::next::reading::{self, question_above};
use crate::next::request::NextRequest;
use crate::next::snapshot::Snapshot;
use crate::next::wanted::wanted_in;

/// What a message is taken to cost in a chat that has none yet.
const USUAL_MESSAGE_TOKENS: u32 = 150;

pub struct Meter {
    pub storage: Storage,
    pub planner: Planner,
    pub estimates: Estimates,
    pub pictures: Pictures,
    pub work: WorkList,
}

impl Meter {
    /// True if there is a draft.
    fn with_draft(
        &self,
        id: &SessionId,
        text: String,
        attachments: &[String],
        wishes: Wishes,
    ) -> Result<(Snapshot, bool)> {
        let session = self.storage.session(id)?;
        let draft = draft_message(&self.storage, &session, text, attachments)?;
        let has_draft = draft.is_some();
        Ok((self.planner.with_draft(&session, draft, wishes)?, has_draft))
    }

    /// Only a draft is worth asking about: merely looking at a chat contacts nobody.
    async fn used_tokens(&self, snapshot: &Snapshot, has_draft: bool) -> u32 {
        let Snapshot { frame, live, model, .. } = snapshot;
        let measure = frame.measure(live);
        if has_draft
            && measure.tally.fixed == 0
            && !frame.budget.overflows(measure.used)
            && self.planner.models.counts_privately(model)
        {
            return model.count(&frame.assemble(live, "").prompt).await.unwrap_or(measure.used);
        }
        measure.used
    }

    fn request_with_citations(&self, snapshot: Snapshot) -> Result<(NextRequest, Vec<Recalled>)> {
        // As the turn would.
        self.planner.catch_up_index(&snapshot, self.work.closing())?;
        let request = self.planner.request(snapshot, None)?;
        let recalled = self
            .storage
            .read(|db| describe_all(db, &request.snapshot.session, &request.recalled.citations))?;
        Ok((request, recalled))
    }

    pub async fn recall_for_draft(
        &self,
        id: SessionId,
        text: String,
        attachments: Vec<String>,
        wishes: Wishes,
    ) -> Result<Vec<Recalled>> {
        let (snapshot, _) = self.with_draft(&id, text, &attachments, wishes)?;
        Ok(self.request_with_citations(snapshot)?.1)
    }

    pub async fn preview(
        &self,
        id: SessionId,
        text: String,
        attachments: Vec<String>,
        wishes: Wishes,
    ) -> Result<Preview> {
        let (snapshot, has_draft) = self.with_draft(&id, text, &attachments, wishes)?;
        let compaction_due = snapshot.compaction_is_due();
        let (request, recalled) = self.request_with_citations(snapshot)?;
        let mut assembled = request.assemble();
        if !has_draft && !request.snapshot.live.awaits_reply() {
            assembled.remove_stand_in();
        }
        let parts = assembled.parts(&request.snapshot.frame.setting.instructions);
        let (model, mut prompt) = (&request.snapshot.model, assembled.prompt);
        self.pictures.load(&mut prompt, model);
        prompt.tokens = request.sent_tokens();
        let used_tokens = self.used_tokens(&request.snapshot, has_draft).await;
        let sent_tokens = used_tokens + request.recalled_tokens();
        Ok(Preview {
            used_tokens,
            sent_tokens,
            request: model.request_body(&prompt),
            parts,
            recalled,
            compaction_due,
        })
    }

    pub async fn estimate_reading(&self, id: SessionId, reply: EntryId) -> Result<ReadingEstimate> {
        let session = self.storage.session(&id)?;
        let asked = self
            .storage
            .read(|db| question_above(db, &session, db.outline(session.key, reply)?.entry.position))?;
        let asked = asked.ok_or(Cause::NothingToAnswer)?;
        let model = self.planner.models.own(&session)?;
        let mut snapshot = self.planner.judge(&id, model, Some(asked.position))?.snapshot;
        snapshot.live.tail.push(asked);
        reading::estimate(&self.storage, &snapshot)
    }

    pub async fn measure_draft(
        &self,
        id: SessionId,
        text: String,
        attachments: Vec<String>,
        wishes: Wishes,
    ) -> Result<Memory> {
        let (mut snapshot, has_draft) = self.with_draft(&id, text, &attachments, wishes)?;
        let reading_in_parts =
            if has_draft { self.estimates.of_reading_in_parts(&snapshot).unwrap_or_default() } else { None };
        let reads_all = has_draft && snapshot.wishes.read_all;
        let reading_all = reads_all.then(|| reading::estimate(&self.storage, &snapshot)).transpose()?;
        let waiting_messages = snapshot.leave_out_waiting();
        let Snapshot { session, frame, live, model, .. } = &snapshot;
        let budget = &frame.budget;
        let measure = frame.measure(live);
        let used = self.used_tokens(&snapshot, has_draft).await;
        let draft = if has_draft { live.tail.last() } else { None };
        let percent = |tokens: u32| 100.0 * f64::from(tokens) / f64::from(budget.usable.max(1));

        let mut left = used;
        let mut part = |kind, tokens: u32| {
            let tokens = tokens.min(left);
            left -= tokens;
            MemoryPart { kind, tokens, percent: percent(tokens) }
        };
        let instructions =
            part(MemoryPartKind::Instructions, budget.overhead.saturating_sub(frame.overhead.tools));
        let tools = part(MemoryPartKind::Tools, frame.overhead.tools);
        let facts = part(MemoryPartKind::Facts, measure.facts);
        let summary = part(MemoryPartKind::Summary, measure.summary);
        let earlier = part(MemoryPartKind::Earlier, measure.earlier);
        let drafted = part(MemoryPartKind::Draft, draft.map_or(0, |draft| frame.entry_tokens(draft)));
        let recent = part(MemoryPartKind::Recent, u32::MAX);

        let messages = live.tail.len() as u32 - u32::from(has_draft);
        let usual = if messages < 4 { USUAL_MESSAGE_TOKENS } else { (recent.tokens / messages).max(1) };
        let coverage = live.coverage();
        let mut summarizing_set_aside = None;
        if coverage.ranges(MessageState::SetAside).next().is_some() {
            summarizing_set_aside = self.estimates.of_set_aside(session, model, &coverage)?.1;
        }
        let has_images =
            draft.is_some_and(|it| it.message.attachments.iter().any(|file| file.image_tokens() > 0));
        let mut memory = Memory {
            used_tokens: used,
            usable_tokens: budget.usable,
            trigger_tokens: budget.trigger,
            percent: percent(used).round() as u32,
            trigger_percent: percent(budget.trigger).round() as u32,
            over_trigger: used > budget.trigger,
            compaction_enabled: frame.setting.policy.enabled,
            compaction_paused: snapshot.compaction_paused,
            parts: vec![instructions, tools, facts, summary, earlier, recent, drafted],
            messages_left: budget.trigger.saturating_sub(used) / usual,
            images_crowded_out: model.view.vision
                && has_images
                && reading_in_parts.is_some()
                && waiting_messages == 0,
            reading_in_parts,
            reading_all,
            waiting_messages,
            unread_links: draft
                .iter()
                .flat_map(|draft| unread_links(&draft.message))
                .map(String::from)
                .collect(),
            tools_to_find: if model.view.tools {
                self.storage.read(|db| self.planner.models.toolbox(db, session))?.to_find(model)
            } else {
                None
            },
            summarizing_set_aside,
            summary: live.epoch.as_ref().map_or("", |epoch| epoch.shown_summary()).to_owned(),
            recalled_tokens: 0,
            wanted: Vec::new(),
            next_cost: None,
            suggested_memory_limit: None,
            pages_unseen: draft
                .map_or_else(Vec::new, |draft| unseen_pages(&draft.message, frame.setting.sight())),
            images_unseen: !model.view.vision && has_images,
        };
        // What cannot be sent has no price, but the meter still shows by how much it is over.
        if snapshot.fit().is_ok() {
            let request = self.planner.request(snapshot, None)?;
            memory.recalled_tokens = request.recalled_tokens();
            memory.wanted = self.storage.read(|db| wanted_in(db, &request))?;
            memory.next_cost = request.cost();
            memory.suggested_memory_limit = request.memory_limit_to_offer();
        }
        Ok(memory)
    }
}
