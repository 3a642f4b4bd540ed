//! What can go wrong with a connector. Each displays as an English sentence; the app words them itself.

use serde::{Deserialize, Serialize};
use throughline_models::ModelsError;
use ts_rs::TS;

/// `last_words` are the last lines that the program wrote to its standard error. No field holds a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ConnectorError {
    #[error("There is no connector called {connector}.")]
    Unknown { connector: String },
    #[error("The connector needs the program {program}, which was not found on this computer.")]
    ProgramMissing { program: String },
    #[error("The program {program} could not be started: {detail}.")]
    NotStarted { program: String, detail: String },
    #[error("The connector's program ended{}.{}", with_code(*.code), quoted(.last_words))]
    Exited { code: Option<i32>, last_words: String },
    #[error("The connector was not ready within {seconds} seconds.{}", quoted(.last_words))]
    StartTimedOut { seconds: u32, last_words: String },
    #[error("The tool did not answer within {seconds} seconds.")]
    TimedOut { seconds: u32 },
    #[error("The connector could not be reached: {detail}.")]
    Unreachable { detail: String },
    #[error("The connector's server answered with HTTP status {status}.")]
    Status { status: u16 },
    #[error("The connector's server had ended the session, so nothing ran. Try again.")]
    SessionEnded,
    #[error("The connector gave no usable answer: {detail}.")]
    Unusable { detail: String },
    #[error("The connector's answer is larger than {most_megabytes} MB.")]
    TooLarge { most_megabytes: u32 },
    #[error("The connector has more than {most} tools.")]
    TooManyTools { most: u32 },
    #[error("The connector was stopped.")]
    Stopped,
    /// The call had been sent when `cause` came about.
    #[error("{cause}")]
    Interrupted { cause: Box<ConnectorError> },
    #[error("The connector needs you to sign in.")]
    SignInNeeded,
    #[error("Signing in failed: {detail}.")]
    SignInFailed { detail: String },
    #[error("Signing in was not finished within {minutes} minutes.")]
    SignInTimedOut { minutes: u32 },
    #[error("This connector offers no sign-in.")]
    NoSignIn,
    #[error("This service does not let apps register themselves. It needs a client ID from its makers.")]
    ClientIdNeeded,
    #[error("The connector's secret {name} is not in the keychain. Enter it again in Settings.")]
    SecretMissing { name: String },
    #[error("The header {name} holds characters that cannot be sent.")]
    BadHeader { name: String },
    #[error("{cause}")]
    NotAdded { cause: PasteProblem },
    #[error("{error}")]
    Models { error: ModelsError },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PasteProblem {
    #[error("That is longer than {most_kilobytes} KB.")]
    TooLong { most_kilobytes: u32 },
    #[error("That is neither a web address nor a connector's JSON: {detail}.")]
    Malformed { detail: String },
    #[error("That names no connector: nothing in it has a command or a url.")]
    NoConnector,
    #[error("{name} uses the retired SSE transport. Ask its makers for a streamable HTTP address.")]
    RetiredTransport { name: String },
    #[error("The connector needs a name.")]
    NoName,
    #[error("There is already a connector called {name}.")]
    NameTaken { name: String },
    #[error("Fill in {blank} first.")]
    Unfilled { blank: String },
}

impl ConnectorError {
    /// Whether a call that failed so may have had its effect all the same.
    pub fn may_have_run(&self) -> bool {
        matches!(self, Self::Interrupted { .. } | Self::TimedOut { .. })
    }

    /// This error, as that of a call that had been handed over.
    pub(crate) fn during_call(self) -> Self {
        match self {
            Self::Unreachable { .. }
            | Self::SessionEnded
            | Self::SignInNeeded
            | Self::SignInFailed { .. }
            | Self::Status { status: 400..500 } => self,
            _ => Self::Interrupted { cause: Box::new(self) },
        }
    }
}

fn with_code(code: Option<i32>) -> String {
    code.map(|code| format!(" with code {code}")).unwrap_or_default()
}

fn quoted(last_words: &str) -> String {
    if last_words.is_empty() { String::new() } else { format!(" It last wrote:\n{last_words}") }
}

impl From<ModelsError> for ConnectorError {
    fn from(error: ModelsError) -> Self {
        Self::Models { error }
    }
}

impl From<PasteProblem> for ConnectorError {
    fn from(cause: PasteProblem) -> Self {
        Self::NotAdded { cause }
    }
}
