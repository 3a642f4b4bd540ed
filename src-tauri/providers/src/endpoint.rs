//! A server's address and key, and the only code that sends anything to it.

use std::error::Error;
use std::io;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use reqwest::header::HeaderValue;
use reqwest::{Client, Method, Response, redirect};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use throughline_context::{ErrorClass, ProviderCause, ProviderError};
use ts_rs::TS;
use url::{Host, Url};

use crate::refusal::{self, Refusal};
use crate::{Protocol, Service, Vendor};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const QUESTION_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_ANSWER_BYTES: usize = 64 << 20;
const MAX_REFUSAL_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;

/// An API key. It has no `Debug` or `Display`, so that it cannot reach a log.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    pub fn new(pasted: &str) -> Result<Self, ProviderError> {
        let key = pasted.trim();
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ProviderError::new(ErrorClass::Key, ProviderCause::KeyMalformed));
        }
        Ok(Self(key.to_owned()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

// Each displays as the rest of a sentence that starts with the address's name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum AddressFault {
    #[error("must be a web address that starts with http:// or https://")]
    NotAWebAddress,
    #[error("must not hold a name or password")]
    HoldsCredentials,
}

/// An address that is fit to be kept in the settings.
pub fn web_address(text: &str) -> Result<Url, AddressFault> {
    let address = Url::parse(text).map_err(|_| AddressFault::NotAWebAddress)?;
    if !matches!(address.scheme(), "http" | "https") {
        return Err(AddressFault::NotAWebAddress);
    }
    if !address.username().is_empty() || address.password().is_some() {
        return Err(AddressFault::HoldsCredentials);
    }
    Ok(address)
}

#[derive(Clone)]
pub struct Endpoint {
    pub protocol: Protocol,
    pub service: &'static Service,
    pub key: Option<Key>,
    base: Url,
}

impl Endpoint {
    pub fn new(
        protocol: Protocol,
        preset: Option<&'static Service>,
        base_url: Option<&str>,
    ) -> Result<Self, AddressFault> {
        let base_url = base_url.unwrap_or(preset.unwrap_or(protocol.maker()).base_url);
        let mut base = web_address(base_url)?;
        // People paste more of the address than an SDK takes.
        let surplus: &[&str] = match protocol {
            Protocol::Chat | Protocol::Responses => &["/chat/completions", "/responses"],
            Protocol::Anthropic => &["/messages", "/v1"],
            Protocol::Gemini => &["/v1beta"],
            Protocol::Ollama => &["/chat", "/api", "/v1"],
        };
        let path = base.path().trim_end_matches('/');
        let path = surplus.iter().fold(path, |path, end| path.strip_suffix(end).unwrap_or(path)).to_owned();
        base.set_path(&path);
        base.set_fragment(None);
        let service = match (preset, protocol) {
            (Some(preset), _) => preset,
            (None, Protocol::Ollama) => Service::of(Vendor::Ollama),
            (None, _) => Service::at(&base),
        };
        Ok(Self { protocol, service, key: None, base })
    }

    pub fn base_url(&self) -> &str {
        self.base.as_str().trim_end_matches('/')
    }

    /// Scheme, host and port: all that a key is ever sent to.
    pub fn origin(&self) -> String {
        self.base.origin().ascii_serialization()
    }

    pub fn on_this_computer(&self) -> bool {
        match self.base.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
            Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.is_unspecified(),
            None => false,
        }
    }

    pub fn is_same_server(&self, other: &Self) -> bool {
        let names_this_computer =
            |endpoint: &Self| matches!(endpoint.base.host_str(), Some("localhost" | "127.0.0.1"));
        let same_host = self.base.host() == other.base.host()
            || (names_this_computer(self) && names_this_computer(other));
        let rest = |endpoint: &Self| (endpoint.protocol, endpoint.base.port_or_known_default());
        same_host && rest(self) == rest(other) && self.base.path() == other.base.path()
    }

    /// `path` under the base address.
    pub(crate) fn url(&self, path: &str) -> Url {
        self.under(self.base.path().trim_end_matches('/'), path)
    }

    /// `path` outside `/v1`, where local servers keep their own API.
    pub(crate) fn root_url(&self, path: &str) -> Url {
        self.under(self.base.path().trim_end_matches('/').trim_end_matches("/v1"), path)
    }

    fn under(&self, folder: &str, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{folder}/{path}"));
        url
    }

    pub(crate) async fn get(&self, url: Url) -> Result<Value, Refusal> {
        self.ask(url, None).await
    }

    pub(crate) async fn post(&self, url: Url, body: &Value) -> Result<Value, Refusal> {
        self.ask(url, Some(body)).await
    }

    async fn ask(&self, url: Url, body: Option<&Value>) -> Result<Value, Refusal> {
        let exchange = async {
            let response = self.send(url, body).await?;
            let bytes =
                read_up_to(response, MAX_ANSWER_BYTES).await.map_err(|error| self.unreachable(&error))?;
            serde_json::from_slice(&bytes).map_err(|_| self.not_a_model_server())
        };
        tokio::time::timeout(QUESTION_TIMEOUT, exchange).await.unwrap_or_else(|_| Err(self.silent()))
    }

    /// A POST where there is a body. Any status but a success is a refusal.
    pub(crate) async fn send(&self, url: Url, body: Option<&Value>) -> Result<Response, Refusal> {
        let mut request =
            self.client()?.request(if body.is_some() { Method::POST } else { Method::GET }, url);
        if let Some(body) = body {
            request = request.json(body);
        }
        if self.protocol == Protocol::Anthropic {
            request = request.header("anthropic-version", "2023-06-01");
        }
        if let Some(Key(key)) = &self.key {
            let (name, value) = match self.protocol {
                Protocol::Anthropic => ("x-api-key", key.clone()),
                Protocol::Gemini => ("x-goog-api-key", key.clone()),
                Protocol::Chat | Protocol::Responses | Protocol::Ollama => {
                    ("authorization", format!("Bearer {key}"))
                }
            };
            let mut value = HeaderValue::from_str(&value).expect("a key is visible ASCII");
            value.set_sensitive(true);
            request = request.header(name, value);
        }
        let response = request.send().await.map_err(|error| self.unreachable(&error.without_url()))?;
        if response.status().is_success() { Ok(response) } else { Err(self.refusal_in(response).await) }
    }

    async fn refusal_in(&self, response: Response) -> Refusal {
        let status = response.status().as_u16();
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let seconds =
            |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
        let until = |text| {
            Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        };
        let wait = header("retry-after-ms")
            .and_then(|text| seconds(text, 0.001))
            .or_else(|| header("retry-after").and_then(|text| seconds(text, 1.0).or_else(|| until(text))));
        let is_final = header("x-should-retry") == Some("false");
        // Mistral lists models that a plan lacks, and refuses them as if they were asked too fast.
        let allows_none = header("x-ratelimit-limit-req-minute") == Some("0");
        let body = read_up_to(response, MAX_REFUSAL_BYTES).await.unwrap_or_default();
        let mut refusal = self.refusal(Some(status), &String::from_utf8_lossy(&body));
        if allows_none && refusal.error.class == ErrorClass::RateLimit {
            refusal.error.class = ErrorClass::Quota;
            refusal.error.cause = ProviderCause::NotInPlan { service: self.service.name(), instead: None };
        }
        (refusal.wait, refusal.is_final) = (wait.or(refusal.wait), is_final);
        refusal
    }

    pub(crate) fn refusal(&self, status: Option<u16>, body: &str) -> Refusal {
        let mut refusal = refusal::read(self.service.name(), status, body, self.key.as_ref());
        if refusal.error.class == ErrorClass::Key && self.key.is_none() {
            refusal.error.cause = ProviderCause::KeyNeeded { service: self.service.name() };
        }
        refusal
    }

    fn client(&self) -> Result<&'static Client, Refusal> {
        static DIRECT: OnceLock<reqwest::Result<Client>> = OnceLock::new();
        static PROXIED: OnceLock<reqwest::Result<Client>> = OnceLock::new();
        let builder = || {
            Client::builder()
                .user_agent(concat!("Throughline/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(CONNECT_TIMEOUT)
                .redirect(redirect::Policy::custom(within_origin))
        };
        let client = if self.on_this_computer() {
            // Connecting costs nothing here, and a kept connection goes stale when the server restarts.
            DIRECT.get_or_init(|| builder().no_proxy().pool_max_idle_per_host(0).build())
        } else {
            PROXIED.get_or_init(|| builder().build())
        };
        client.as_ref().map_err(|error| self.unreachable(error))
    }

    fn unreachable(&self, error: &reqwest::Error) -> Refusal {
        let (service, origin, hosted) = (self.service.name(), self.origin(), self.service.is_hosted());
        let down = |cause| Refusal::new(ErrorClass::ServerDown, cause);
        if error.is_timeout() {
            return down(ProviderCause::ConnectionTimedOut { service, origin, hosted }).made_final();
        }
        let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
        let mut from_system = causes.clone().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if from_system.any(|error| error.kind() == io::ErrorKind::ConnectionRefused) {
            return down(ProviderCause::ConnectionRefused { service, origin, hosted });
        }
        let mut refusal = down(ProviderCause::Unreachable { service, origin, hosted });
        refusal.error.detail = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        refusal
    }

    pub(crate) fn silent(&self) -> Refusal {
        let cause = ProviderCause::NoAnswer { service: self.service.name() };
        Refusal::new(ErrorClass::ServerDown, cause).made_final()
    }

    pub(crate) fn not_a_model_server(&self) -> Refusal {
        Refusal::new(ErrorClass::Rejected, ProviderCause::NotAModelServer { origin: self.origin() })
    }
}

/// A request carries a key or a chat, which are meant for one server only.
fn within_origin(attempt: redirect::Attempt) -> redirect::Action {
    let stays = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
    if stays && attempt.previous().len() <= MAX_REDIRECTS { attempt.follow() } else { attempt.stop() }
}

async fn read_up_to(mut response: Response, limit: usize) -> reqwest::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < limit
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
