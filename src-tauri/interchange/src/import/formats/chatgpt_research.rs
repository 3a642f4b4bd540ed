//! ChatGPT's Deep Research, whose report lies in the state of a widget, mostly on a message that is hidden.

use std::collections::HashSet;

use throughline_context::Role;

use super::chatgpt_citations::with_readable_citations;
use crate::import::draft::{Body, Draft};
use crate::import::gathered::{Gathered, append, plain_text};
use crate::json::Json;

const STATE_IN_WORDS: &str = "The latest state of the widget is:";

pub fn report_in(message: &Json) -> Option<String> {
    let (metadata, first_part) = (&message["metadata"], message["content"]["parts"].item(0));
    let widget = &metadata["chatgpt_sdk"];
    let states = [
        &widget["widget_state"],
        &widget["tool_response_metadata"]["venus_widget_state"],
        &metadata["venus_widget_state"],
    ];
    let mut written = states.into_iter().map(|state| state.as_str().unwrap_or(state.raw()));
    written.find_map(report_of).or_else(|| {
        if message["author"]["role"] != "tool" {
            return None;
        }
        report_of(first_part.text().strip_prefix(STATE_IN_WORDS)?)
    })
}

fn report_of(state: &str) -> Option<String> {
    let state = Json::parse(state)?;
    let report = &state["report_message"];
    let text = with_readable_citations(plain_text(&report["content"]["parts"]), &report["metadata"]);
    if text.trim().is_empty() { None } else { Some(text) }
}

/// Each at its node, and once: later messages repeat the state, and a reply may repeat the report.
pub fn show_reports(draft: &mut Draft, reports: Vec<(usize, String)>) {
    if reports.is_empty() {
        return;
    }
    let mut shown = HashSet::new();
    for node in &draft.nodes {
        if let Body::Message(gathered) = &node.body
            && gathered.is_reply()
        {
            shown.insert(gathered.message.text.trim().to_owned());
        }
    }
    for (node, report) in reports {
        if !shown.insert(report.trim().to_owned()) {
            continue;
        }
        let body = &mut draft.nodes[node].body;
        let mut reply = match std::mem::take(body) {
            Body::Message(gathered) | Body::LeadIn(gathered) => *gathered,
            Body::Hidden | Body::Summary { .. } => Gathered::new(Role::Assistant),
        };
        append(&mut reply.message.text, "\n\n", &report);
        reply.is_corrected = true;
        *body = reply.into();
    }
}
