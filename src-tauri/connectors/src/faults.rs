//! Turns the protocol library's errors into ours.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};

use rmcp::ServiceError;
use rmcp::service::ClientInitializeError;
use rmcp::transport::DynamicTransportError;
use rmcp::transport::auth::AuthError;
use rmcp::transport::streamable_http_client::StreamableHttpError;

use crate::ConnectorError;
use crate::launch::Secrets;
use crate::output::MOST_MEGABYTES;

const LONGEST_DETAIL: usize = 300;
const TOO_LARGE: ConnectorError = ConnectorError::TooLarge { most_megabytes: MOST_MEGABYTES };

/// The `WWW-Authenticate` header of a server's last refusal. It says where to sign in, and for what.
#[derive(Clone, Default)]
pub(crate) struct Challenge(Arc<Mutex<Option<String>>>);

impl Challenge {
    pub fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, header: &str) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(header.to_owned());
    }
}

pub(crate) struct Faults {
    pub secrets: Secrets,
    pub challenge: Challenge,
}

impl Faults {
    pub fn of_start(&self, error: &ClientInitializeError) -> ConnectorError {
        match error {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => self.of_start(fallback),
            ClientInitializeError::TransportError { error, .. } => self.of_transport(error),
            ClientInitializeError::ConnectionClosed(_) => ConnectorError::Stopped,
            ClientInitializeError::ResponseTooLarge { .. } => TOO_LARGE,
            ClientInitializeError::JsonRpcError(refusal) => self.unusable(&refusal.message),
            other => self.unusable(&other.to_string()),
        }
    }

    /// `Stopped` stands for any end of the connection. The session knows the reason.
    pub fn of_request(&self, error: &ServiceError) -> ConnectorError {
        match error {
            ServiceError::TransportSend(error) => self.of_transport(error),
            ServiceError::TransportClosed | ServiceError::Cancelled { .. } => ConnectorError::Stopped,
            ServiceError::ResponseTooLarge { .. } => TOO_LARGE,
            ServiceError::McpError(refusal) => self.unusable(&refusal.message),
            other => self.unusable(&other.to_string()),
        }
    }

    fn of_transport(&self, error: &DynamicTransportError) -> ConnectorError {
        let Some(error) = error.error.downcast_ref::<StreamableHttpError<reqwest::Error>>() else {
            return ConnectorError::Stopped;
        };
        if let Some(header) = error.auth_challenge() {
            self.challenge.set(header);
            return ConnectorError::SignInNeeded;
        }
        match error {
            StreamableHttpError::Auth(error) => self.of_sign_in(error),
            StreamableHttpError::Client(error) if error.is_connect() => {
                ConnectorError::Unreachable { detail: self.detail(&first_cause(error)) }
            }
            StreamableHttpError::Client(error) => self.unusable(&first_cause(error)),
            StreamableHttpError::HttpStatus(error) => ConnectorError::Status { status: error.status },
            StreamableHttpError::SessionExpired => ConnectorError::SessionEnded,
            StreamableHttpError::ResponseBodyTooLarge { .. } => TOO_LARGE,
            // The library gives other statuses only as text.
            StreamableHttpError::UnexpectedServerResponse(text) => {
                match text.strip_prefix("HTTP ").and_then(|rest| rest.get(..3)?.parse().ok()) {
                    Some(401) => ConnectorError::SignInNeeded,
                    Some(status) => ConnectorError::Status { status },
                    None => self.unusable(text),
                }
            }
            other => self.unusable(&other.to_string()),
        }
    }

    pub fn of_sign_in(&self, error: &AuthError) -> ConnectorError {
        match error {
            AuthError::AuthorizationRequired | AuthError::TokenRefreshRejected(_) => {
                ConnectorError::SignInNeeded
            }
            AuthError::NoAuthorizationSupport => ConnectorError::NoSignIn,
            AuthError::DiscoveryRequestFailed { .. } => {
                ConnectorError::Unreachable { detail: self.detail(&first_cause(error)) }
            }
            other => ConnectorError::SignInFailed { detail: self.detail(&other.to_string()) },
        }
    }

    pub fn unusable(&self, text: &str) -> ConnectorError {
        ConnectorError::Unusable { detail: self.detail(text) }
    }

    pub fn detail(&self, text: &str) -> String {
        let mut text = self.secrets.hide(text.trim().trim_end_matches('.'));
        if text.len() > LONGEST_DETAIL {
            text.replace_range(text.floor_char_boundary(LONGEST_DETAIL).., "…");
        }
        text
    }
}

/// The errors around it only repeat the address, which may hold a key.
fn first_cause(mut error: &dyn Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string()
}
