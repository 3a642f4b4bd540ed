//! The other crates' errors as failures of the API.

use throughline_context::{ErrorClass, Frame, Overhead, ProviderError, Shortfall};
use throughline_models::ModelsError;
use throughline_store::StoreError;

use crate::api::{Failure, FailureCode, Figures};

impl Failure {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(FailureCode::InvalidInput, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(FailureCode::Cancelled, "Cancelled. Nothing was lost.")
    }

    pub(crate) fn budget_exceeded(frame: &Frame, shortfall: Shortfall, used: u32) -> Self {
        let Overhead { instructions, tools, pins, framing } = frame.overhead;
        let budget = &frame.budget;
        let usable = budget.usable;
        let (short_by, history, message) = match shortfall {
            Shortfall::Overhead(short_by) => (
                short_by,
                0,
                format!(
                    "This model can take {usable} tokens, and the instructions ({instructions}), pins ({pins}), tools \
                 ({tools}) and framing ({framing}) leave no room for the chat: {short_by} more are needed. Shorten the \
                 instructions, remove a pin, or choose a model with a larger memory."
                ),
            ),
            Shortfall::History(short_by) => (
                short_by,
                used.saturating_sub(budget.overhead),
                format!(
                    "This chat is {short_by} tokens too long for this model, which can take {usable}, instructions \
                 ({instructions}), pins ({pins}), tools ({tools}) and framing ({framing}) included, and automatic \
                 compaction is switched off. Compact the chat, switch compaction on, or choose a model with a larger memory."
                ),
            ),
        };
        let figures = Figures::Budget {
            window: budget.window,
            usable,
            instructions,
            tools,
            pins,
            framing,
            history,
            shortfall: short_by,
            can_compact: matches!(shortfall, Shortfall::History(_)),
        };
        Self { figures: Some(Box::new(figures)), ..Self::new(FailureCode::BudgetExceeded, message) }
    }

    pub(crate) fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::new(FailureCode::Storage, format!("{} could not be written: {error}.", path.display()))
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let code = match error {
            StoreError::NotFound(_) => FailureCode::NotFound,
            StoreError::LeafMoved | StoreError::Busy => FailureCode::Busy,
            StoreError::TooNew { .. }
            | StoreError::DiskFull
            | StoreError::ReadOnly
            | StoreError::Damaged
            | StoreError::Other(_) => FailureCode::Storage,
        };
        Self::new(code, error.to_string())
    }
}

impl From<ProviderError> for Failure {
    fn from(error: ProviderError) -> Self {
        let code = match error.class {
            ErrorClass::Overflow => FailureCode::Overflow,
            ErrorClass::OutputLimitTooHigh => FailureCode::OutputLimitTooHigh,
            ErrorClass::PerMinuteCap => FailureCode::PerMinuteCap,
            ErrorClass::RateLimit => FailureCode::RateLimit,
            ErrorClass::Quota => FailureCode::Quota,
            ErrorClass::Key => FailureCode::Key,
            ErrorClass::UnknownModel => FailureCode::UnknownModel,
            ErrorClass::ServerDown => FailureCode::ServerDown,
            ErrorClass::BrokenStream => FailureCode::BrokenStream,
            ErrorClass::ToolsUnsupported | ErrorClass::Rejected => FailureCode::Rejected,
        };
        // The cap counts the reply too, and a compaction may share the minute with a turn.
        let limit = |cap: u32| Figures::PerMinuteCap {
            suggested_memory_limit: (cap / 4 * 3).max(crate::sessions::LEAST_MEMORY_LIMIT),
        };
        Self {
            code,
            figures: error
                .tokens_per_minute
                .filter(|_| code == FailureCode::PerMinuteCap)
                .map(limit)
                .map(Box::new),
            detail: Some(error.detail).filter(|detail| !detail.is_empty()),
            message: error.cause.to_string(),
        }
    }
}

impl From<ModelsError> for Failure {
    fn from(error: ModelsError) -> Self {
        match error {
            ModelsError::NoModel { cause } => Self::new(FailureCode::NoModel, cause.to_string()),
            ModelsError::Settings { cause } => Self::new(FailureCode::Settings, cause.to_string()),
            ModelsError::NoKeychain { cause } => Self::new(FailureCode::NoKeychain, cause.to_string()),
            ModelsError::LocalModel { cause } => Self::new(FailureCode::LocalModel, cause.to_string()),
            ModelsError::Provider { error } => error.into(),
            ModelsError::Cancelled => Self::cancelled(),
        }
    }
}
