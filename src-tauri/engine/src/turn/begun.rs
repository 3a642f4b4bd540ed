//! The reply that a turn continues. What the model adds is saved and sealed with it, as a new version.

use throughline_context::recall::Citation;
use throughline_context::{Message, addition};
use throughline_store::{Db, PendingReply, Result, Session};

use crate::next::attempts::reply_to_continue;

#[derive(Clone)]
pub struct Begun {
    pub message: Message,
    pub position: u32,
    citations: Vec<Citation>,
    pinned: bool,
}

impl Begun {
    pub fn read(db: &Db, session: &Session) -> Result<Option<Self>> {
        let Some(reply) = reply_to_continue(db, session)? else { return Ok(None) };
        let citations = db.citations(session.key, reply.id)?;
        let pinned = db.is_pinned(session.key, reply.id)?;
        Ok(Some(Self { message: reply.message, position: reply.position, citations, pinned }))
    }

    pub fn addition(&self, said: &str) -> String {
        addition(&self.message.text, said)
    }

    /// It has no provider data, since no provider signed the whole.
    pub fn joined(&self, mut rest: PendingReply) -> PendingReply {
        rest.message = Message {
            text: self.message.text.clone() + &self.addition(&rest.message.text),
            reasoning: self.message.reasoning.clone() + &rest.message.reasoning,
            provider_data: None,
            ..self.message.clone()
        };
        rest.citations.retain(|citation| !self.citations.contains(citation));
        rest.citations.splice(..0, self.citations.iter().copied());
        rest.pinned = self.pinned;
        rest
    }
}
