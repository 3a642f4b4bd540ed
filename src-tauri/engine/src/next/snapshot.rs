//! The first stage of the next request: a chat as one model would be shown it now.

use std::ops::Range;

use throughline_context::recall::Wishes;
use throughline_context::{Checkpoint, Entry, Epoch, Fit, Frame, Live, Overhead, Shortfall};
use throughline_models::Model;
use throughline_store::Session;

use super::chat_models::is_limited;
use super::walls::Viewer;
use crate::api::{BudgetFigures, Cause, Result};

pub struct Snapshot {
    pub session: Session,
    pub checkpoint: Option<Checkpoint>,
    pub live: Live,
    pub model: Model,
    pub frame: Frame,
    /// The positions of last messages that admission left for their own turn to make room for.
    pub waiting: Range<u32>,
    /// Those of the message that it ends in.
    pub wishes: Wishes,
    /// As the settings have it.
    pub across_chats: bool,
    pub compaction_paused: bool,
}

impl Snapshot {
    pub fn viewer(&self) -> Viewer<'_> {
        Viewer::new(&self.session, self.live.coverage().floor(), Some(&self.model), self.across_chats)
    }

    /// The results in view of which only the start is. Recall reaches the rest.
    pub fn shown_in_part(&self) -> impl Iterator<Item = &Entry> {
        self.live.tail.iter().filter(|entry| entry.message.step.as_ref().is_some_and(|step| step.in_part))
    }

    /// False where all that it may draw on is in view.
    pub fn has_more_to_recall(&self) -> bool {
        self.live.coverage().floor() < self.live.cut()
            || self.viewer().may_draw()
            || self.shown_in_part().next().is_some()
    }

    pub fn used(&self) -> u32 {
        self.frame.measure(&self.live).used
    }

    /// Takes the waiting messages out of every figure, and gives how many they are.
    pub fn leave_out_waiting(&mut self) -> u32 {
        let mut count = 0;
        for entry in &mut self.live.tail {
            if self.waiting.contains(&entry.position) && !entry.excluded {
                entry.excluded = true;
                count += 1;
            }
        }
        count
    }

    /// Fails where no compaction or slice could make it fit.
    pub fn fit(&self) -> Result<Fit> {
        self.fit_of(self.used())
    }

    pub fn fit_of(&self, used: u32) -> Result<Fit> {
        let Overhead { instructions, tools, pins, framing } = self.frame.overhead;
        let (window, usable) = (self.frame.budget.window, self.frame.budget.usable);
        let figures = |shortfall, history, can_compact| BudgetFigures {
            window,
            usable,
            instructions,
            tools,
            pins,
            framing,
            history,
            shortfall,
            can_compact,
            limited: is_limited(&self.model),
        };
        match self.frame.fit(used) {
            Ok(fit) => Ok(fit),
            Err(Shortfall::Overhead(by)) => Err(Cause::NoRoom { budget: figures(by, 0, false) }.into()),
            Err(Shortfall::History(by)) => {
                let history = used.saturating_sub(self.frame.budget.overhead);
                Err(Cause::ChatTooLong { budget: figures(by, history, true) }.into())
            }
        }
    }

    pub fn compaction_is_due(&self) -> bool {
        !self.compaction_paused && self.frame.compaction_is_due(self.used())
    }

    /// The slice without which it cannot be sent. The message being answered stays in view.
    pub fn slice_for_turn(&self) -> Result<Option<Epoch>> {
        Ok((self.fit()? == Fit::OverWindow).then(|| self.frame.slice(&self.live, true)))
    }
}
