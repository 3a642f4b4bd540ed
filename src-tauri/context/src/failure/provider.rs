//! What can be said of a request that a provider did not answer.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::LocalCause;

/// Such as "Ollama". Unset for a server of no known make.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ServiceName(pub Option<String>);

impl fmt::Display for ServiceName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.as_deref().unwrap_or("The server"))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ProviderCause {
    #[error(
        "{service} says that this chat is too long for the model. Try again, compact the chat, or choose a model with a larger window."
    )]
    ChatTooLong { service: ServiceName },
    #[error(
        "{service} says that this model cannot write so long a reply. Try again, or lower its reply limit in Settings."
    )]
    OutputLimitTooHigh { service: ServiceName },
    #[error(
        "{service} allows your account fewer tokens a minute than this one request needs, so waiting will not help. Set a memory limit for this chat, or raise your account's limit."
    )]
    PerMinuteCap { service: ServiceName },
    #[error("{service} is limiting how fast you can send. Wait a little, then try again.")]
    RateLimit { service: ServiceName },
    #[error(
        "{service} says that today's allowance is used up. Try again {}, or choose another model.",
        .minutes.map_or("tomorrow".to_owned(), |minutes| format!("in {minutes} min"))
    )]
    DailyQuota {
        service: ServiceName,
        /// Until it lifts, where the refusal says.
        #[serde(default)]
        minutes: Option<u32>,
    },
    #[error(
        "{service} says that your plan does not include this model, so waiting will not help. Choose another model{}, or change the plan.",
        .instead.as_ref().map_or(String::new(), |model| format!(", such as {model}"))
    )]
    NotInPlan {
        service: ServiceName,
        /// One that its free plan is reported to include.
        instead: Option<String>,
    },
    #[error(
        "{service} says that your account's privacy settings rule this model out. Change them on its website, or choose another model."
    )]
    PrivacySettings { service: ServiceName },
    #[error(
        "{service} says that your account is out of credit or over its spending limit. Check billing on its website, or choose another model."
    )]
    Billing { service: ServiceName },
    #[error("{service} does not have this model, or your account cannot use it. Choose another model.")]
    UnknownModel { service: ServiceName },
    #[error("{service} says that this model cannot use tools. Try again to go on without them.")]
    ToolsUnsupported { service: ServiceName },
    #[error(
        "{service} says that this model cannot see pictures. Try again to go on without them, or choose another model."
    )]
    ImagesUnsupported { service: ServiceName },
    #[error(
        "{service} says that the request is too large to upload. Remove an attachment, or use a smaller one."
    )]
    BodyTooLarge { service: ServiceName },
    #[error("{service} says that the request holds too many pictures. Try again, or choose another model.")]
    TooManyImages { service: ServiceName, most: Option<u32> },
    #[error("{service} says that a picture is too large. Use a smaller one, or choose another model.")]
    ImageTooLarge { service: ServiceName },
    #[error(
        "{service} does not have enough memory for this model. Lower its window in Settings, or choose a smaller model."
    )]
    OutOfMemory { service: ServiceName },
    #[error("{service} is busy or having trouble. Try again in a moment.")]
    Busy { service: ServiceName },
    #[error("{service} declined to write this reply. Reword the message, or choose another model.")]
    Filtered { service: ServiceName },
    #[error("{service} refused the request. Read its reason, then try again or choose another model.")]
    Rejected { service: ServiceName },

    #[error("{service} needs an API key. Enter it in Settings.")]
    KeyNeeded { service: ServiceName },
    #[error("{service} did not accept the API key. Enter a valid key in Settings.")]
    KeyRefused { service: ServiceName },
    #[error(
        "{service} says that this key belongs to no single workspace. On its website, make a key for one workspace, and enter that."
    )]
    KeySpansWorkspaces { service: ServiceName },
    #[error("That does not look like an API key: it has spaces or unusual characters. Copy it again.")]
    KeyMalformed,
    #[error("The environment variable {variable} holds no API key. Set it, or enter the key in Settings.")]
    KeyVariableEmpty { variable: String },
    #[error("The system keychain did not open. Unlock it, or enter the key again in Settings.")]
    KeychainLocked,

    #[error("{service} could not be reached at {origin}. The connection was refused. {}", next_step(*.hosted))]
    ConnectionRefused { service: ServiceName, origin: String, hosted: bool },
    #[error("{service} could not be reached at {origin}. The connection timed out. {}", next_step(*.hosted))]
    ConnectionTimedOut { service: ServiceName, origin: String, hosted: bool },
    #[error("{service} could not be reached at {origin}. {}", next_step(*.hosted))]
    Unreachable { service: ServiceName, origin: String, hosted: bool },
    #[error(
        "{service} pointed to another address, where your key and chat were not sent. Check the address in Settings."
    )]
    Redirected { service: ServiceName },
    #[error("{service} has no such API at this address. Check the address in Settings.")]
    WrongAddress { service: ServiceName },
    #[error("What answered at {origin} does not speak this kind of API. Check the address in Settings.")]
    NotAModelServer { origin: String },
    #[error("{service} did not answer in time. Try again in a moment.")]
    NoAnswer { service: ServiceName },
    #[error("{service} did not list its models in time. Try again in a moment.")]
    NoList { service: ServiceName },

    #[error("{service} fell silent before the reply was finished. Try again.")]
    FellSilent { service: ServiceName },
    #[error("{service} sent too much data before the reply was finished. Try again.")]
    TooMuchData { service: ServiceName },
    #[error("{service} ran into an error before the reply was finished. Try again.")]
    FailedMidReply { service: ServiceName },
    #[error("{service} broke off before the reply was finished. Try again.")]
    StreamBroke { service: ServiceName },
    /// The reply's events ended with neither `Finished` nor an error.
    #[error("The reply broke off. Try again.")]
    BrokeOff,

    #[error("{cause}")]
    BuiltIn { cause: Box<LocalCause> },
}

fn next_step(hosted: bool) -> &'static str {
    if hosted {
        "Check your internet connection, then try again."
    } else {
        "Check that it is running, then try again."
    }
}
