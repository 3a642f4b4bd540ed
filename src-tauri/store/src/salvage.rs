//! Copying every row that can still be read into a new database.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, Row, params, params_from_iter};
use throughline_context::SessionId;

use crate::connections::connect_to_read;
use crate::database::commit;
use crate::mending::Mending;
use crate::migration::{FORMAT, format_of, migrate, migrations};
use crate::pages::Pages;
use crate::sessions::{OWN_FORMAT, new_session_id};
use crate::shapes::{columns_of, completed, fits};
use crate::{Db, Loss, Lost, Repair, Result, SessionKey, StoreError};

/// These are worked out again from the others.
const DERIVED: &str =
    "'path', 'passages', 'blob_uses', 'changes', 'index_backlog', 'vectors', 'embedded', 'signs'";
/// Each has an index that starts with the chat, which tells how many rows a chat had.
const OF_A_CHAT: [&str; 8] =
    ["entries", "checkpoints", "facts", "marks", "slots", "queue", "staged", "citations"];

/// Format 1's entries, and no other row of any format, have this many columns.
const FORMAT_1_ENTRY_COLUMNS: usize = 19;

/// `new` is empty, and ends in the present format. No backup is named in the result.
pub(crate) fn salvage(damaged: &Path, new: &mut Connection) -> Result<Repair> {
    let (old, pages) = (connect_to_read(damaged)?, Pages::of(damaged)?);
    // This also lets SQLite read a file that is shorter than its header says.
    drop(old.execute_batch("PRAGMA writable_schema = ON"));
    let format = match format_of(&old) {
        Err(StoreError::Damaged) | Ok(0) => {
            if pages.stray_rows(&[]).any(|(_, values)| values.len() == FORMAT_1_ENTRY_COLUMNS) {
                1
            } else {
                FORMAT
            }
        }
        format => format?,
    };
    migrations().to_version(new, format)?;
    let old = Db(&old);
    let (mut touched, others_unknown) = commit(new.transaction()?, |new| copy_tables(&old, &pages, new))?;
    migrate(new)?;
    commit(new.transaction()?, |new| {
        new.drop_unreadable_rows(&mut touched)?;
        if others_unknown {
            // One may come from a page that was free, and have been sent long ago.
            new.hold_every_queue()?;
        }
        let mut chats = Vec::new();
        for key in new.all("SELECT key FROM sessions", [], |row| row.get(0).map(SessionKey))? {
            // The index of the tree outlives a page of its rows.
            let sql = "SELECT id, parent FROM entries INDEXED BY entries_by_parent WHERE session = ?1";
            let tree = old.all(sql, [key.0], |row| row.try_into()).unwrap_or_default();
            let Mending { messages_lost: messages, lost_more } = new.mend_chat(key, &tree)?;
            if messages > 0 || lost_more || touched.contains_key(&key.0) {
                let sql = "SELECT id, title FROM sessions WHERE key = ?1 AND shelf != 'hidden'";
                let lost = Lost::Part { messages, options: touched.get(&key.0) == Some(&true) };
                chats.extend(new.first(sql, [key.0], |row| {
                    Ok(Loss { session: SessionId(row.get(0)?), title: row.get(1)?, lost, backup: None })
                })?);
            }
        }
        Ok(Repair { chats, others_unknown, damaged_file: None })
    })
}

/// The chats that lost a row, each with whether its own row was among them.
pub(crate) type Touched = BTreeMap<i64, bool>;

