//! What a call of a tool did, as its result records it. It is stored and exported, so it only grows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Attachment, Message};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    SearchWeb {
        query: String,
    },
    ReadPage {
        url: String,
    },
    /// `tool` is the connector's own name for it.
    UseConnector {
        connector: String,
        tool: String,
        title: Option<String>,
    },
    /// Further in a result of which only the start was shown.
    ReadOn,
    FindTools {
        query: String,
    },
    SearchHistory,
    ReadHistory,
    StartFresh,
    /// A tool of another app, or one that the model made up.
    Other {
        name: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepEnd {
    Done,
    Failed,
    /// By the person, now or in the settings.
    Refused,
    /// It needed the person's leave, and the command line cannot ask.
    NotAllowed,
    /// The turn ended first.
    NotRun,
    /// It was begun, and may have had its effect.
    Interrupted,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Link {
    pub title: String,
    pub url: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub end: StepEnd,
    /// The engine's cause, where it failed with no words of the tool's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<serde_json::Value>,
    /// What a search found, or the page that was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The result's text is only the start of its document.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_part: bool,
    /// No call asked for it: it was made for a model that has no tools.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unasked: bool,
}

impl Action {
    /// Whether it reaches beyond the library.
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::SearchWeb { .. } | Self::ReadPage { .. } | Self::UseConnector { .. })
    }
}

impl Step {
    pub fn new(action: Action, end: StepEnd) -> Self {
        Self { action, end, cause: None, links: Vec::new(), in_part: false, unasked: false }
    }
}

impl Message {
    /// A result that brought something from outside. It is indexed and recalled as a message is.
    pub fn is_material(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.action.is_outside() && step.end == StepEnd::Done)
    }

    /// Whether its text holds a stranger's words, which the model is told to take no orders from.
    pub(crate) fn quotes_strangers(&self) -> bool {
        self.step.as_ref().is_some_and(|step| {
            (step.action.is_outside() || step.action == Action::ReadOn)
                && matches!(step.end, StepEnd::Done | StepEnd::Failed)
        })
    }

    pub fn is_unasked(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.unasked)
    }

    /// All of a result whose text may be only its start. No request carries it.
    pub fn kept_document(&self) -> Option<&Attachment> {
        self.step.as_ref()?;
        self.attachments.first().filter(|file| file.text().is_some())
    }

    /// Of a result, all that the tool gave. Of any other message, its text.
    pub fn whole_text(&self) -> &str {
        self.kept_document().and_then(Attachment::text).unwrap_or(&self.text)
    }
}
