//! Reading on in a result of which the model was given only the start.

use serde_json::{Map, Value};
use throughline_context::recall::{Address, Citation, Passage, best_matches, passages};
use throughline_context::{Calibration, Message};
use throughline_store::{Db, Result};

use crate::next::scope::Scope;
use crate::next::snapshot::Snapshot;
use crate::next::tool_specs::READ_RESULT;
use crate::next::walls::Tie;

pub fn more_from(result: u32, offset: usize, length: usize) -> String {
    format!(
        "\n[There is more, {length} bytes in all: {READ_RESULT} result={result} offset={offset}, or give it a query]"
    )
}

/// Small models put numbers in quotes.
fn number(arguments: &Map<String, Value>, name: &str) -> Option<u32> {
    let value = arguments.get(name)?;
    value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())?.try_into().ok()
}

/// With the citation by which it is excluded together with the result. None where there is no such result.
pub fn read_on(
    db: &Db,
    snapshot: &Snapshot,
    arguments: &Map<String, Value>,
    tokens: u32,
) -> Result<Option<(String, Citation)>> {
    let Some(result) = number(arguments, "result").filter(|&result| result > 0) else { return Ok(None) };
    let scope = Scope::new(db, snapshot, snapshot.live.length(), Tie::Own)?;
    let outline = scope.outline(Address { chat: scope.own(), position: result - 1 })?;
    let Some(outline) = outline.filter(|it| it.entry.message.kept_document().is_some()) else {
        return Ok(None);
    };
    let entry = db.with_documents(outline)?;
    let (whole, calibration) = (entry.message.whole_text(), &snapshot.frame.setting.calibration);
    let text = match arguments.get("query").and_then(Value::as_str).filter(|query| !query.trim().is_empty()) {
        Some(query) => matching(&entry.message, query, calibration, tokens),
        None => {
            let start = whole.floor_char_boundary(number(arguments, "offset").unwrap_or(0) as usize);
            let end = start + calibration.fitting_start(&whole[start..], tokens);
            let closing =
                if end < whole.len() { more_from(result, end, whole.len()) } else { "\n[The end.]".into() };
            format!("{}{closing}", &whole[start..end])
        }
    };
    Ok(Some((text, Citation { entry: entry.id, passage: None })))
}

fn matching(result: &Message, query: &str, calibration: &Calibration, mut left: u32) -> String {
    let all: Vec<Passage> = passages(result).collect();
    let best = best_matches(query, all.iter().map(|passage| passage.text(result)));
    let mut parts = Vec::new();
    for passage in best.iter().map(|&index| all[index]) {
        let part = format!("[At offset {}:] {}", passage.start, passage.text(result));
        let end = calibration.fitting_start(&part, left);
        if end < part.len() && !parts.is_empty() {
            break;
        }
        left = left.saturating_sub(calibration.count_text(&part[..end]) + 1);
        parts.push(part[..end].to_owned());
    }
    match best.len() - parts.len() {
        0 if parts.is_empty() => return "Nothing in it matches.".to_owned(),
        0 => {}
        more => parts.push(format!("[{more} more parts match less well, or as well.]")),
    }
    parts.join("\n")
}