/// Also tells whether chats may be lost that nothing names.
fn copy_tables(old: &Db, pages: &Pages, new: &Db) -> Result<(Touched, bool)> {
    let sql = format!(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ({DERIVED})
         AND name NOT GLOB 'search*' AND name NOT GLOB 'sqlite_*'"
    );
    let mut incomplete = HashSet::new();
    for table in new.all(&sql, [], |row| row.get::<_, String>(0))? {
        if !copy_readable_rows(old, new, &table)? {
            incomplete.insert(table);
        }
    }
    if !incomplete.is_empty() {
        let mut shapes = Vec::new();
        // A row of `library` looks like one of `documents`, where its hash gives it away.
        for table in incomplete.iter().filter(|table| *table != "library") {
            shapes.push((table, columns_of(new, table)?));
        }
        // SQLite may refuse a table for its definition or its root alone, so all of its pages count as stray.
        let mut roots = Vec::new();
        for table in new.all("SELECT name FROM sqlite_schema WHERE type = 'table'", [], |row| row.get(0))? {
            if !incomplete.contains::<String>(&table) {
                let sql = "SELECT rootpage FROM sqlite_schema WHERE type = 'table' AND name = ?1";
                roots.extend(old.first(sql, [table], |row| row.get::<_, u32>(0)).unwrap_or_default());
            }
        }
        for row in pages.stray_rows(&roots) {
            if let Some((table, columns)) = shapes.iter().find(|(_, columns)| fits(&row.1, columns)) {
                insert(new, table, completed(row, columns).iter().map(ValueRef::from).collect())?;
            }
        }
    }
    raise_sequences(old.0, new.0)?;

    let mut touched = Touched::new();
    // A chat whose own row is lost keeps its id, which the index holds, and its messages.
    let listed = old.all("SELECT key, id FROM sessions ORDER BY id", [], |row| row.try_into());
    let mut others_unknown = listed.is_err() && incomplete.contains("sessions");
    let mut ids: BTreeMap<i64, String> = listed.unwrap_or_default().into_iter().collect();
    for key in new.all("SELECT DISTINCT session FROM entries", [], |row| row.get(0))? {
        ids.entry(key).or_insert_with(|| new_session_id().0);
    }
    for (key, id) in ids {
        let sql = "INSERT OR IGNORE INTO sessions (key, id, created_at, updated_at, source_format, source_id)
                   VALUES (?1, ?2, 0, 0, ?3, ?2)";
        if new.run(sql, params![key, id, OWN_FORMAT])? == 1 {
            touched.insert(key, true);
        }
    }
    let sql = "SELECT key, source_format, source_id FROM sessions ORDER BY source_format, source_id";
    for source in old.all(sql, [], |row| <(i64, String, String)>::try_from(row)).unwrap_or_default() {
        if touched.contains_key(&source.0) {
            new.run(
                "UPDATE OR IGNORE sessions SET source_format = ?2, source_id = ?3 WHERE key = ?1",
                source,
            )?;
        }
    }
    for table in OF_A_CHAT.into_iter().filter(|table| incomplete.contains(*table)) {
        let sql = format!("SELECT count(*) FROM {table} WHERE session = ?1");
        for key in new.all("SELECT key FROM sessions", [], |row| row.get(0))? {
            let count = |db: &Db| db.first(&sql, [key], |row| row.get::<_, i64>(0));
            match count(old) {
                Ok(had) if had > count(new)? => drop(touched.entry(key).or_insert(false)),
                Ok(_) => {}
                Err(_) => others_unknown = true,
            }
        }
    }
    Ok((touched, others_unknown))
}

/// Goes through the table by row id, and past any page that cannot be read. False if it had to leave something.
fn copy_readable_rows(old: &Db, new: &Db, table: &str) -> Result<bool> {
    let Ok(mut select) =
        old.0.prepare(&format!("SELECT *, rowid FROM {table} WHERE rowid >= ?1 ORDER BY rowid"))
    else {
        return Ok(false);
    };
    let columns = select.column_count() - 1;
    let (mut next, mut misses, mut complete) = (0_i64, 0, true);
    loop {
        let mut rows = select.query([next])?;
        loop {
            let row = match rows.next() {
                Ok(Some(row)) => row,
                Ok(None) => return Ok(complete),
                Err(_) => break,
            };
            // An id that is out of order comes from a page that is not what it should be.
            let Some(id) = row.get::<_, i64>(columns).ok().filter(|id| (next..i64::MAX).contains(id)) else {
                break;
            };
            complete &= copy_row(new, table, row, columns)?;
            (next, misses) = (id + 1, 0);
        }
        // Row by row at first, and then in strides that grow, since the damage may reach the table's end.
        let stride = 1 + misses / 4_096;
        let Some(further) = next.checked_add(stride) else { return Ok(false) };
        (next, misses, complete) = (further, misses + stride, false);
    }
}

/// False if the row is not one that the table could have held. One that is there already is left as it is.
pub(crate) fn copy_row(to: &Db, table: &str, row: &Row, columns: usize) -> Result<bool> {
    insert(to, table, (0..columns).map(|column| row.get_ref_unwrap(column)).collect())
}

fn insert(to: &Db, table: &str, values: Vec<ValueRef>) -> Result<bool> {
    if values.iter().any(|value| matches!(value, ValueRef::Text(text) if str::from_utf8(text).is_err())) {
        return Ok(false);
    }
    let sql =
        format!("INSERT INTO {table} VALUES ({}) ON CONFLICT DO NOTHING", vec!["?"; values.len()].join(", "));
    match to.0.prepare_cached(&sql)?.execute(params_from_iter(values.into_iter().map(ToSqlOutput::Borrowed)))
    {
        Err(error)
            if matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch)
            ) =>
        {
            Ok(false)
        }
        inserted => Ok(inserted.map(|_| true)?),
    }
}

/// `to` will give no id that `from` has given, as far as that can be read.
pub(crate) fn raise_sequences(from: &Connection, to: &Connection) -> Result<()> {
    let given =
        Db(from).all("SELECT name, seq FROM sqlite_sequence", [], |row| <(String, i64)>::try_from(row));
    for (table, last) in given.unwrap_or_default() {
        let sql = "UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1";
        if to.execute(sql, params![table, last])? == 0 {
            to.execute("INSERT INTO sqlite_sequence VALUES (?1, ?2)", params![table, last])?;
        }
    }
    Ok(())
}
