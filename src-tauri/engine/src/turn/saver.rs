//! Saves a streaming reply on a thread of its own, so that neither the stream nor Stop waits for the disk.

use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use throughline_store::{PendingReply, SessionKey, Slot};

use crate::api::{Cause, Result};
use crate::ground::storage::Storage;

/// Dropping it waits for the save in hand, so that none lands after the reply is sealed.
pub struct Saver {
    replies: Option<Sender<PendingReply>>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Saver {
    pub fn start(storage: Storage, session: SessionKey) -> Self {
        let (replies, arrivals) = channel();
        let thread = std::thread::spawn(move || {
            while let Ok(reply) = arrivals.recv() {
                let newest: PendingReply = arrivals.try_iter().last().unwrap_or(reply);
                storage.write(|db| db.fill_slot(session, Slot::Reply, &newest))?;
            }
            Ok(())
        });
        Self { replies: Some(replies), thread: Some(thread) }
    }

    /// Fails if an earlier save did.
    pub fn save(&mut self, reply: PendingReply) -> Result<()> {
        let is_taken = self.replies.as_ref().is_some_and(|replies| replies.send(reply).is_ok());
        if is_taken { Ok(()) } else { self.finish() }
    }

    fn finish(&mut self) -> Result<()> {
        self.replies = None;
        self.thread.take().map_or(Ok(()), |thread| thread.join().unwrap_or_else(|_| Err(Cause::Fault.into())))
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        // Sealing the reply meets whatever a last save met.
        drop(self.finish());
    }
}
