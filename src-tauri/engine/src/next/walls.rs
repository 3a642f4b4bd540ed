//! Which other chats a chat may draw on. Nothing else decides that.

use std::collections::HashSet;

use throughline_context::facts::Fact;
use throughline_context::{Answered, ChatKind, SessionId};
use throughline_models::Model;
use throughline_store::{Among, Db, Neighbour, Result, Session, SessionKey};

/// From the farthest to the nearest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Library,
    Project,
    ProjectFile,
    Parent,
    Own,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Private,
    /// Its turns have all stayed on this computer, and this request would not.
    OnlyHere,
}

/// A chat, for one request.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    session: &'a Session,
    /// The first position after its newest fresh start.
    pub floor: u32,
    /// The request goes to another computer.
    leaves: bool,
    /// As the settings have it.
    across_chats: bool,
}

#[derive(Default)]
pub struct Reach {
    /// From the farthest to the nearest, and the older first.
    pub chats: Vec<(Tie, Neighbour)>,
    /// Those that it would draw on, but for a wall.
    pub walled_off: Vec<(Wall, SessionKey)>,
}

impl<'a> Viewer<'a> {
    /// A model that is not known is taken to be elsewhere.
    pub fn new(session: &'a Session, floor: u32, model: Option<&Model>, across_chats: bool) -> Self {
        let leaves = !model.is_some_and(|model| model.view.provider.on_this_computer);
        Self { session, floor, leaves, across_chats }
    }

    fn looks_out(&self) -> bool {
        self.session.kind == ChatKind::Chat && (self.floor == 0 || self.session.walls.past_fresh_start)
    }

    pub fn draws_on_all(&self) -> bool {
        self.session.walls.across_chats.unwrap_or(self.across_chats)
    }

    /// False where `reach` is sure to be empty.
    pub fn may_draw(&self) -> bool {
        self.looks_out()
            && (self.session.continues.is_some() || self.session.project.is_some() || self.draws_on_all())
    }

    pub fn reach(&self, db: &Db, farthest: Tie) -> Result<Reach> {
        let mut reach = Reach::default();
        if farthest == Tie::Own || !self.may_draw() {
            return Ok(reach);
        }
        let projects = db.sessions_of_kind(ChatKind::Project)?.into_iter();
        let private: HashSet<SessionId> = projects.filter(|it| it.walls.private).map(|it| it.id).collect();
        let mut seen = HashSet::from([self.session.key]);
        let mut admit = |tie, other: Neighbour| {
            if other.kind == ChatKind::Temporary || !seen.insert(other.key) {
                return false;
            }
            let wall = self.wall_before(tie, &other, &private);
            match wall {
                Some(wall) => reach.walled_off.push((wall, other.key)),
                None => reach.chats.push((tie, other)),
            }
            wall.is_none()
        };

        let mut heir = self.session.clone();
        while let Some(parent) = db.parent_of(&heir)?
            && let Some(neighbour) = db.neighbours(Among::Chat(parent.key))?.pop()
            && admit(Tie::Parent, neighbour)
            && (Viewer { session: &parent, floor: db.floor(&parent)?, ..*self }).looks_out()
        {
            heir = parent;
        }
        let mut others = match &self.session.project {
            _ if farthest == Tie::Library && self.draws_on_all() => db.neighbours(Among::All)?,
            Some(project) if farthest <= Tie::Project => db.neighbours(Among::Project(project))?,
            _ => Vec::new(),
        };
        others.sort_unstable_by_key(|other| std::cmp::Reverse((other.updated_at, other.key)));
        for other in others {
            let tie = match other.kind {
                _ if other.project.is_none() || other.project != self.session.project => Tie::Library,
                ChatKind::File => Tie::ProjectFile,
                _ => Tie::Project,
            };
            admit(tie, other);
        }
        reach.chats.reverse();
        reach.chats.sort_by_key(|(tie, _)| *tie);
        Ok(reach)
    }

    fn wall_before(
        &self,
        tie: Tie,
        other: &Neighbour,
        private_projects: &HashSet<SessionId>,
    ) -> Option<Wall> {
        let in_private_project = other.project.as_ref().is_some_and(|it| private_projects.contains(it));
        // A private chat that is continued stays one private conversation.
        let goes_on_privately = tie == Tie::Parent && self.session.walls.private;
        if (other.walls.private && !goes_on_privately)
            || (in_private_project && other.project != self.session.project)
        {
            return Some(Wall::Private);
        }
        let stays_here = other.answered == Some(Answered::OnlyHere) && !other.walls.may_leave;
        (self.leaves && stays_here).then_some(Wall::OnlyHere)
    }

    /// Of its first `length` entries. A fact that was carried over holds as long as it does where it came from.
    pub fn facts(&self, db: &Db, length: u32) -> Result<Vec<Fact>> {
        let mut line = Vec::new();
        for (_, parent) in self.reach(db, Tie::Parent)?.chats {
            if let Some(parent) = db.session_at(parent.key)? {
                line.push((db.floor(&parent)?..parent.length, parent));
            }
        }
        line.push((self.floor..length, self.session.clone()));
        // A chat that was imported without its parent keeps what it brought.
        let mut above: Option<Vec<Fact>> = db.parent_of(&line[0].1)?.map(|_| Vec::new());
        for (positions, chat) in line {
            let held: Option<HashSet<_>> = above.as_ref().map(|facts| {
                facts.iter().map(|fact| (&fact.statement.text, fact.statement.said_at)).collect()
            });
            above = Some(db.facts_where(chat.key, positions, |said| {
                !said.is_carried()
                    || held.as_ref().is_none_or(|held| held.contains(&(&said.text, said.said_at)))
            })?);
        }
        Ok(above.unwrap_or_default())
    }
}
