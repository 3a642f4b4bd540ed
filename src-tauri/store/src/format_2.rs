//! The half of the migration to format 2 that SQL cannot do. It is frozen, so it uses nothing else of ours.
//! A value that cannot be read is left as it is, for a salvage to name.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const PART_BYTES: usize = 64 * 1024;

pub(crate) fn migrate(db: &Connection) -> Result<()> {
    db.execute("DELETE FROM blob_uses", [])?;
    move_documents(db)?;
    move_queues_and_files(db)?;
    // Format 1 kept a file that had been taken out of a draft.
    db.execute(
        "DELETE FROM blobs WHERE hash NOT IN (SELECT hash FROM blob_uses)
         AND hash NOT IN (SELECT blob FROM staged WHERE blob IS NOT NULL)",
        [],
    )?;
    for session in numbers(db, "SELECT DISTINCT session FROM entries WHERE role = 'tool'")? {
        cite_by_headings(db, session)?;
    }
    Ok(())
}

fn numbers(db: &Connection, sql: &str) -> Result<Vec<i64>> {
    db.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
}

/// The session and the JSON of one row.
fn json_of(db: &Connection, sql: &str, row: i64) -> Result<(i64, Value)> {
    db.prepare_cached(sql)?.query_row([row], |row| {
        Ok((row.get(0)?, serde_json::from_slice(row.get_ref(1)?.as_bytes()?).unwrap_or_default()))
    })
}

fn move_documents(db: &Connection) -> Result<()> {
    for id in numbers(db, "SELECT id FROM entries WHERE instr(extra, '\"attachments\"')")? {
        let (session, mut extra) = json_of(db, "SELECT session, extra FROM entries WHERE id = ?1", id)?;
        let Some(attachments) = extra.get_mut("attachments").and_then(Value::as_array_mut) else { continue };
        let mut hashes = Vec::new();
        for attachment in attachments {
            hashes.extend(attachment["blob"].as_str().map(str::to_owned));
            let Some(text) = attachment["content"]["text"].as_str() else { continue };
            let hash = add_document(db, text)?;
            attachment["content"] = json!({ "kind": "document", "hash": hash, "bytes": text.len() });
            hashes.push(hash);
        }
        for hash in hashes {
            db.execute("INSERT OR IGNORE INTO blob_uses VALUES (?1, ?2)", params![session, hash])?;
        }
        db.execute("UPDATE entries SET extra = ?2 WHERE id = ?1", params![id, extra.to_string()])?;
    }
    Ok(())
}

fn add_document(db: &Connection, text: &str) -> Result<String> {
    let hash = format!("{:x}", Sha256::digest(text));
    if db.execute("INSERT OR IGNORE INTO documents VALUES (?1, '[]')", [&hash])? == 1 {
        let mut start = 0;
        while start < text.len() {
            let end = text.floor_char_boundary(start + PART_BYTES);
            let part = params![hash, start as i64, &text[start..end]];
            db.execute("INSERT INTO document_parts VALUES (?1, ?2, ?3)", part)?;
            start = end;
        }
    }
    Ok(hash)
}

fn move_queues_and_files(db: &Connection) -> Result<()> {
    for row in numbers(db, "SELECT rowid FROM slots WHERE name = 'draft'")? {
        let (session, mut draft) = json_of(db, "SELECT session, value FROM slots WHERE rowid = ?1", row)?;
        let Some(fields) = draft.as_object_mut() else { continue };
        let queued = fields.remove("queued").unwrap_or_default();
        let queued = queued.as_array().map_or(&[][..], Vec::as_slice);
        for message in queued {
            db.execute(
                "INSERT INTO queue (session, hold, attachments, text) VALUES (?1, 'restart', ?2, ?3)",
                params![session, message["attachments"].to_string(), message["text"].as_str().unwrap_or("")],
            )?;
        }
        for message in queued.iter().chain([&draft]) {
            for attachment in message["attachments"].as_array().into_iter().flatten() {
                db.execute(
                    "INSERT OR IGNORE INTO staged SELECT session, ?2, 0, value ->> 'blob', value FROM slots
                     WHERE session = ?1 AND name = 'attachment ' || ?2 AND json_valid(value)",
                    params![session, attachment["id"].as_str()],
                )?;
            }
        }
        db.execute("UPDATE slots SET value = ?2 WHERE rowid = ?1", params![row, draft.to_string()])?;
    }
    db.execute("DELETE FROM slots WHERE name GLOB 'attachment *'", []).map(drop)
}

/// Format 1 knew what a tool's result quotes only by headings such as "#12 User". Its exports still do.
/// A heading is taken to cite that position on every branch, so that an exclusion misses nothing.
pub(crate) fn cite_by_headings(db: &Connection, session: i64) -> Result<()> {
    let mut uncited = db.prepare_cached(
        "SELECT id, text FROM entries e WHERE session = ?1 AND role = 'tool' AND text GLOB '#[1-9]*'
         AND NOT EXISTS (SELECT 1 FROM citations WHERE session = ?1 AND entry = e.id)",
    )?;
    let results = uncited.query_map([session], |row| {
        Ok((row.get::<_, i64>(0)?, headings(&String::from_utf8_lossy(row.get_ref(1)?.as_bytes()?))))
    })?;
    let results = results.collect::<Result<Vec<_>>>()?;
    if results.is_empty() {
        return Ok(());
    }
    let mut at_place: HashMap<(i64, bool), Vec<i64>> = HashMap::new();
    let mut spoken =
        db.prepare_cached("SELECT depth + 1, role = 'user', id FROM entries WHERE session = ?1 AND spoken")?;
    for row in spoken.query_map([session], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))? {
        let (place, id) = row?;
        at_place.entry(place).or_default().push(id);
    }
    for (result, places) in results {
        for cited in places.iter().filter_map(|place| at_place.get(place)).flatten() {
            db.execute(
                "INSERT INTO citations (session, entry, cited_session, cited_entry) VALUES (?1, ?2, ?1, ?3)",
                [session, result, *cited],
            )?;
        }
    }
    Ok(())
}

/// Each heading's number, and whether it names the person.
fn headings(text: &str) -> Vec<(i64, bool)> {
    let heading = |line: &str| {
        let (number, rest) = line.strip_prefix('#')?.split_once(' ')?;
        if !rest.starts_with("User") && !rest.starts_with("Assistant") {
            return None;
        }
        Some((number.parse().ok()?, rest.starts_with("User")))
    };
    text.lines().filter_map(heading).collect()
}
