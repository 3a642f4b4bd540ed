//! Why a model gave no reply. Each cause displays as an English sentence; the app words them itself.

mod local;
mod provider;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use local::{LocalCause, ModelFlaw};
pub use provider::{ProviderCause, ServiceName};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorClass {
    /// The history is too long. The only class that compacts.
    Overflow,
    OutputLimitTooHigh,
    /// One request is larger than the account's tokens per minute, so waiting cannot help.
    PerMinuteCap,
    RateLimit,
    Quota,
    Key,
    UnknownModel,
    ToolsUnsupported,
    ServerDown,
    BrokenStream,
    /// Refused for any other reason.
    Rejected,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{cause}")]
pub struct ProviderError {
    /// What the engine does about it.
    pub class: ErrorClass,
    /// What the person is told.
    pub cause: ProviderCause,
    /// The provider's own words. They may quote the chat, so they never reach a log.
    pub detail: String,
    /// The context limit that the refusal states.
    pub context_limit: Option<u32>,
    /// The highest output limit that this request may ask for.
    pub output_limit: Option<u32>,
    pub tokens_per_minute: Option<u32>,
}

impl ProviderError {
    pub fn new(class: ErrorClass, cause: ProviderCause) -> Self {
        Self {
            class,
            cause,
            detail: String::new(),
            context_limit: None,
            output_limit: None,
            tokens_per_minute: None,
        }
    }
}

impl From<LocalCause> for ProviderError {
    fn from(cause: LocalCause) -> Self {
        let error = |class| Self::new(class, ProviderCause::BuiltIn { cause: Box::new(cause.clone()) });
        match &cause {
            LocalCause::NoRoomForReply { window, .. } => {
                Self { context_limit: Some(*window), ..error(ErrorClass::Overflow) }
            }
            LocalCause::NotInstalled { .. } => error(ErrorClass::UnknownModel),
            LocalCause::ShutDown => error(ErrorClass::BrokenStream),
            LocalCause::Crashed { detail } | LocalCause::FailedAtWork { detail } => {
                Self { detail: detail.clone(), ..error(ErrorClass::BrokenStream) }
            }
            LocalCause::TemplateRefused { detail } | LocalCause::OutOfMemory { detail, .. } => {
                Self { detail: detail.clone(), ..error(ErrorClass::Rejected) }
            }
            _ => error(ErrorClass::Rejected),
        }
    }
}
