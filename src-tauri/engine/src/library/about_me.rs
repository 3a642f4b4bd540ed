//! "About me": adding a line, and offering lines from what the person has said.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use throughline_context::facts::{Fact, FactKind};
use throughline_context::recall::{folded, words};
use throughline_context::{FactId, SessionId};
use throughline_local_pipe::Embedder;
use throughline_models::Models;
use throughline_store::Db;

use crate::api::{Cause, Result, Suggestion, Suggestions};
use crate::ground::clock::now;
use crate::ground::locked::locked;
use crate::ground::storage::Storage;
use crate::memory::facts::citation;

/// Every request holds it, also in the smallest window.
const MOST_CHARS: usize = 4_000;
const MOST_SUGGESTED: usize = 20;
/// The newest that have any facts.
const MOST_CHATS: u32 = 1_000;

pub struct AboutMe {
    pub storage: Storage,
    pub models: Models,
    pub embedder: Embedder,
    /// Two lines that are added at once must both stay.
    pub adding: Mutex<()>,
}

impl AboutMe {
    pub async fn remember(&self, text: String) -> Result<()> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.is_empty() {
            return Err(Cause::EmptyNote.into());
        }
        let _adding = locked(&self.adding);
        let known = self.models.settings().about_me.clone();
        if known.lines().any(|known| likeness_key(known) == likeness_key(&line)) {
            return Ok(());
        }
        let longer = format!("{}\n{line}", known.trim_end());
        if longer.chars().count() > MOST_CHARS {
            return Err(Cause::AboutMeTooLong { most: MOST_CHARS as u32 }.into());
        }
        Ok(self.models.change_setting(&["about_me".to_owned()], longer.trim_start().into())?)
    }

    pub async fn suggest_about_me(&self) -> Result<Suggestions> {
        let about_me = self.models.settings().about_me.clone();
        self.storage.read(|db| {
            let judged = db.facts_judged()?;
            let known = about_me.lines().chain(judged.iter().map(String::as_str)).map(likeness_key).collect();
            Ok(Suggestions {
                lines: suggestions(db, &known)?,
                can_find: self.embedder.is_installed(),
                unread_chats: db.chats_unread_for_facts(None)?.len() as u32,
            })
        })
    }

    pub async fn dismiss_suggestion(&self, session: SessionId, fact: FactId) -> Result<()> {
        self.storage.write(|db| db.judge_fact(db.session(&session)?.key, fact, now()))
    }
}

/// The same for lines that differ only in case, accents or punctuation.
fn likeness_key(line: &str) -> String {
    words(line).map(|(_, word)| folded(word)).collect::<Vec<_>>().join(" ")
}

/// They are worked out when they are asked for, so none outlasts its chat. What was said in most chats comes first.
fn suggestions(db: &Db, known: &HashSet<String>) -> throughline_store::Result<Vec<Suggestion>> {
    let mut by_words: HashMap<String, (HashSet<SessionId>, FactKind, Suggestion)> = HashMap::new();
    for key in db.chats_with_facts(MOST_CHATS)? {
        let Some(session) = db.session_at(key)? else { continue };
        if session.walls.private || db.project_of(&session)?.is_some_and(|project| project.walls.private) {
            continue;
        }
        for Fact { id, statement, .. } in db.facts(key, db.floor(&session)?..session.length)? {
            let (words, citation) = (likeness_key(statement.in_force()), citation(&statement));
            let Some(citation) = citation.filter(|_| statement.sure && !known.contains(&words)) else {
                continue;
            };
            let suggestion = Suggestion {
                session: session.id.clone(),
                title: session.title.clone(),
                fact: id,
                text: statement.in_force().to_owned(),
                said_at: statement.said_at,
                citation,
            };
            by_words
                .entry(words)
                .or_insert((HashSet::new(), statement.kind, suggestion))
                .0
                .insert(session.id.clone());
        }
    }
    let mut all: Vec<_> = by_words.into_values().collect();
    all.sort_by_key(|(chats, kind, suggestion)| {
        // An instruction is most often meant for its own chat.
        let rank =
            [FactKind::Instruction, FactKind::Detail, FactKind::Preference].iter().position(|it| it == kind);
        Reverse((chats.len(), rank, suggestion.said_at, suggestion.fact))
    });
    Ok(all.into_iter().take(MOST_SUGGESTED).map(|(.., suggestion)| suggestion).collect())
}
