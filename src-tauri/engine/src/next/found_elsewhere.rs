//! What a tool has found in other chats. Its result holds only citations of that, and the text is put in for each
//! request of the same turn. So no copy outlasts a wall or a deletion, and none reaches a summary or an export.

use throughline_context::recall::{Allowance, Citation, Excerpts, Reader};
use throughline_context::{Role, paragraphs};
use throughline_store::{Db, Result};

use super::quoting::Quoter;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::walls::Tie;

const NOT_ALL: &str = "[Some of them have no room, or may no longer be shown.]";
/// For that line, and the breaks around the text.
const CLOSING_TOKENS: u32 = 20;

/// Gives the citations of what it has put in.
pub fn put_in(db: &Db, snapshot: &mut Snapshot) -> Result<Vec<Citation>> {
    let Snapshot { session, frame, live, .. } = &*snapshot;
    let mut results = Vec::new();
    let this_turn = live.tail.iter().enumerate().rev().take_while(|(_, it)| it.message.role != Role::User);
    for (index, entry) in this_turn.filter(|(_, it)| it.message.role == Role::Tool && !it.excluded) {
        if live.awaits_reply() && db.chats_cited(session.key, entry.id)? > 0 {
            results.push((index, db.citations(session.key, entry.id)?));
        }
    }
    if results.is_empty() {
        return Ok(Vec::new());
    }

    let scope = Scope::new(db, snapshot, live.length(), Tie::Library)?;
    let mut quoter = Quoter::new(&scope);
    let mut free = Allowance::new(frame, snapshot.used(), Reader::default()).free;
    let (mut texts, mut shown) = (Vec::new(), Vec::new());
    for (index, citations) in results {
        let (mut excerpts, mut is_whole) = (Excerpts::new(&frame.setting.calibration), true);
        free = free.saturating_sub(CLOSING_TOKENS);
        for Citation { entry, passage } in citations {
            let excerpt = match scope.address_of(entry)? {
                Some(address) if address.chat == scope.own() => continue,
                Some(address) => quoter.excerpt(address, passage, 0.0)?,
                None => None,
            };
            is_whole &= excerpt.is_some_and(|excerpt| excerpts.take(excerpt, free));
        }
        free = free.saturating_sub(excerpts.tokens());
        let (lines, mut citations) = excerpts.lines();
        shown.append(&mut citations);
        texts.push((index, paragraphs([lines.as_str(), if is_whole { "" } else { NOT_ALL }])));
    }
    for (index, text) in texts {
        let result = &mut snapshot.live.tail[index];
        result.message.text = paragraphs([&result.message.text, &text]);
        result.tokens = result.message.count_tokens();
    }
    Ok(shown)
}
