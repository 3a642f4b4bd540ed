use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use throughline_context::{Action, Link, StepEnd};
use ts_rs::TS;

use super::failure::Failure;

/// What is on in a chat or project: by its own choice, else by its project's, else by the settings.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Switches {
    pub web: bool,
    /// Every connector of the settings.
    pub connectors: BTreeMap<String, bool>,
}

/// A call that waits for the person.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Approval {
    /// For `decide`.
    pub id: u32,
    pub action: Action,
    /// All that a connector's tool would be given, as JSON. It is text, since the app would round a long number.
    pub arguments: String,
    pub doubt: Doubt,
}

/// Why a call is asked about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    AsksFirst,
    /// The same call was interrupted in this turn.
    MayHaveRun,
    /// Neither the person nor a result gave the address, so it could carry the chat away.
    ComposedAddress,
    /// It is on this computer or its network.
    PrivateAddress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Allow,
    /// A connector's tool then runs unasked in every chat.
    AlwaysAllow,
    Refuse,
}

/// A call together with how it ended.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct StepView {
    pub action: Action,
    /// Null for a call that another app recorded with no result after it.
    pub end: Option<StepEnd>,
    /// As the model wrote them. Empty where no call asked for it.
    pub arguments: String,
    pub failure: Option<Failure>,
    pub links: Vec<Link>,
    /// The model was given only the start. The entry's first attachment is the whole.
    pub in_part: bool,
    /// It came from outside, so it is recalled, and can be excluded.
    pub is_material: bool,
}
