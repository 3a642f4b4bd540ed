//! Why a search or a visit failed. `Display` is English, for the command line and for models.

use serde::{Deserialize, Serialize};
use throughline_models::{ModelsError, SearchService};
use ts_rs::TS;

/// A `site` is a host's name, without the rest of the address.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WebError {
    #[error("That is not a web address. It must start with http:// or https://.")]
    NotAnAddress,
    #[error("An address that holds a name or password is not opened.")]
    HoldsCredentials,
    #[error("The address is longer than {most} characters.")]
    AddressTooLong { most: usize },
    #[error("{url} is on this computer or a private network, so it is not opened without permission.")]
    NotPublic { url: String },
    #[error("{site} was not found. Check the address, and the connection to the internet.")]
    NoSuchSite { site: String },
    #[error("{site} could not be reached: {detail}.")]
    Unreachable { site: String, detail: String },
    #[error("{site} did not finish its answer within {seconds} seconds.")]
    TooSlow { site: String, seconds: u64 },
    #[error("{site} sent more than {megabytes} MB, which is too much to read.")]
    TooLarge { site: String, megabytes: usize },
    #[error("{site} kept sending the visit on to other addresses. It may need cookies, which are not kept.")]
    TooManyRedirects { site: String },
    #[error("{site} sent the visit on to something that cannot be opened as a web page.")]
    BadRedirect { site: String },
    #[error("{site} has no page at that address.")]
    NoSuchPage { site: String },
    #[error("{site} refused the visit (HTTP {status}). It may need a sign-in, or let only browsers in.")]
    VisitRefused { site: String, status: u16 },
    #[error("{site} answered with an error (HTTP {status}).")]
    SiteFailed { site: String, status: u16 },

    #[error("There is nothing to search for.")]
    EmptyQuery,
    #[error("{service} needs the address of your server. Give it in Settings, or as base_url under [web].")]
    AddressNeeded { service: SearchService },
    #[error("The address of {service} must start with http:// or https://, and hold no name or password.")]
    BadServiceAddress { service: SearchService },
    #[error("{service} needs a key. Give it in Settings, or name a variable as api_key_env under [web].")]
    KeyNeeded { service: SearchService },
    #[error("The key for {service} is no longer here. Give it again in Settings.")]
    KeyGone { service: SearchService },
    #[error("The variable {variable}, which should hold the key for searching the web, is empty.")]
    KeyVariableEmpty { variable: String },
    #[error("The key holds spaces or characters that no key has. Copy it again.")]
    KeyMalformed,
    #[error("{service} did not accept the key. Check it in Settings.")]
    KeyRefused { service: SearchService },
    #[error("{service} allows no more searches without a key for now. Try later, or add a key in Settings.")]
    KeylessLimit { service: SearchService },
    #[error("{service} allows no more searches for now. Try later, or choose another service in Settings.")]
    RateLimit { service: SearchService },
    #[error("This SearXNG server does not answer apps. Add json to search.formats in its settings.yml.")]
    JsonSwitchedOff,
    #[error("None of the search engines behind this SearXNG server answered. Try later.")]
    EnginesDown,
    #[error("{service} has moved to {origin}. If you trust that address, give it in Settings.")]
    ServiceMoved { service: SearchService, origin: String },
    #[error("{service} answered with an error (HTTP {status}). {detail}")]
    SearchFailed { service: SearchService, status: u16, detail: String },
    #[error("The answer from {service} holds no search results. Check its address in Settings.")]
    NotResults { service: SearchService },
    /// Of the settings file or the keychain.
    #[error("{error}")]
    Models { error: ModelsError },
}

impl From<ModelsError> for WebError {
    fn from(error: ModelsError) -> Self {
        Self::Models { error }
    }
}
