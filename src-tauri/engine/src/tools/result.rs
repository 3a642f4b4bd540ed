//! What a call brought, and the entry that records it.

use throughline_context::recall::Citation;
use throughline_context::{
    Action, Attachment, AttachmentContent, Blob, Calibration, Layout, Link, Message, Step, StepEnd,
};
use throughline_store::NewEntry;

use super::call::Call;
use super::paging::more_from;
use crate::api::{Cause, StepView};
use crate::ground::clock::now;

pub struct Brought {
    pub end: StepEnd,
    pub cause: Option<Cause>,
    /// Of any length, for a tool outside.
    pub text: String,
    /// In place of `text`: a page, which is kept however short it is.
    pub page: Option<Attachment>,
    pub pictures: Vec<Attachment>,
    pub blobs: Vec<Blob>,
    pub links: Vec<Link>,
    pub citations: Vec<Citation>,
}

/// What one result may take.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub calibration: &'a Calibration,
    pub tokens: u32,
    /// By which the model reads on in it, if it can.
    pub number: Option<u32>,
}

impl Brought {
    pub fn new(end: StepEnd, text: impl Into<String>) -> Self {
        Self {
            end,
            cause: None,
            text: text.into(),
            page: None,
            pictures: Vec::new(),
            blobs: Vec::new(),
            links: Vec::new(),
            citations: Vec::new(),
        }
    }

    pub fn done(text: impl Into<String>) -> Self {
        Self::new(StepEnd::Done, text)
    }

    pub fn unreadable(why: &str) -> Self {
        Self::new(StepEnd::Failed, format!("The arguments could not be read: {why}"))
    }

    /// With nothing but what the model is told of such an end.
    pub fn ended(end: StepEnd) -> Self {
        Self::new(
            end,
            match end {
                StepEnd::Done => "",
                StepEnd::Failed => "It failed.",
                StepEnd::Refused => "The user refused this, so it was not run. Go on without it.",
                StepEnd::NotAllowed => {
                    "This was refused and not run: it needs the user's approval, and they cannot be asked here. \
                     Go on without it."
                }
                StepEnd::NotRun => "This was not run: the turn was interrupted first.",
                StepEnd::Interrupted => {
                    "This was interrupted, and may or may not have taken effect. Do not repeat it unless the user asks."
                }
            },
        )
    }

    pub fn because_of(end: StepEnd, cause: Cause) -> Self {
        let text = format!("{} {cause}", Self::ended(end).text);
        Self { cause: Some(cause), ..Self::new(end, text) }
    }

    /// What has no room is kept as a document, and the model is told how to read on.
    pub fn into_entry(self, call: &Call, place: Place) -> NewEntry {
        let Self { end, cause, mut text, mut page, mut pictures, links, citations, .. } = self;
        let cause = cause.and_then(|cause| serde_json::to_value(cause).ok());
        let mut step = Step { cause, links, unasked: call.is_unasked, ..Step::new(call.action.clone(), end) };
        if call.action.is_outside() {
            let whole = page.as_ref().and_then(Attachment::text).unwrap_or(&text);
            let mut shown = whole[..place.calibration.fitting_start(whole, place.tokens)].to_owned();
            step.in_part = shown.len() < whole.len();
            if step.in_part {
                shown += &match place.number {
                    Some(number) => more_from(number, shown.len(), whole.len()),
                    None => "\n[There is more, which you are not shown.]".to_owned(),
                };
                page.get_or_insert_with(|| as_document(call, text));
            }
            text = shown;
        }
        pictures.splice(..0, page);
        let result = Message::tool_result(&call.written, text);
        let message = Message { attachments: pictures, step: Some(Box::new(step)), ..result };
        NewEntry { citations, ..NewEntry::new(message, now()) }
    }
}

fn as_document(call: &Call, text: String) -> Attachment {
    let name = match &call.action {
        Action::SearchWeb { query } => query,
        Action::UseConnector { tool, title, .. } => title.as_ref().unwrap_or(tool),
        _ => &call.written.name,
    };
    let content = AttachmentContent::Document { text, pages: Vec::new() };
    Attachment { layout: Some(Layout::default()), ..Attachment::new(name, "text/plain", None, content) }
}

/// None for a message that has no step.
pub fn step_view(result: &Message, arguments: String) -> Option<StepView> {
    let Step { action, end, cause, links, in_part, .. } = *result.step.clone()?;
    let failure = cause.map(|cause| serde_json::from_value(cause).unwrap_or(Cause::Unknown).into());
    Some(StepView {
        action,
        end: Some(end),
        arguments,
        failure,
        links,
        in_part,
        is_material: result.is_material(),
    })
}
