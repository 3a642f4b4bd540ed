//! A child that stays between orders. Those who want it queue, and it ends once it is idle.

use std::sync::Arc;
use std::time::Duration;

use throughline_context::LocalCause;
use tokio::sync::{Mutex, MutexGuard};
use tokio::task::AbortHandle;

use crate::child::{Child, Priority};
use crate::shelf::Installed;

#[derive(Clone, Default)]
pub(crate) struct Seat {
    occupant: Arc<Mutex<Option<Occupant>>>,
    pub priority: Priority,
}

/// What a child holds in memory.
pub(crate) struct Load {
    pub model: String,
    pub installed: Installed,
    pub window: u32,
}

struct Occupant {
    child: Child,
    load: Load,
    idle_timer: Option<AbortHandle>,
}

/// The seat, held until this is dropped.
pub(crate) struct Sitting<'a> {
    seat: &'a Seat,
    occupant: MutexGuard<'a, Option<Occupant>>,
}

impl Seat {
    pub fn in_the_background() -> Self {
        Self { priority: Priority::Background, ..Self::default() }
    }

    pub async fn take(&self) -> Sitting<'_> {
        Sitting { seat: self, occupant: self.occupant.lock().await }
    }

    /// Ends the child if it holds this model and is not at work.
    pub async fn release(&self, model: &str) {
        if let Ok(occupant) = self.occupant.try_lock()
            && occupant.as_ref().is_some_and(|occupant| occupant.load.model == model)
        {
            Sitting { seat: self, occupant }.vacate().await;
        }
    }
}

impl Sitting<'_> {
    /// The present child if it can serve `load`, else a new one, started once the old one's memory is free.
    pub async fn child_for(
        &mut self,
        load: Load,
        start: impl FnOnce() -> Result<Child, LocalCause>,
    ) -> Result<&mut Child, LocalCause> {
        let serves = self.occupant.as_mut().is_some_and(|Occupant { child, load: held, .. }| {
            let same_model = held.model == load.model && held.installed == load.installed;
            same_model && held.window >= load.window && child.is_alive()
        });
        if !serves {
            self.vacate().await;
        }
        let mut occupant = match self.occupant.take() {
            Some(occupant) => occupant,
            None => Occupant { child: start()?, load, idle_timer: None },
        };
        if let Some(timer) = occupant.idle_timer.take() {
            timer.abort();
        }
        Ok(&mut self.occupant.insert(occupant).child)
    }

    /// Leaves the child running for `idle`, in case it is wanted again.
    pub fn leave(mut self, idle: Duration) {
        let Some(occupant) = self.occupant.as_mut() else { return };
        let seat = Arc::downgrade(&self.seat.occupant);
        let timer = tokio::spawn(async move {
            tokio::time::sleep(idle).await;
            if let Some(seat) = seat.upgrade() {
                seat.lock().await.take();
            }
        });
        occupant.idle_timer = Some(timer.abort_handle());
    }

    pub async fn vacate(&mut self) {
        if let Some(Occupant { mut child, idle_timer, .. }) = self.occupant.take() {
            if let Some(timer) = idle_timer {
                timer.abort();
            }
            child.end().await;
        }
    }
}
