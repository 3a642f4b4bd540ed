//! Search across all chats, or within one.

use throughline_context::SessionId;
use throughline_local_pipe::Embedder;
use throughline_store::{Found, Hits};

use crate::api::{Result, SearchHit, SnippetPiece, Spot};
use crate::ground::meaning::Meaning;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;

pub struct Searches {
    pub storage: Storage,
    pub meaning: Meaning,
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
        Ok(found.into_iter().map(|found| hit(found, more_follow)).collect())
    }

    pub async fn search_by_meaning(
        &self,
        query: String,
        session: Option<SessionId>,
    ) -> Result<Vec<SearchHit>> {
        let Some(question) = self.meaning.try_question(&query)? else { return Ok(Vec::new()) };
        // Only now, so that no restore waits for the model.
        let _share = self.storage.share()?;
        let within = session.map(|id| self.storage.session(&id)).transpose()?.map(|session| session.key);
        let found = self.storage.read(|db| db.search_by_meaning(within, Embedder::MODEL, &question))?;
        Ok(found.into_iter().map(|found| hit(found, false)).collect())
    }
}

fn hit(found: Found, more_follow: bool) -> SearchHit {
    let Found { session, file_of, title, entry, snippet, passage, document, in_document, on_other_branch } =
        found;
    SearchHit {
        session,
        file_of,
        title,
        entry: entry.id,
        role: entry.message.role,
        created_at: entry.created_at,
        snippet: snippet.into_iter().map(|(text, matched)| SnippetPiece { text, matched }).collect(),
        passage,
        document,
        spot: in_document.map(|it| Spot::Passage { start: it.start, end: it.end }),
        on_other_branch,
        more_follow,
    }
}
