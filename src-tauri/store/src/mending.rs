//! Making one chat whole again after rows of it were lost, or fetched from a backup.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Row, params};
use serde_json::Value;
use sha2::{Digest, Sha256};
use throughline_context::{Attachment, EntryId, Message, Role, Walls, title_from};

use crate::columns::{Json, Name};
use crate::entries::Node;
use crate::outline::{ENTRY_COLUMNS, Outline, read_outline};
use crate::queue::{QUEUE_COLUMNS, read_queued};
use crate::salvage::{Touched, copy_row};
use crate::sessions::{SESSION_COLUMNS, read_session};
use crate::{Db, Loss, Lost, Result, SessionKey, checkpoints, facts};

/// What stands in the place of a message, for the person and for the model.
const LOST_TEXT: &str = "[This message was lost when the file that held it was damaged.]";
/// Of `entries`: it only stands in for one.
const IS_STAND_IN: &str = "source_id = 'lost ' || id";

pub(crate) struct Mending {
    pub messages_lost: u32,
    /// A file or a summary.
    pub lost_more: bool,
}

impl Db<'_> {
    /// Whether it is the note in the place of a message that was lost, here or before an export.
    pub fn is_lost(&self, entry: EntryId) -> Result<bool> {
        self.exists("SELECT 1 FROM entries WHERE id = ?1 AND source_id GLOB 'lost [0-9]*'", [entry.0])
    }

    /// The id and chat of each row that `read` cannot make sense of.
    fn unreadable<T>(
        &self,
        (table, session, columns): (&str, &str, &str),
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<(i64, i64)>> {
        let sql = format!("SELECT {columns}, rowid AS place, {session} AS chat FROM {table}");
        let rows = self.all(&sql, [], |row| match read(row) {
            Ok(_) => Ok(None),
            Err(_) => Ok(Some((row.get("place")?, row.get("chat")?))),
        })?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// SQLite cannot tell that the last page of a long value was lost. A hash can, and so can a run of zeros.
    fn drop_altered_values(&self) -> Result<()> {
        let is_intact = |hash: &str, bytes: &[u8]| format!("{:x}", Sha256::digest(bytes)) == hash;
        for hash in self.all("SELECT hash FROM blobs", [], |row| row.get::<_, String>(0))? {
            if !is_intact(&hash, &self.blob(&hash)?) {
                self.run("DELETE FROM blobs WHERE hash = ?1", [hash])?;
            }
        }
        for hash in self.all("SELECT hash FROM documents", [], |row| row.get::<_, String>(0))? {
            if !self.document_text(&hash, 0..u32::MAX).is_ok_and(|text| is_intact(&hash, text.as_bytes())) {
                self.run("DELETE FROM documents WHERE hash = ?1", [hash])?;
            }
        }
        self.run("DELETE FROM documents WHERE NOT json_valid(pages)", [])?;
        self.run("DELETE FROM document_parts WHERE hash NOT IN (SELECT hash FROM documents)", []).map(drop)
    }

    /// A page can be sound while a value in it is not.
    pub(crate) fn drop_unreadable_rows(&self, touched: &mut Touched) -> Result<()> {
        let json = |row: &Row| row.get::<_, Json<Value>>(0);
        for (key, _) in
            self.unreadable(("sessions WHERE shelf != 'hidden'", "key", SESSION_COLUMNS), read_session)?
        {
            self.run(
                "UPDATE sessions SET options = '{}', length = 0, messages = 0, files = 0, continues = NULL, walls = NULL,
                     kind = iif(kind IN ('temporary', 'project', 'file'), kind, NULL), answered = NULL,
                     shelf = iif(shelf IN ('archived', 'trash'), shelf, 'active') WHERE key = ?1",
                [key],
            )?;
            touched.insert(key, true);
        }
        self.run("UPDATE sessions SET kind = 'project' WHERE kind IS NULL AND id IN (SELECT project FROM sessions)", [])?;
        for (key, _) in touched.iter().filter(|(_, lost_own_row)| **lost_own_row) {
            // Its walls are lost too, and may have been any.
            let walls = Json(Walls { private: true, ..Walls::default() });
            self.run("UPDATE sessions SET walls = ?2 WHERE key = ?1", params![key, walls])?;
        }
        self.run("UPDATE sessions SET failure = NULL WHERE NOT json_valid(failure)", [])?;
        self.run("DELETE FROM library WHERE NOT json_valid(value)", [])?;
        let zeroed = |table: &str| {
            let sql =
                format!("SELECT rowid, session FROM {table} WHERE instr(CAST(text AS BLOB), zeroblob(256))");
            self.all(&sql, [], |row| row.try_into())
        };
        let unreadable = [
            ("entries", zeroed("entries")?),
            ("marks", zeroed("marks")?),
            ("entries", self.unreadable(("entries e", "session", ENTRY_COLUMNS), read_outline)?),
            (
                "checkpoints",
                self.unreadable(
                    ("checkpoints c", "session", checkpoints::COLUMNS),
                    checkpoints::read_checkpoint,
                )?,
            ),
            ("facts", self.unreadable(("facts", "session", facts::COLUMNS), facts::read_statement)?),
            ("queue", self.unreadable(("queue", "session", QUEUE_COLUMNS), read_queued::<Vec<Value>>)?),
            ("slots", self.unreadable(("slots WHERE name != 'reply'", "session", "value"), json)?),
            (
                "staged",
                self.unreadable(("staged", "session", "attachment"), |row| {
                    row.get::<_, Json<Attachment>>(0)
                })?,
            ),
        ];
        for (table, rows) in unreadable {
            for (row, session) in rows {
                self.run(&format!("DELETE FROM {table} WHERE rowid = ?1"), [row])?;
                touched.entry(session).or_insert(false);
            }
        }
        for table in ["checkpoints", "facts", "marks", "slots", "queue", "staged", "citations"] {
            self.run(&format!("DELETE FROM {table} WHERE session NOT IN (SELECT key FROM sessions)"), [])?;
        }
        self.run("UPDATE spending SET session = NULL WHERE session NOT IN (SELECT key FROM sessions)", [])?;
        self.drop_altered_values()
    }

    /// Puts a note in the place of each entry that is missing, and works out again all that is derived.
    /// `tree` gives each entry's parent, as far as that is known from elsewhere.
    pub(crate) fn mend_chat(&self, session: SessionKey, tree: &[(i64, Option<i64>)]) -> Result<Mending> {
        let sql = "SELECT id, parent FROM entries WHERE session = ?1";
        let present: HashMap<i64, Option<i64>> =
            self.all(sql, [session.0], |row| row.try_into())?.into_iter().collect();
        let mut parents: BTreeMap<i64, Option<i64>> = tree.iter().copied().chain(present.clone()).collect();
        let unplaced: Vec<i64> =
            parents.values().flatten().copied().filter(|id| !parents.contains_key(id)).collect();
        for id in unplaced {
            // Most often it followed the entry before it.
            parents.insert(id, parents.range(..id).next_back().map(|(before, _)| *before));
        }

        let mut nodes: HashMap<i64, (Node, Role)> = HashMap::new();
        let mut lost_more = false;
        for (&id, parent) in &parents {
            let parent = parent.and_then(|parent| nodes.get(&parent).copied());
            let sql = format!("SELECT {ENTRY_COLUMNS} FROM entries e WHERE id = ?1 AND session = ?2");
            if !present.contains_key(&id) {
                let role = if matches!(parent, None | Some((_, Role::Assistant))) {
                    Role::User
                } else {
                    Role::Assistant
                };
                self.run(
                    "INSERT OR IGNORE INTO entries (id, session, depth, role, spoken, tokens, path_tokens, path_messages,
                         path_files, ending, source_id, text) VALUES (?1, ?2, 0, ?3, 1, ?4, 0, 0, 0, 'complete', 'lost ' || ?1, ?5)",
                    params![id, session.0, Name(role), Message::user(LOST_TEXT).count_tokens(), LOST_TEXT],
                )?;
            }
            let Some(outline) = self.first(&sql, [id, session.0], read_outline)? else { continue };
            let (entry, parent) = (&outline.entry, parent.map(|(node, _)| node));
            let node = Node::under(parent, entry.id, &entry.message, entry.tokens);
            self.run(
                "UPDATE entries SET (parent, depth, path_tokens, path_messages, path_files) = (?2, ?3, ?4, ?5, ?6)
                 WHERE id = ?1 AND (parent, depth, path_tokens, path_messages, path_files) IS NOT (?2, ?3, ?4, ?5, ?6)",
                params![id, parent.map(|parent| parent.id.0), node.length - 1, node.tokens, node.messages, node.files],
            )?;
            lost_more |= !self.keep_files_of(session, &outline)?;
            nodes.insert(id, (node, entry.message.role));
        }
        lost_more |= self.run(
            "DELETE FROM checkpoints AS c WHERE session = ?1
             AND NOT EXISTS (SELECT 1 FROM entries WHERE id = c.anchor AND session = ?1 AND depth = c.depth)",
            [session.0],
        )? > 0;

        let sql = "SELECT leaf FROM sessions WHERE key = ?1";
        let leaf = self.first(sql, [session.0], |row| row.get::<_, Option<i64>>(0))?.flatten();
        let leaf = match leaf {
            // The chat's row may be older than its last messages.
            Some(leaf) if nodes.contains_key(&leaf) => Some(self.newest_leaf_under(session, EntryId(leaf))?),
            _ => nodes.keys().copied().max().map(EntryId),
        };
        self.run("DELETE FROM path WHERE session = ?1", [session.0])?;
        self.set_leaf(session, leaf)?;
        self.fill_in_session(session)?;
        self.outdate_index_of(session)?;
        let sql = format!("SELECT count(*) FROM entries WHERE session = ?1 AND {IS_STAND_IN}");
        let stand_ins = self.first(&sql, [session.0], |row| row.get(0))?.unwrap_or(0);
        // Those that an earlier repair left have been reported.
        Ok(Mending { messages_lost: if nodes.len() > present.len() { stand_ins } else { 0 }, lost_more })
    }

    /// False if one is missing.
    fn keep_files_of(&self, session: SessionKey, outline: &Outline) -> Result<bool> {
        let mut complete = true;
        for hash in outline.documents() {
            complete &= self.exists("SELECT 1 FROM documents WHERE hash = ?1", [hash])?;
            self.add_use(session, hash)?;
        }
        for hash in outline.blobs() {
            complete &= self.exists("SELECT 1 FROM blobs WHERE hash = ?1", [hash])?;
            self.add_use(session, hash)?;
        }
        Ok(complete)
    }

    /// A chat whose own row was lost takes its title, times and model from its messages.
    fn fill_in_session(&self, session: SessionKey) -> Result<()> {
        let Some(first) = self.outline_at(session, 0)? else { return Ok(()) };
        self.run(
            "UPDATE sessions SET title = ?2,
                 (created_at, updated_at) = (SELECT ifnull(min(created_at), 0), ifnull(max(created_at), 0) FROM entries WHERE session = ?1),
                 model = (SELECT model FROM entries WHERE session = ?1 AND model IS NOT NULL ORDER BY id DESC LIMIT 1)
             WHERE key = ?1 AND updated_at = 0 AND title = ''",
            params![session.0, title_from(&first.entry.message)],
        )
        .map(drop)
    }

    /// Copies the rows that the chat lacks, under their own ids. Gives what is still lost.
    pub(crate) fn fetch_chat(&self, backup: &Db, loss: &Loss) -> Result<Option<Lost>> {
        let Some(kept) = backup.session_if_any(&loss.session)? else { return Ok(Some(loss.lost.clone())) };
        let key = kept.key;
        let copy = |table: &str, condition: &str| -> Result<()> {
            let mut select = backup.0.prepare(&format!("SELECT * FROM {table} WHERE {condition}"))?;
            let columns = select.column_count();
            let mut rows = select.query([key.0])?;
            while let Some(row) = rows.next()? {
                copy_row(self, table, row, columns)?;
            }
            Ok(())
        };
        if loss.lost == Lost::Chat {
            copy("sessions", "key = ?1")?;
        }
        // The person has deleted it since, or its key is another chat's.
        if self.session_if_any(&loss.session)?.is_none_or(|session| session.key != key) {
            return Ok((loss.lost == Lost::Chat).then_some(Lost::Chat));
        }
        if let Lost::Part { options: true, .. } = loss.lost {
            self.update_session(&loss.session, |session| {
                (session.title, session.title_chosen, session.created_at) =
                    (kept.title, kept.title_chosen, kept.created_at);
                (session.model, session.options, session.pinned) = (kept.model, kept.options, kept.pinned);
                (session.kind, session.project, session.continues) =
                    (kept.kind, kept.project, kept.continues);
                (session.walls, session.answered) = (kept.walls, kept.answered);
            })?;
        }
        let stand_ins = format!("SELECT id FROM entries WHERE session = ?1 AND {IS_STAND_IN}");
        for id in self.all(&stand_ins, [key.0], |row| row.get::<_, i64>(0))? {
            if backup.exists("SELECT 1 FROM entries WHERE id = ?1 AND session = ?2", [id, key.0])? {
                self.run("DELETE FROM entries WHERE id = ?1", [id])?;
            }
        }
        for table in ["entries", "checkpoints", "facts", "marks", "citations"] {
            copy(table, "session = ?1")?;
        }
        // Those that importing again has given new ids since the backup.
        self.run(
            "DELETE FROM entries WHERE session = ?1 AND id NOT IN (SELECT max(id) FROM entries WHERE session = ?1 GROUP BY source_id)",
            [key.0],
        )?;
        if loss.lost == Lost::Chat {
            copy("slots", "session = ?1 AND name = 'draft'")?;
            copy("staged", "session = ?1")?;
        }
        for table in ["blobs", "documents", "document_parts"] {
            copy(
                table,
                "hash IN (SELECT hash FROM blob_uses WHERE session = ?1 UNION SELECT blob FROM staged WHERE session = ?1)",
            )?;
        }
        let lost_more = self.mend_chat(key, &[])?.lost_more;
        let messages = self.all(&stand_ins, [key.0], |_| Ok(()))?.len() as u32;
        Ok((messages > 0 || lost_more).then_some(Lost::Part { messages, options: false }))
    }
}
