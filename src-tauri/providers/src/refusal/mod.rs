//! Turns a provider's refusal into a class, a cause and its figures.

mod cause;
mod figures;
mod words;

use std::time::Duration;

use throughline_context::{ErrorClass, ProviderCause, ProviderError, ServiceName};

use crate::Key;
use cause::Cause;
use words::Words;

pub(crate) struct Refusal {
    pub error: Box<ProviderError>,
    pub status: Option<u16>,
    /// How long the provider asks us to wait.
    pub wait: Option<Duration>,
    /// Trying again is pointless, whatever the class.
    pub is_final: bool,
    /// The provider's words, for matching. Empty for a failure of the connection.
    words: String,
}

impl Refusal {
    pub fn new(class: ErrorClass, cause: ProviderCause) -> Self {
        let error = Box::new(ProviderError::new(class, cause));
        Self { error, status: None, wait: None, is_final: false, words: String::new() }
    }

    pub fn made_final(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// Each phrase is in lower case, with `…` for any text within a line.
    pub fn says(&self, phrases: &[&str]) -> bool {
        cause::says(&self.words, phrases)
    }

    /// Whether it has `name` as a word of its own.
    pub fn names(&self, name: &str) -> bool {
        self.words.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
    }

    pub fn requested_tokens(&self) -> Option<u32> {
        figures::requested_tokens(&self.words)
    }

    pub fn affordable_output(&self) -> Option<u32> {
        figures::affordable_output(&self.words)
    }

    /// Finds an overflow, or its limit, by the figures alone. `sent` is our estimate of the prompt.
    pub fn read_beside(&mut self, sent: u32) {
        let error = &mut *self.error;
        if let ProviderCause::Rejected { service } | ProviderCause::ChatTooLong { service } = &error.cause
            && error.context_limit.is_none()
            && let Some(limit) = figures::limit_beside(&self.words, sent)
        {
            error.cause = ProviderCause::ChatTooLong { service: service.clone() };
            (error.class, error.context_limit) = (ErrorClass::Overflow, Some(limit));
        }
    }
}

impl From<Refusal> for ProviderError {
    fn from(refusal: Refusal) -> Self {
        *refusal.error
    }
}

/// Classes an error body, of any provider and shape. `status` counts only where the body does not tell.
pub fn classify(status: Option<u16>, body: &str) -> ProviderError {
    read(ServiceName::default(), status, body, None).into()
}

/// Whether the request was refused because the model cannot see.
pub fn refuses_images(error: &ProviderError) -> bool {
    matches!(error.cause, ProviderCause::ImagesUnsupported { .. })
}

pub(crate) fn read(service: ServiceName, status: Option<u16>, body: &str, key: Option<&Key>) -> Refusal {
    let found = Words::of(body, key);
    let words = found.for_matching();
    let cause = cause::cause(&words, status.filter(|&status| status != 200).or(found.status));
    let (class, told) = explain(cause, service, &words);
    let mut error = ProviderError { detail: found.detail(), ..ProviderError::new(class, told) };
    let mut wait = None;
    match cause {
        Cause::Overflow => {
            error.context_limit = figures::context_limit(&words);
            error.output_limit =
                error.context_limit.and_then(|limit| figures::output_that_fits(&words, limit));
        }
        Cause::OutputLimit => error.output_limit = figures::output_limit(&words),
        Cause::PerMinuteCap => error.tokens_per_minute = figures::tokens_per_minute(&words),
        Cause::RateLimit => {
            error.tokens_per_minute = figures::tokens_per_minute(&words);
            wait = figures::wait(&words);
        }
        _ => {}
    }
    Refusal { error: Box::new(error), status, wait, is_final: false, words }
}

fn explain(cause: Cause, service: ServiceName, words: &str) -> (ErrorClass, ProviderCause) {
    use ErrorClass as Class;
    match cause {
        Cause::Overflow => (Class::Overflow, ProviderCause::ChatTooLong { service }),
        Cause::OutputLimit => (Class::OutputLimitTooHigh, ProviderCause::OutputLimitTooHigh { service }),
        Cause::PerMinuteCap => (Class::PerMinuteCap, ProviderCause::PerMinuteCap { service }),
        Cause::RateLimit => (Class::RateLimit, ProviderCause::RateLimit { service }),
        Cause::DailyQuota => {
            // Gemini names a wait of seconds even where the day's allowance is gone.
            let wait = figures::wait(words).filter(|_| !words.contains("quota"));
            let minutes = wait.and_then(|wait| u32::try_from(wait.as_secs().div_ceil(60).max(1)).ok());
            (Class::Quota, ProviderCause::DailyQuota { service, minutes })
        }
        Cause::NotInPlan => (Class::Quota, ProviderCause::NotInPlan { service, instead: None }),
        Cause::PrivacySettings => (Class::Rejected, ProviderCause::PrivacySettings { service }),
        Cause::Workspace => (Class::Key, ProviderCause::KeySpansWorkspaces { service }),
        Cause::TooManyImages => {
            (Class::Rejected, ProviderCause::TooManyImages { service, most: figures::most_images(words) })
        }
        Cause::ImageTooLarge => (Class::Rejected, ProviderCause::ImageTooLarge { service }),
        Cause::Billing => (Class::Quota, ProviderCause::Billing { service }),
        Cause::Key => (Class::Key, ProviderCause::KeyRefused { service }),
        Cause::UnknownModel => (Class::UnknownModel, ProviderCause::UnknownModel { service }),
        Cause::Tools => (Class::ToolsUnsupported, ProviderCause::ToolsUnsupported { service }),
        Cause::Images => (Class::Rejected, ProviderCause::ImagesUnsupported { service }),
        Cause::BodyTooLarge => (Class::Rejected, ProviderCause::BodyTooLarge { service }),
        Cause::OutOfMemory => (Class::Rejected, ProviderCause::OutOfMemory { service }),
        Cause::Busy => (Class::ServerDown, ProviderCause::Busy { service }),
        Cause::Redirect => (Class::Rejected, ProviderCause::Redirected { service }),
        Cause::WrongAddress => (Class::Rejected, ProviderCause::WrongAddress { service }),
        Cause::Other => (Class::Rejected, ProviderCause::Rejected { service }),
    }
}
