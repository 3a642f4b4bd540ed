//! What a citation leads to.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use throughline_context::chapters::LineKind;
use throughline_context::recall::{Citation, Passage};
use throughline_context::{Attachment, Role, SessionId, opening_words};
use throughline_store::{Db, Outline, Session};

use super::ties::link_to;
use crate::api::{Located, Recalled, Result};
use crate::ground::storage::Storage;
use crate::next::drafts::stored_id;

const OPENING_CHARS: usize = 100;
/// Enough for the opening in any script.
const OPENING_BYTES: u32 = 800;

pub struct Citations {
    pub storage: Storage,
}

impl Citations {
    pub async fn describe_citations(&self, id: SessionId, citations: Vec<Citation>) -> Result<Vec<Recalled>> {
        self.storage.read(|db| describe_all(db, &db.session(&id)?, &citations))
    }

    pub async fn locate_citation(&self, id: SessionId, citation: Citation) -> Result<Located> {
        self.storage.read(|db| {
            let outline = db.outline(db.session(&id)?.key, citation.entry)?;
            let text = Passage { source: 0, start: 0, end: outline.source_bytes(0) };
            let passage = match citation.chapter() {
                Some(_) => Passage { end: text.end.min(OPENING_BYTES), ..text },
                None => citation.passage.unwrap_or(text),
            };
            if passage.source > 0 {
                return Ok(Located { start: 0, end: 0 });
            }
            let start = units(&text_of(db, &outline, Passage { end: passage.start, ..text })?);
            Ok(Located { start, end: start + units(&text_of(db, &outline, passage)?) })
        })
    }
}

pub fn describe_all(
    db: &Db,
    session: &Session,
    citations: &[Citation],
) -> throughline_store::Result<Vec<Recalled>> {
    // A long message may hold many of them, and is read once.
    let mut outlines = HashMap::new();
    let mut described = Vec::new();
    for &citation in citations {
        let (cited, outline, notes) = match outlines.entry(citation.entry) {
            Entry::Occupied(read) => read.into_mut(),
            Entry::Vacant(unread) => match db.session_of(citation.entry)? {
                Some(cited) => {
                    let outline = db.outline(cited.key, citation.entry)?;
                    unread.insert((cited, outline, Vec::new()))
                }
                None => {
                    described.push(Recalled { gone: true, ..bare(session, citation) });
                    continue;
                }
            },
        };
        let mut recalled = describe(db, cited, outline, citation)?;
        recalled.elsewhere = (cited.key != session.key).then(|| link_to(cited.clone()));
        if let (Some((LineKind::Note, positions)), Some(_)) = (citation.chapter(), recalled.position) {
            if notes.is_empty() {
                *notes = db.notes(cited.key)?;
            }
            if let Some(note) = notes.iter().find(|note| note.positions == positions && !note.text.is_empty())
            {
                recalled.opening = opening_words(&note.text, OPENING_CHARS);
            }
        }
        described.push(recalled);
    }
    Ok(described)
}

fn bare(session: &Session, citation: Citation) -> Recalled {
    Recalled {
        session: session.id.clone(),
        elsewhere: None,
        gone: false,
        citation,
        position: None,
        role: Role::User,
        action: None,
        created_at: None,
        file: None,
        file_id: None,
        page: None,
        some_rows: false,
        opening: String::new(),
        whole: true,
        pictures_unseen: false,
        chapter: citation.chapter().map(|(kind, _)| kind),
    }
}

fn describe(
    db: &Db,
    session: &Session,
    outline: &Outline,
    citation: Citation,
) -> throughline_store::Result<Recalled> {
    let entry = &outline.entry;
    let files = &entry.message.attachments;
    let name = |file: &Attachment| file.name.clone();
    let mut recalled = Recalled {
        position: (db.id_at(session.key, entry.position)? == Some(entry.id)).then_some(entry.position),
        role: entry.message.role,
        action: entry.message.step.as_ref().map(|step| step.action.clone()),
        created_at: entry.created_at,
        opening: opening_words(&entry.message.text, OPENING_CHARS),
        ..bare(session, citation)
    };
    if recalled.opening.is_empty() && (citation.passage.is_none() || recalled.chapter.is_some()) {
        recalled.opening = files.first().map(name).unwrap_or_default();
    }
    if recalled.chapter.is_some() {
        return Ok(Recalled { whole: false, ..recalled });
    }
    let Some(passage @ Passage { source, start, end }) = citation.passage else {
        recalled.file = files.iter().find(|file| file.text().is_some()).map(name);
        recalled.pictures_unseen = files.iter().any(|file| file.image_tokens() > 0);
        return Ok(recalled);
    };
    let opening = Passage { end: end.min(start.saturating_add(OPENING_BYTES)), ..passage };
    if let Some(opening) = db.quote(outline, Some(opening))? {
        recalled.opening = opening_words(&opening.text, OPENING_CHARS);
        recalled.page = db.page_of(outline, &opening)?.map(|page| page.label);
    }
    if let Some(file) = entry.message.attachment(source) {
        recalled.file = Some(name(file));
        recalled.file_id = file.text().map(|_| stored_id(entry.id, source));
        recalled.some_rows = file.tables().iter().any(|table| table.is_cut_by(&passage.bytes()));
    }
    recalled.whole = start == 0 && end >= outline.source_bytes(source);
    Ok(recalled)
}

fn text_of(db: &Db, outline: &Outline, passage: Passage) -> throughline_store::Result<String> {
    Ok(db.quote(outline, Some(passage))?.map(|quote| quote.text).unwrap_or_default())
}

fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
