use serde::Serialize;
use throughline_context::{Action, ErrorClass, Timestamp};
use ts_rs::TS;

use super::tools::Approval;

/// What a chat is busy with.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Activity {
    Replying,
    /// A local model is reading a long request.
    Reading {
        done: u32,
        total: u32,
    },
    Waiting {
        until: Timestamp,
        class: ErrorClass,
    },
    Compacting {
        step: u32,
        steps: u32,
    },
    /// Its tools are not known yet.
    StartingConnector {
        connector: String,
    },
    Asking {
        approval: Approval,
    },
    UsingTool {
        action: Action,
    },
    /// The whole chat is being read for a question.
    ReadingAll {
        step: u32,
        steps: u32,
    },
}
