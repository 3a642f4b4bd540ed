//! Search across all chats, or within one.

use throughline_context::SessionId;
use throughline_store::{Found, Hits};

use crate::api::{Result, SearchHit, SnippetPiece};
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;

pub struct Searches {
    pub storage: Storage,
    pub work: WorkList,
}

impl Searches {
    pub async fn search(
        &self,
        query: String,
        session: Option<SessionId>,
        page: u32,
    ) -> Result<Vec<SearchHit>> {
        let within = session.map(|id| self.storage.session(&id)).transpose()?.map(|session| session.key);
        // It would rather wait than miss a chat.
        self.storage.catch_up_index(within, self.work.closing())?;
        let Hits { found, more_follow } = self.storage.read(|db| db.search(&query, within, page))?;
        let hit = |Found { session, title, entry, snippet, passage, document, on_other_branch }| SearchHit {
            session,
            title,
            entry: entry.id,
            role: entry.message.role,
            created_at: entry.created_at,
            snippet: snippet.into_iter().map(|(text, matched)| SnippetPiece { text, matched }).collect(),
            passage,
            document,
            on_other_branch,
            more_follow,
        };
        Ok(found.into_iter().map(hit).collect())
    }
}
