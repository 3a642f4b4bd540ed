//! What a search and a visit share: the client, and reading an answer within a limit.

use std::error::Error;
use std::time::Duration;

use reqwest::header::LOCATION;
use reqwest::{Client, ClientBuilder, Response, redirect};
use url::{Host, Url};

use crate::WebError;

pub const MB: usize = 1 << 20;
const CONNECT_TIME: Duration = Duration::from_secs(15);
/// Many sites turn away a name that does not start as a browser's does.
const USER_AGENT: &str = concat!("Mozilla/5.0 (compatible; Throughline/", env!("CARGO_PKG_VERSION"), ")");

/// It keeps no cookies, and follows no redirect, so it sends no referrer either.
pub fn client_for(url: &Url) -> ClientBuilder {
    let builder = Client::builder()
        .user_agent(USER_AGENT)
        .connect_timeout(CONNECT_TIME)
        .redirect(redirect::Policy::none());
    let is_this_computer = match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    if is_this_computer { builder.no_proxy() } else { builder }
}

pub fn site(url: &Url) -> String {
    url.host_str().unwrap_or_default().to_owned()
}

/// Where a redirect leads, if it names an address.
pub fn location(response: &Response) -> Option<Url> {
    response.url().join(&String::from_utf8_lossy(response.headers().get(LOCATION)?.as_bytes())).ok()
}

/// Gives the deepest cause. The others repeat the address, which may hold a query.
pub fn unreachable(url: &Url, error: reqwest::Error) -> WebError {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    WebError::Unreachable {
        site: site(url),
        detail: causes.last().map(ToString::to_string).unwrap_or_default(),
    }
}

/// The limit counts unpacked bytes.
pub async fn body(mut response: Response, megabytes: usize) -> Result<Vec<u8>, WebError> {
    let url = response.url().clone();
    let too_large = WebError::TooLarge { site: site(&url), megabytes };
    if response.content_length().is_some_and(|length| length > (megabytes * MB) as u64) {
        return Err(too_large);
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| unreachable(&url, error))? {
        if bytes.len() + chunk.len() > megabytes * MB {
            return Err(too_large);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

pub async fn within<T>(
    time: Duration,
    url: &Url,
    work: impl Future<Output = Result<T, WebError>>,
) -> Result<T, WebError> {
    let too_slow = WebError::TooSlow { site: site(url), seconds: time.as_secs() };
    tokio::time::timeout(time, work).await.unwrap_or(Err(too_slow))
}
