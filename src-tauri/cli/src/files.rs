//! Warnings of what the model is not given of a file.

use serde_json::Value;
use throughline_engine::Engine;
use throughline_engine::api::{AttachmentView, Request, SessionId};

pub fn warn_of_left_out(attached: &Value) {
    let Ok(file) = serde_json::from_value::<AttachmentView>(attached.clone()) else { return };
    for left_out in file.left_out {
        eprintln!("{}: {left_out}", file.name);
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
