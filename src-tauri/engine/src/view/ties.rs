//! How a chat stands to the others, as the person is shown it.

use throughline_context::{Answered, SessionId};
use throughline_store::{Db, Session};

use crate::api::{ChatLink, ReachView, Result, TiesView};
use crate::ground::storage::Storage;
use crate::next::chat_models::ChatModels;
use crate::next::walls::{Tie, Wall};

/// Of the chats that are kept on this computer.
const MOST_NAMED: usize = 50;

pub struct Reaches {
    pub storage: Storage,
    pub models: ChatModels,
}

impl Reaches {
    pub async fn describe_reach(&self, id: SessionId) -> Result<ReachView> {
        self.storage.read(|db| {
            let session = db.session(&id)?;
            let model = self.models.own(&session).ok();
            let reach =
                self.models.viewer(&session, db.floor(&session)?, model.as_ref()).reach(db, Tie::Library)?;
            let count = |wanted| reach.chats.iter().filter(|(tie, _)| *tie == wanted).count() as u32;
            let behind = |wanted| reach.walled_off.iter().filter(move |(wall, _)| *wall == wanted);
            let mut kept_here = Vec::new();
            for (_, key) in behind(Wall::OnlyHere).take(MOST_NAMED) {
                kept_here.extend(db.session_at(*key)?.map(link_to));
            }
            Ok(ReachView {
                parents: count(Tie::Parent),
                project_chats: count(Tie::Project),
                project_files: count(Tie::ProjectFile),
                other_chats: count(Tie::Library),
                private: behind(Wall::Private).count() as u32,
                only_here: behind(Wall::OnlyHere).count() as u32,
                kept_here,
            })
        })
    }
}

pub fn link_to(Session { id, title, kind, shelf, walls, .. }: Session) -> ChatLink {
    ChatLink { id, title, kind, shelf, walls }
}

pub fn ties_of(db: &Db, session: &Session, models: &ChatModels) -> throughline_store::Result<TiesView> {
    let viewer = models.viewer(session, db.floor(session)?, None);
    let parent = db.parent_of(session)?.map(link_to);
    Ok(TiesView {
        walls: session.walls,
        project: db.project_of(session)?.map(link_to),
        parent_is_gone: session.continues.is_some() && parent.is_none(),
        parent,
        continuations: db.continuations(session)?.into_iter().map(link_to).collect(),
        across_chats: viewer.draws_on_all(),
        may_draw: viewer.may_draw(),
        had_fresh_start: viewer.floor > 0,
        only_here: session.answered == Some(Answered::OnlyHere),
    })
}
