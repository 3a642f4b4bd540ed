//! Fetching one file, with the address checked at every hop.

use std::net::SocketAddr;
use std::time::Duration;

use futures::future::BoxFuture;
use reqwest::Response;
use reqwest::header::{ACCEPT, CONTENT_DISPOSITION, CONTENT_TYPE};
use url::Url;

use crate::WebError;
use crate::file_name::file_name;
use crate::links::checked;
use crate::public::{is_public, looks_public};
use crate::transfer::{body, client_for, location, site, unreachable, within};

const REDIRECTS: usize = 10;
const LOOKUP_TIME: Duration = Duration::from_secs(10);
const HEADER_CHARACTERS: usize = 1000;
const ACCEPTED: &str = "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.8";

#[derive(Debug, Clone, PartialEq)]
pub struct Fetched {
    /// After redirects.
    pub url: Url,
    /// As it was sent, with any charset. Empty if none was.
    pub media_type: String,
    pub file_name: String,
    pub bytes: Vec<u8>,
}

/// The way to look up names, and the limits. Tests put in their own.
#[derive(Clone, Copy)]
pub struct Fetcher {
    /// Gives nothing for a name that it does not know.
    pub look_up: fn(String) -> BoxFuture<'static, Vec<SocketAddr>>,
    /// For all hops together.
    pub time: Duration,
    pub megabytes: usize,
}

/// Opens only public addresses, and those that share an origin with one in `approved`. Dropping it cancels it.
pub async fn fetch(url: &Url, approved: &[Url]) -> Result<Fetched, WebError> {
    // The size is that of the largest file that can be attached.
    Fetcher { look_up: ask_the_system, time: Duration::from_secs(60), megabytes: 50 }
        .fetch(url, approved)
        .await
}

fn ask_the_system(name: String) -> BoxFuture<'static, Vec<SocketAddr>> {
    Box::pin(async move {
        match tokio::time::timeout(LOOKUP_TIME, tokio::net::lookup_host((name, 0))).await {
            Ok(Ok(addresses)) => addresses.collect(),
            _ => Vec::new(),
        }
    })
}

impl Fetcher {
    pub async fn fetch(&self, url: &Url, approved: &[Url]) -> Result<Fetched, WebError> {
        within(self.time, url, self.follow(checked(url.clone())?, approved)).await
    }

    async fn follow(&self, mut url: Url, approved: &[Url]) -> Result<Fetched, WebError> {
        for _ in 0..=REDIRECTS {
            let response = self.visit(&url, approved).await?;
            let site = site(&url);
            match response.status().as_u16() {
                200..=299 => return self.take(url, response).await,
                301..=303 | 307 | 308 => {
                    let next = location(&response).and_then(|next| checked(next).ok());
                    url = next.ok_or(WebError::BadRedirect { site })?;
                }
                404 | 410 => return Err(WebError::NoSuchPage { site }),
                status @ (401..=403 | 429 | 451) => return Err(WebError::VisitRefused { site, status }),
                status => return Err(WebError::SiteFailed { site, status }),
            }
        }
        Err(WebError::TooManyRedirects { site: site(&url) })
    }

    /// A name is looked up once, and the client's resolver is given the addresses that were checked, so a second
    /// answer cannot lead elsewhere. A proxy looks names up itself, and often is the only one that can: so a name
    /// that is unknown here is still tried, which fails at once where there is no proxy.
    async fn visit(&self, url: &Url, approved: &[Url]) -> Result<Response, WebError> {
        let is_approved = approved.iter().any(|it| it.origin() == url.origin());
        let not_public = || WebError::NotPublic { url: url.to_string() };
        if !is_approved && !looks_public(url) {
            return Err(not_public());
        }
        let mut client = client_for(url);
        let mut is_unknown = false;
        if let Some(name) = url.domain() {
            let addresses = (self.look_up)(name.to_owned()).await;
            if !is_approved && !addresses.iter().all(|it| is_public(it.ip())) {
                return Err(not_public());
            }
            if addresses.iter().any(|it| it.ip().is_loopback()) {
                client = client.no_proxy();
            }
            is_unknown = addresses.is_empty();
            client = client.resolve_to_addrs(name, &addresses);
        }
        let client = client.build().map_err(|error| unreachable(url, error))?;
        match client.get(url.clone()).header(ACCEPT, ACCEPTED).send().await {
            Ok(response) => Ok(response),
            Err(error) if is_unknown && error.is_connect() => Err(WebError::NoSuchSite { site: site(url) }),
            Err(error) => Err(unreachable(url, error)),
        }
    }

    async fn take(&self, url: Url, response: Response) -> Result<Fetched, WebError> {
        let header = |name| -> String {
            let value = response.headers().get(name).map(|value| value.as_bytes()).unwrap_or_default();
            String::from_utf8_lossy(value).chars().take(HEADER_CHARACTERS).collect()
        };
        let (media_type, file_name) = (header(CONTENT_TYPE), file_name(&url, &header(CONTENT_DISPOSITION)));
        Ok(Fetched { url, media_type, file_name, bytes: body(response, self.megabytes).await? })
    }
}
