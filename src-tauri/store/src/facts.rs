//! The person's statements: how far a chat has been read for them, keeping them, and the person's corrections.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use rusqlite::{Row, params};
use throughline_context::facts::{Fact, FactKind, Known, Statement};
use throughline_context::{ChatRecord, EntryId, FactId, Role, Timestamp};

use crate::columns::Name;
use crate::entries::Node;
use crate::vectors::{IS_KEPT, bytes_of, vector_from};
use crate::{Db, Result, SessionKey, Slot};

/// Of each kind, surest and newest first. Every request reads them, however long the chat is.
const MOST_FACTS_OF_A_KIND: u32 = 300;

pub(crate) const COLUMNS: &str = "id, entry, position, start, kind, sure, text, wording, replaces, said_at";
/// Of `facts f`, for chat ?1 and its positions from ?2 to before ?3.
const ON_BRANCH: &str = "f.session = ?1 AND f.position >= ?2 AND (f.entry IS NULL OR (f.position < ?3
    AND EXISTS (SELECT 1 FROM path WHERE session = ?1 AND depth = f.position AND entry = f.entry)))";

/// A message of the person's that has yet to be read for facts.
pub struct Unread {
    pub entry: EntryId,
    pub position: u32,
    pub said_at: Option<Timestamp>,
    pub text: String,
}

pub(crate) fn read_statement(row: &Row) -> rusqlite::Result<(FactId, Statement)> {
    let statement = Statement {
        entry: row.get::<_, Option<i64>>(1)?.map(EntryId),
        position: row.get(2)?,
        start: row.get(3)?,
        kind: row.get::<_, Name<_>>(4)?.0,
        sure: row.get(5)?,
        text: row.get(6)?,
        wording: row.get(7)?,
        replaces: row.get::<_, Option<i64>>(8)?.map(FactId),
        said_at: row.get(9)?,
    };
    Ok((FactId(row.get(0)?), statement))
}

