//! The list of facts, as the person sees and corrects it.

use throughline_context::facts::{Fact, LONGEST_LINE, Placement, Statement};
use throughline_context::recall::{Citation, Passage, Wishes};
use throughline_context::{FactId, SessionId};

use super::admission::Admissions;
use crate::api::{Cause, FactList, FactOrigin, FactView, FormerFact, Result};
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::next::branch::coverage_of;
use crate::next::planner::Planner;

pub struct Facts {
    pub storage: Storage,
    pub planner: Planner,
    pub admissions: Admissions,
}

impl Facts {
    pub async fn list_facts(&self, id: SessionId) -> Result<FactList> {
        let (session, mut facts, unread_messages, has_more) = self.storage.read(|db| {
            let session = db.session(&id)?;
            let (key, positions) = (session.key, coverage_of(db, &session)?.floor()..session.length);
            let unread = db.totals(key, db.first_unread_for_facts(key)?..session.length)?.messages;
            Ok((session, db.facts(key, positions.clone())?, unread, db.has_more_facts(key, positions)?))
        })?;
        let mut placements = Vec::new();
        // Whatever is wrong with the model or the settings, the list can still be read.
        if let Ok(snapshot) = self.planner.with_draft(&session, None, Wishes::default()) {
            placements = snapshot.frame.placements(&snapshot.live);
            facts = snapshot.live.facts;
        }
        let facts = facts.iter().enumerate().map(|(index, fact)| view(fact, placements.get(index).copied()));
        let can_find = self.planner.meaning.embedder.is_installed();
        Ok(FactList { facts: facts.collect(), can_find, unread_messages, has_more })
    }

    pub async fn write_fact(&self, id: SessionId, fact: Option<FactId>, text: String) -> Result<()> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return Err(Cause::EmptyNote.into());
        }
        if text.chars().count() > LONGEST_LINE {
            return Err(Cause::FactTooLong { most: LONGEST_LINE as u32 }.into());
        }
        self.change(&id, fact, &text).await
    }

    pub async fn remove_fact(&self, id: SessionId, fact: FactId) -> Result<()> {
        self.change(&id, Some(fact), "").await
    }

    async fn change(&self, id: &SessionId, fact: Option<FactId>, wording: &str) -> Result<()> {
        let exists = self.storage.write(|db| {
            let session = db.session(id)?;
            if let Some(fact) = fact {
                return db.reword_fact(session.key, fact, wording);
            }
            let floor = coverage_of(db, &session)?.floor();
            let listed = db.facts(session.key, floor..session.length)?;
            if !listed.iter().any(|fact| fact.statement.wording.as_deref() == Some(wording)) {
                db.add_fact(session.key, floor, wording, now())?;
            }
            Ok(true)
        })?;
        if !exists {
            return Err(Cause::NoSuchFact.into());
        }
        self.admissions.admit_if_open(Some(id)).await;
        Ok(())
    }
}

pub fn citation(Statement { entry, start, text, .. }: &Statement) -> Option<Citation> {
    let passage = Passage { source: 0, start: *start, end: start + text.len() as u32 };
    Some(Citation { entry: (*entry)?, passage: Some(passage) })
}

fn view(fact: &Fact, placement: Option<Placement>) -> FactView {
    let statement = &fact.statement;
    let origin = match (statement.entry, &statement.wording) {
        _ if statement.is_added() => FactOrigin::Added,
        (_, Some(_)) => FactOrigin::Edited,
        (Some(_), None) => FactOrigin::Said,
        (None, None) => FactOrigin::Carried,
    };
    let former =
        |it: &Statement| FormerFact { text: it.text.clone(), said_at: it.said_at, citation: citation(it) };
    FactView {
        id: fact.id,
        kind: statement.kind,
        text: statement.in_force().to_owned(),
        said_at: statement.said_at,
        citation: citation(statement),
        origin,
        was: fact.was().map(str::to_owned),
        history: fact.history.iter().rev().map(former).collect(),
        placement,
    }
}
