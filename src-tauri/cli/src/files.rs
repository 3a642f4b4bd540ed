//! Warnings of what the model is not given of a file.

use serde_json::Value;
use throughline_engine::Engine;
use throughline_engine::api::{AttachmentView, LeftOut, Request, SessionId, UnseenPages};

pub fn warn_of_left_out(attached: &Value) {
    let Ok(file) = serde_json::from_value::<AttachmentView>(attached.clone()) else { return };
    for left_out in file.left_out {
        // Which of those are read depends on the model.
        if !matches!(left_out, LeftOut::ScannedPages { .. }) {
            eprintln!("{}: {left_out}", file.name);
        }
    }
}

/// Recall finds only words, on any model.
pub fn warn_of_project_file(attached: &Value) {
    let Ok(file) = serde_json::from_value::<AttachmentView>(attached.clone()) else { return };
    for left_out in file.left_out {
        eprintln!("{}: {left_out}", file.name);
    }
    if file.size.is_some() {
        eprintln!(
            "{}: Recall finds a picture only by its name. `--read-all` shows it to a model that sees.",
            file.name
        );
    }
}

pub fn warn_of_scans(memory: &Value) {
    let unseen: Vec<UnseenPages> = serde_json::from_value(memory["pages_unseen"].clone()).unwrap_or_default();
    for UnseenPages { name, pages } in unseen {
        eprintln!(
            "{name}: {} This model cannot see them, or has no room for them.",
            LeftOut::ScannedPages { pages }
        );
    }
}

/// For the chat's last reply. That is stored already, so nothing here fails the command.
pub async fn warn_of_rows(engine: &Engine, session: SessionId) {
    let Ok(view) = engine.handle(Request::DescribeSession { session: session.clone() }).await else { return };
    let from = view["length"].as_u64().unwrap_or(0).saturating_sub(1) as u32;
    let Ok(last) = engine.handle(Request::Timeline { session, from, count: 1, whole: false }).await else {
        return;
    };
    for name in last[0]["some_rows_of"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        eprintln!("The model was shown only some of the rows of {name}. A total or a count may be wrong.");
    }
}
