//! One turn or compaction per chat, across processes.

use std::time::{Duration, Instant};

use throughline_context::SessionId;
use throughline_store::{Hold, Lock};

use super::clock::now;
use super::events::{About, Events};
use super::storage::Storage;
use super::work::{Running, Work, WorkList};
use crate::api::{Cause, Notice, Result};

/// Long enough to outlast a claim that only makes a write or two.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Claims {
    pub storage: Storage,
    pub work: WorkList,
    pub events: Events,
}

/// The right to change a chat's context, with a share of the library. The system takes both back if the process dies.
pub struct Claim {
    pub session: SessionId,
    // Dropped in this order, so that the next claim's activity is announced after this one's end.
    pub running: Running,
    _chat: Lock,
    _share: Lock,
}

impl Claims {
    pub async fn claim(&self, session: &SessionId) -> Result<Claim> {
        let give_up = Instant::now() + PATIENCE;
        loop {
            if let Some(claim) = self.try_claim(session)? {
                return Ok(claim);
            }
            if self.work.is_busy(Some(session)) || Instant::now() >= give_up {
                return Err(Cause::ChatBusy.into());
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub fn try_claim(&self, session: &SessionId) -> Result<Option<Claim>> {
        let share = self.storage.share()?;
        let Some(chat) = self.storage.store().try_lock_chat(session)? else { return Ok(None) };
        let running = self.work.begin(Work::Chat(session.clone()));
        let claim = Claim { session: session.clone(), running, _chat: chat, _share: share };
        self.recover(&claim)?;
        Ok(Some(claim))
    }

    /// Ends whatever a turn left unfinished in the chat.
    pub fn recover(&self, claim: &Claim) -> Result<()> {
        if self.storage.read(|db| db.is_unfinished(db.session(&claim.session)?.key))?
            && let Some(repair) = self.storage.change(|store| store.recover(&claim.session, now()))?
        {
            self.events.notify_and_keep(About::Repair, Notice::Repaired { repair });
        }
        Ok(())
    }

    /// Seals the replies of processes that died. One that cannot be sealed now stays for the next time.
    pub fn recover_unfinished(&self) {
        let Ok(_share) = self.storage.share() else { return };
        for session in self.storage.read(|db| db.unfinished_sessions()).unwrap_or_default() {
            if let Err(failure) = self.try_claim(&session) {
                tracing::warn!(%session, code = ?failure.code, "an unfinished reply was not sealed");
            }
        }
    }

    /// The reply stops before anything is read or written.
    pub async fn stop(&self, session: SessionId) -> Result<()> {
        self.work.cancel(|work| matches!(work, Work::Chat(chat) | Work::Queue(chat) if *chat == session));
        let _share = self.storage.share()?;
        let key = self.storage.session(&session)?.key;
        if self.storage.read(|db| db.is_flowing(Some(key)))? {
            self.storage.write(|db| db.hold_queue(key, Hold::Stop))?;
        }
        Ok(())
    }
}
