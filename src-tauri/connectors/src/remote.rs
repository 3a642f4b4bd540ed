//! How a connector with an address is reached.

use reqwest::header::{HeaderName, HeaderValue};
use reqwest::redirect::{Attempt, Policy};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use throughline_models::ConnectorSettings;
use url::{Host, Url, form_urlencoded};

use crate::ConnectorError;
use crate::launch::{CLIENT_SECRET, Secrets, reference};
use crate::output::MOST_BYTES;

const MOST_REDIRECTS: usize = 5;

pub(crate) fn is_on_this_computer(address: &Url) -> bool {
    match address.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(number)) => number.is_loopback(),
        Some(Host::Ipv6(number)) => number.is_loopback(),
        None => false,
    }
}

pub(crate) fn client(address: &Url) -> Result<reqwest::Client, ConnectorError> {
    // Headers and calls go only to the server that the person chose.
    let within_origin = |attempt: Attempt| {
        let stays = attempt.previous().iter().all(|earlier| earlier.origin() == attempt.url().origin());
        let keeps_body = matches!(attempt.status().as_u16(), 307 | 308);
        if stays && keeps_body && attempt.previous().len() <= MOST_REDIRECTS {
            attempt.follow()
        } else {
            attempt.stop()
        }
    };
    // A kept connection that turns out dead would leave in doubt whether a call arrived.
    let mut builder = reqwest::Client::builder().pool_max_idle_per_host(0);
    if is_on_this_computer(address) {
        builder = builder.no_proxy();
    }
    let builder = builder.redirect(Policy::custom(within_origin)).user_agent("Throughline");
    builder.build().map_err(|error| ConnectorError::Unreachable { detail: error.to_string() })
}

pub(crate) fn config(
    settings: &ConnectorSettings,
    secrets: &Secrets,
) -> Result<StreamableHttpClientTransportConfig, ConnectorError> {
    let mut url = settings.url.clone().unwrap_or_default();
    let mut headers = settings.headers.clone();
    for (name, value) in &secrets.0 {
        if url.contains(&reference(name)) {
            url = url.replace(
                &reference(name),
                &String::from_iter(form_urlencoded::byte_serialize(value.as_bytes())),
            );
        } else if name != CLIENT_SECRET {
            headers.insert(name.clone(), value.clone());
        }
    }
    let mut config = StreamableHttpClientTransportConfig::with_uri(url)
        .max_sse_event_size(MOST_BYTES)
        .max_json_response_size(MOST_BYTES)
        // That would send the call again.
        .reinit_on_expired_session(false);
    for (name, value) in headers {
        let (Ok(header), Ok(mut value)) = (HeaderName::try_from(&name), HeaderValue::try_from(value)) else {
            return Err(ConnectorError::BadHeader { name });
        };
        value.set_sensitive(true);
        config.custom_headers.insert(header, value);
    }
    Ok(config)
}
