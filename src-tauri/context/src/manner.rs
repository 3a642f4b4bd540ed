//! How a model is asked to go about a reply.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How hard a model that reasons should think.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Thinking {
    Least,
    #[default]
    Usual,
    Most,
}

/// How freely it should write.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Writing {
    Precise,
    #[default]
    Usual,
    Inventive,
}

impl Writing {
    /// None leaves it to the model's own settings.
    pub fn temperature(self) -> Option<f64> {
        match self {
            Self::Precise => Some(0.2),
            Self::Usual => None,
            Self::Inventive => Some(1.2),
        }
    }
}
