//! What a request holds of the messages that the person wanted in it.

use throughline_context::EntryId;
use throughline_store::{Db, Result};

use super::attempts::position_if_shown;
use super::request::NextRequest;
use super::snapshot::Snapshot;
use crate::api::{Fate, Wanted};

pub fn wanted_in(db: &Db, request: &NextRequest) -> Result<Vec<Wanted>> {
    let wanted = request.snapshot.wishes.wanted.iter();
    wanted.map(|&entry| Ok(Wanted { entry, fate: fate_of(db, request, entry)? })).collect()
}

fn fate_of(db: &Db, request: &NextRequest, id: EntryId) -> Result<Fate> {
    let Snapshot { session, frame, live, wishes, .. } = &request.snapshot;
    let Some(position) = position_if_shown(db, session, id)? else { return Ok(Fate::OtherBranch) };
    let outline = db.outline(session.key, id)?;
    if outline.entry.excluded {
        return Ok(Fate::Excluded);
    }
    if position >= live.cut() || frame.is_pinned(&outline.entry) {
        return Ok(Fate::Whole);
    }
    if position < live.coverage().floor() {
        return Ok(Fate::Released);
    }
    if wishes.unwanted.iter().any(|unwanted| unwanted.entry == id && unwanted.chapter().is_none()) {
        return Ok(Fate::LeftOut);
    }

    // The bytes that are shown of its text, and of each attachment.
    let mut shown = vec![0; 1 + outline.entry.message.attachments.len()];
    if live.earlier.iter().any(|earlier| earlier.id == id) {
        shown[0] = outline.source_bytes(0);
    }
    for citation in request.recalled.citations.iter().filter(|it| it.entry == id && it.chapter().is_none()) {
        let Some(passage) = citation.passage else { return Ok(Fate::Whole) };
        shown[passage.source as usize] += passage.end - passage.start;
    }
    if shown.iter().all(|&bytes| bytes == 0) {
        return Ok(Fate::NoRoom);
    }
    let is_whole = shown.into_iter().zip(0..).all(|(bytes, source)| bytes >= outline.source_bytes(source));
    Ok(if is_whole { Fate::Whole } else { Fate::Part })
}
