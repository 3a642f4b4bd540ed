//! Reading the person's messages for facts, oldest first, with the embedding model alone.

use throughline_context::facts::{Sentence, Statement, Weights, replaced_by, sentences};
use throughline_local_pipe::Embedder;
use throughline_models::ModelsError;
use throughline_store::{Db, SessionKey, Slot, Unread};

use crate::api::Result;
use crate::ground::storage::Storage;

/// About a second's work, which is all that giving way or a kill can cost.
const MESSAGES_AT_ONCE: u32 = 8;

#[derive(Clone)]
pub struct Noting {
    pub storage: Storage,
    pub embedder: Embedder,
}

impl Noting {
    /// False once the branch is read to its end. It holds a share of the library only while it reads or writes.
    pub async fn step(&self, session: SessionKey) -> Result<bool> {
        let share = self.storage.share()?;
        let unread = self.storage.read(|db| db.unread_for_facts(session, MESSAGES_AT_ONCE))?;
        drop(share);
        let Some((messages, reach)) = unread else { return Ok(false) };
        let mut read = Vec::new();
        for message in messages {
            let sentences = sentences(&message.text);
            let texts = sentences.iter().map(|it| message.text[it.bytes.clone()].to_owned()).collect();
            let vectors =
                self.embedder.embed(texts).await.map_err(|cause| ModelsError::LocalModel { cause })?;
            read.push((message, sentences, vectors));
        }
        let _share = self.storage.share()?;
        self.storage.write(|db| {
            // It may have been deleted meanwhile.
            if db.chats_unread_for_facts(Some(session))?.is_empty() {
                return Ok(false);
            }
            for (message, sentences, vectors) in &read {
                if db.id_at(session, message.position)? != Some(message.entry) {
                    // Another branch has become the active one, and is read instead.
                    return Ok(true);
                }
                keep(db, session, message, sentences, vectors)?;
            }
            if let Some(chat) = db.session_at(session)? {
                for (parent, heir) in db.descendants(&chat)? {
                    if !parent.walls.private || heir.walls.private {
                        db.carry_facts(&parent, heir.key, false)?;
                    }
                }
            }
            db.fill_slot(session, Slot::ReadForFacts, &reach).map(|()| true)
        })
    }
}

fn keep(
    db: &Db,
    session: SessionKey,
    message: &Unread,
    sentences: &[Sentence],
    vectors: &[Vec<i8>],
) -> throughline_store::Result<()> {
    let weights = Weights::fitted();
    let found = weights.facts_in(&message.text, sentences, vectors);
    if found.is_empty() {
        return Ok(());
    }
    let known = db.known_facts(session, message.position)?;
    for found in found {
        let text = &message.text[found.bytes.clone()];
        let statement = Statement {
            entry: Some(message.entry),
            position: message.position,
            start: found.bytes.start as u32,
            kind: found.kind,
            sure: found.sure,
            text: text.to_owned(),
            wording: None,
            replaces: replaced_by(weights, text, &found, &known),
            said_at: message.said_at,
        };
        db.add_statement(session, &statement, &found.vector)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_fitted_to_this_embedding_model() {
        assert_eq!(
            (Weights::fitted().model.as_str(), Weights::fitted().centre.len()),
            (Embedder::MODEL, Embedder::WIDTH)
        );
    }
}
