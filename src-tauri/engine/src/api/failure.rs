use serde::Serialize;
use throughline_connectors::ConnectorError;
use throughline_context::{ErrorClass, ProviderError};
use throughline_models::ModelsError;
use throughline_store::StoreError;
use throughline_web::WebError;
use ts_rs::TS;

use super::cause::{BudgetFigures, Cause};

pub type Result<T> = std::result::Result<T, Failure>;

pub const LEAST_MEMORY_LIMIT: u32 = 2_048;

/// An error as it crosses the API. All else follows from its cause.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Failure {
    pub code: FailureCode,
    /// In English, for the command line.
    #[ts(skip)]
    pub message: String,
    /// The provider's own words.
    pub detail: Option<String>,
    pub figures: Option<Box<Figures>>,
    pub cause: Box<Cause>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureCode {
    NotFound,
    InvalidInput,
    /// A turn or compaction is running in this chat, here or in another process.
    Busy,
    Cancelled,
    NoModel,
    BudgetExceeded,
    PinTooLarge,
    NothingToCompact,
    CompactionFailed,
    SummaryModelGone,
    EmptyReply,
    Overflow,
    OutputLimitTooHigh,
    PerMinuteCap,
    RateLimit,
    Quota,
    Key,
    UnknownModel,
    ServerDown,
    BrokenStream,
    Rejected,
    /// Connecting again with `until_close` works.
    NoKeychain,
    Settings,
    Import,
    Attachment,
    LocalModel,
    Web,
    Connector,
    Storage,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Figures {
    Budget(BudgetFigures),
    /// A memory limit under which this chat's requests stay below the cap.
    PerMinuteCap {
        suggested_memory_limit: u32,
    },
}

impl Failure {
    pub fn is_damage(&self) -> bool {
        *self.cause == Cause::Store { error: StoreError::Damaged }
    }

    pub fn is_unwritable(&self) -> bool {
        matches!(&*self.cause, Cause::Store { error } if error.is_unwritable())
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        let (mut detail, mut figures) = (None, None);
        match &cause {
            Cause::NoRoom { budget } | Cause::ChatTooLong { budget } => {
                figures = Some(Figures::Budget(*budget))
            }
            Cause::Provider { error } => {
                detail = (!error.detail.is_empty()).then(|| error.detail.clone());
                if let (ErrorClass::PerMinuteCap, Some(cap)) = (error.class, error.tokens_per_minute) {
                    // The cap counts the reply too, and a compaction may share the minute with a turn.
                    let suggested_memory_limit = (cap / 4 * 3).max(LEAST_MEMORY_LIMIT);
                    figures = Some(Figures::PerMinuteCap { suggested_memory_limit });
                }
            }
            _ => {}
        }
        let (code, message) = (code_of(&cause), cause.to_string());
        Self { code, message, detail, figures: figures.map(Box::new), cause: Box::new(cause) }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Cause::Store { error }.into()
    }
}

impl From<ProviderError> for Failure {
    fn from(error: ProviderError) -> Self {
        Cause::Provider { error }.into()
    }
}

impl From<WebError> for Failure {
    fn from(error: WebError) -> Self {
        match error {
            WebError::Models { error } => error.into(),
            error => Cause::Web { error }.into(),
        }
    }
}

impl From<ModelsError> for Failure {
    fn from(error: ModelsError) -> Self {
        match error {
            ModelsError::Provider { error } => error.into(),
            ModelsError::Cancelled => Cause::Cancelled.into(),
            error => Cause::Models { error }.into(),
        }
    }
}

fn code_of(cause: &Cause) -> FailureCode {
    use Cause::*;
    match cause {
        Store { error } => code_of_store(error),
        Provider { error } | Models { error: ModelsError::Provider { error } } => code_of_class(error.class),
        NoModel | Models { error: ModelsError::NoModel { .. } } => FailureCode::NoModel,
        Models { error: ModelsError::Settings { .. } } => FailureCode::Settings,
        Models { error: ModelsError::NoKeychain { .. } } => FailureCode::NoKeychain,
        Models { error: ModelsError::LocalModel { .. } } | MeaningTooSlow => FailureCode::LocalModel,
        Cancelled | Models { error: ModelsError::Cancelled } => FailureCode::Cancelled,
        Connector { error: ConnectorError::Unknown { .. } } => FailureCode::NotFound,
        Connector { .. } => FailureCode::Connector,
        Import { .. } => FailureCode::Import,
        Web { .. } => FailureCode::Web,
        Attachment { .. } | Picture { .. } | AttachmentGone => FailureCode::Attachment,
        NotOpened { .. } | Unwritable { .. } | Fault => FailureCode::Storage,
        Unknown | ReadingDeclined => FailureCode::Rejected,
        ChatBusy | ImportRunning | DownloadRunning => FailureCode::Busy,
        NoRoom { .. } | ChatTooLong { .. } => FailureCode::BudgetExceeded,
        PinTooLarge { .. } | PinnedEditTooLarge { .. } => FailureCode::PinTooLarge,
        SummaryModelGone { .. } => FailureCode::SummaryModelGone,
        TooLittleToCompact | NothingSetAside | NothingToRedo | MemoryEmpty => FailureCode::NothingToCompact,
        SummaryNoShorter | NoRoomForPass | EmptySummary | SummaryDeclined => FailureCode::CompactionFailed,
        NoRoomToRead => FailureCode::BudgetExceeded,
        EmptyReply => FailureCode::EmptyReply,
        NoDivider | NoExpansion | NoLongerQueued | NoSuchProject => FailureCode::NotFound,
        Arguments { .. }
        | NotNewestDivider
        | NoSummaryToRedo
        | NotNewestSummary
        | SummaryShownInPart
        | SummaryTooLong { .. }
        | NoSuchVersion
        | NewerDividerInTheWay
        | FocusTooLong { .. }
        | ChapterNoteTooLong { .. }
        | MemoryLimitTooLow { .. }
        | EmptyTitle
        | EmptyNote
        | FactTooLong { .. }
        | NoSuchFact
        | NotAChat
        | ProjectTextTooLong { .. }
        | AboutMeTooLong { .. }
        | EmptyMessage
        | MessageTooLong { .. }
        | NotAMessage
        | NotYourMessage
        | NotAReply
        | NothingToRetry
        | NothingToAnswer
        | NothingToContinue
        | PasteUnreadable => FailureCode::InvalidInput,
    }
}

fn code_of_store(error: &StoreError) -> FailureCode {
    use StoreError::*;
    match error {
        NoSuchChat { .. } | NoSuchMessage { .. } | NoSuchFile | NoSuchBackup { .. } => FailureCode::NotFound,
        LeafMoved | Busy | InUse | GaveWay => FailureCode::Busy,
        TooNew { .. } | DiskFull | ReadOnly | Damaged | BackupDamaged { .. } | Other { .. } => {
            FailureCode::Storage
        }
    }
}

fn code_of_class(class: ErrorClass) -> FailureCode {
    match class {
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
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Failure {}