impl Db<'_> {
    /// What holds at these positions of the active branch.
    pub fn facts(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Fact>> {
        self.facts_where(session, positions, |_| true)
    }

    /// The same, as if only these statements had been made.
    pub fn facts_where(
        &self,
        session: SessionKey,
        positions: Range<u32>,
        counts: impl Fn(&Statement) -> bool,
    ) -> Result<Vec<Fact>> {
        if !self.exists("SELECT 1 FROM facts WHERE session = ?1", [session.0])? {
            return Ok(Vec::new());
        }
        let of_kind = |kind| {
            format!(
                "SELECT * FROM (SELECT {COLUMNS} FROM facts f WHERE {ON_BRANCH} AND kind = '{kind}'
                 ORDER BY sure DESC, position DESC LIMIT {MOST_FACTS_OF_A_KIND}) UNION "
            )
        };
        let sql = format!(
            "{} SELECT {COLUMNS} FROM facts f INDEXED BY facts_reworded WHERE {ON_BRANCH} AND wording IS NOT NULL
             ORDER BY position, entry, start, id",
            ["instruction", "preference", "detail"].map(of_kind).concat()
        );
        let mut statements =
            self.all(&sql, params![session.0, positions.start, positions.end], read_statement)?;
        statements.retain(|(_, statement)| counts(statement));
        let excluded = self.exclusions(session)?;
        Ok(Fact::from_statements(statements, |entry| excluded.contains(&entry)))
    }

    /// Whether `facts` leaves some out.
    pub fn has_more_facts(&self, session: SessionKey, positions: Range<u32>) -> Result<bool> {
        let sql = format!("SELECT 1 FROM facts f WHERE {ON_BRANCH} GROUP BY kind HAVING count(*) > ?4");
        self.exists(&sql, params![session.0, positions.start, positions.end, MOST_FACTS_OF_A_KIND])
    }

    /// What a statement at `position` could replace, newest first.
    pub fn known_facts(&self, session: SessionKey, position: u32) -> Result<Vec<Known>> {
        let sql = format!(
            "SELECT id, kind, text, vector, replaces FROM facts f WHERE {ON_BRANCH} AND text != ''
             ORDER BY id DESC LIMIT {MOST_FACTS_OF_A_KIND}"
        );
        let mut replaced = HashSet::new();
        let mut known = self.all(&sql, params![session.0, 0, position], |row| {
            replaced.extend(row.get::<_, Option<i64>>(4)?.map(FactId));
            let vector = vector_from(row.get_ref(3)?.as_blob()?);
            Ok(Known {
                id: FactId(row.get(0)?),
                kind: row.get::<_, Name<_>>(1)?.0,
                text: row.get(2)?,
                vector,
            })
        })?;
        known.retain(|known| !replaced.contains(&known.id));
        Ok(known)
    }

    /// One that is here already, as after an import, keeps all but its vector.
    pub fn add_statement(&self, session: SessionKey, statement: &Statement, vector: &[i8]) -> Result<FactId> {
        let Statement { entry, position, start, kind, sure, text, wording, replaces, said_at } = statement;
        let sql = format!(
            "INSERT INTO facts (session, {COLUMNS}, vector) VALUES (?1, NULL, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             ON CONFLICT (entry, start) DO UPDATE SET vector = iif(length(?11), ?11, vector) RETURNING id"
        );
        let (entry, replaces, vector) = (entry.map(|id| id.0), replaces.map(|id| id.0), bytes_of(vector));
        let values = params![
            session.0,
            entry,
            position,
            start,
            Name(kind),
            sure,
            text,
            wording,
            replaces,
            said_at,
            vector
        ];
        Ok(self.all(&sql, values, |row| row.get(0).map(FactId))?[0])
    }

    /// `floor` is the first position after the newest fresh start.
    pub fn add_fact(&self, session: SessionKey, floor: u32, text: &str, now: Timestamp) -> Result<()> {
        let statement = Statement {
            entry: None,
            position: floor,
            start: 0,
            kind: FactKind::Instruction,
            sure: true,
            text: String::new(),
            wording: Some(text.to_owned()),
            replaces: None,
            said_at: Some(now),
        };
        self.add_statement(session, &statement, &[]).map(drop)
    }

    /// An empty wording removes it. False if the chat has no such fact.
    pub fn reword_fact(&self, session: SessionKey, id: FactId, wording: &str) -> Result<bool> {
        let sql =
            "UPDATE facts SET wording = iif(?3 != '' AND ?3 = text, NULL, ?3) WHERE session = ?1 AND id = ?2";
        Ok(self.run(sql, params![session.0, id.0, wording])? > 0)
    }

    /// Of one chat or of all but the trash, those whose branch has gone on since it was read. Newest first.
    pub fn chats_unread_for_facts(&self, within: Option<SessionKey>) -> Result<Vec<SessionKey>> {
        let sql = format!(
            "SELECT s.key FROM sessions s LEFT JOIN slots r ON r.session = s.key AND r.name = ?3
             WHERE s.key BETWEEN ?1 AND ?2 AND {IS_KEPT} AND s.leaf IS NOT NULL AND s.leaf IS NOT CAST(r.value AS INTEGER)
             ORDER BY s.updated_at DESC, s.key DESC"
        );
        let (first, last) = within.map_or((0, i64::MAX), |session| (session.0, session.0));
        self.all(&sql, params![first, last, Slot::ReadForFacts.name()], |row| row.get(0).map(SessionKey))
    }

    /// Where the active branch parts from the one that was read.
    pub fn first_unread_for_facts(&self, session: SessionKey) -> Result<u32> {
        let Some(read) = self.slot::<EntryId>(session, Slot::ReadForFacts)? else { return Ok(0) };
        let on_branch =
            "EXISTS (SELECT 1 FROM path WHERE session = ?1 AND depth = up.depth AND entry = up.id)";
        let sql = format!(
            "WITH RECURSIVE up (id, parent, depth) AS (
                 SELECT id, parent, depth FROM entries WHERE id = ?2
                 UNION ALL
                 SELECT e.id, e.parent, e.depth FROM up JOIN entries e ON e.id = up.parent WHERE NOT {on_branch}
             ) SELECT depth + 1 FROM up WHERE {on_branch}"
        );
        Ok(self.first(&sql, [session.0, read.0], |row| row.get(0))?.unwrap_or(0))
    }

    /// The next few, oldest first, with the entry up to which the branch is read once they are. None once it all is.
    pub fn unread_for_facts(&self, session: SessionKey, most: u32) -> Result<Option<(Vec<Unread>, EntryId)>> {
        if self.chats_unread_for_facts(Some(session))?.is_empty() {
            return Ok(None);
        }
        let sql = "SELECT e.id, e.depth, e.created_at, e.text FROM path p JOIN entries e ON e.id = p.entry
                   WHERE p.session = ?1 AND p.depth >= ?2 AND e.role = 'user' ORDER BY p.depth LIMIT ?3";
        let messages =
            self.all(sql, params![session.0, self.first_unread_for_facts(session)?, most], |row| {
                Ok(Unread {
                    entry: EntryId(row.get(0)?),
                    position: row.get(1)?,
                    said_at: row.get(2)?,
                    text: row.get(3)?,
                })
            })?;
        let reach = match messages.get(most as usize - 1) {
            Some(last) => Some(last.entry),
            None => self.first("SELECT leaf FROM sessions WHERE key = ?1", [session.0], |row| {
                row.get(0).map(EntryId)
            })?,
        };
        Ok(reach.map(|reach| (messages, reach)))
    }

    /// Of every branch, oldest first.
    pub(crate) fn fact_records(
        &self,
        session: SessionKey,
        index_of: impl Fn(EntryId) -> Option<usize>,
    ) -> Result<Vec<Statement<usize, usize>>> {
        let sql = format!("SELECT {COLUMNS} FROM facts WHERE session = ?1 ORDER BY id");
        let (mut records, mut places) = (Vec::new(), HashMap::new());
        for (id, statement) in self.all(&sql, [session.0], read_statement)? {
            let entry = statement.entry.and_then(&index_of);
            if entry.is_some() == statement.entry.is_some() {
                let replaces = statement.replaces.and_then(|older| places.get(&older).copied());
                places.insert(id, records.len());
                records.push(statement.linked(entry, replaces));
            }
        }
        Ok(records)
    }

    /// What the person has decided here about a line stands. One that is not in the message it cites is dropped,
    /// unless it is in their own wording.
    pub(crate) fn merge_facts(&self, session: SessionKey, record: &ChatRecord, nodes: &[Node]) -> Result<()> {
        let sql = "SELECT text, said_at, id FROM facts WHERE session = ?1 AND entry IS NULL";
        let without_message: HashMap<(String, Option<Timestamp>), FactId> = self
            .all(sql, [session.0], |row| Ok(((row.get(0)?, row.get(1)?), FactId(row.get(2)?))))?
            .into_iter()
            .collect();
        let mut ids: HashMap<usize, FactId> = HashMap::new();
        for (index, fact) in record.facts.iter().enumerate() {
            let replaces = fact.replaces.and_then(|older| ids.get(&older).copied());
            let mut statement = fact.clone().linked(None, replaces);
            if let Some(cited) = fact.entry {
                let Some((entry, node)) = record.entries.get(cited).zip(nodes.get(cited)) else { continue };
                let rest = entry.message.text.get(fact.start as usize..).unwrap_or_default();
                let holds = rest.starts_with(&fact.text) || fact.wording.is_some();
                if entry.message.role != Role::User || fact.text.is_empty() || !holds {
                    continue;
                }
                (statement.entry, statement.position) = (Some(node.id), node.length - 1);
            } else if let Some(&known) = without_message.get(&(fact.text.clone(), fact.said_at)) {
                ids.insert(index, known);
                continue;
            }
            let id = self.add_statement(session, &statement, &[])?;
            if let Some(wording) = &fact.wording {
                self.run(
                    "UPDATE facts SET wording = ?2 WHERE id = ?1 AND wording IS NULL",
                    params![id.0, wording],
                )?;
            }
            ids.insert(index, id);
        }
        Ok(())
    }
}
