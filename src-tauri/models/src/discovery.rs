//! Finds the model servers that are running on this computer.

use std::time::Duration;

use futures::future::join_all;
use throughline_providers::{Endpoint, Service, Vendor};

use crate::{FoundServer, Models, ProviderKind};

const PATIENCE: Duration = Duration::from_secs(4);
const OLLAMA_PORT: u16 = 11434;
/// Its default until 2026.
const OLDER_LLAMA_SERVER: &str = "http://127.0.0.1:8080/v1";

type Place = (&'static Service, String);

impl Models {
    /// Sends no key. Servers that have a model come first.
    pub async fn discover(&self) -> Vec<FoundServer> {
        let places = match &self.discover {
            Some(list) => listed_places(list),
            None => usual_places(std::env::var("OLLAMA_HOST").ok().as_deref()),
        };
        let mut endpoints: Vec<Endpoint> = Vec::new();
        for (service, address) in places {
            // Any program may have llama-server's port, so it has to prove what it is.
            let preset = if service.vendor == Vendor::LlamaServer { None } else { Some(service) };
            if let Ok(endpoint) = Endpoint::new(service.protocol, preset, Some(&address))
                && !endpoints.iter().any(|earlier| earlier.is_same_server(&endpoint))
            {
                endpoints.push(endpoint);
            }
        }
        let mut found: Vec<FoundServer> =
            join_all(endpoints.into_iter().map(look)).await.into_iter().flatten().collect();
        found.sort_by_key(|server| server.models.is_empty());
        found
    }
}

async fn look(endpoint: Endpoint) -> Option<FoundServer> {
    let listing = tokio::time::timeout(PATIENCE, endpoint.list()).await.ok()?.ok()?;
    if listing.service.vendor == Vendor::Other && listing.models.is_empty() {
        return None;
    }
    Some(FoundServer {
        label: listing.service.name(),
        kind: ProviderKind::speaking(endpoint.protocol),
        preset: listing.service.id.into(),
        base_url: endpoint.base_url().into(),
        models: listing.models.into_iter().map(|model| model.id).collect(),
    })
}

fn listed_places(list: &str) -> Vec<Place> {
    let place = |item: &str| {
        let place = item
            .split_once('=')
            .and_then(|(id, address)| Some((Service::named(id.trim())?, address.trim().to_owned())));
        if place.is_none() {
            tracing::warn!("THROUGHLINE_DISCOVER has an item that is not preset=address");
        }
        place
    };
    list.split(',').filter(|item| !item.trim().is_empty()).filter_map(place).collect()
}

fn usual_places(ollama_host: Option<&str>) -> Vec<Place> {
    let moved = ollama_host.and_then(ollama_address).map(|address| (Service::of(Vendor::Ollama), address));
    let usual = [Vendor::Ollama, Vendor::LmStudio, Vendor::LlamaServer].map(Service::of);
    let usual = usual.map(|service| (service, service.base_url.to_owned()));
    moved
        .into_iter()
        .chain(usual)
        .chain([(Service::of(Vendor::LlamaServer), OLDER_LLAMA_SERVER.to_owned())])
        .collect()
}

/// As Ollama reads `OLLAMA_HOST`: the scheme, the host and the port are each optional.
fn ollama_address(host: &str) -> Option<String> {
    let host = host.trim().trim_matches(['"', '\'']);
    let has_scheme = host.contains("://");
    let mut address = url::Url::parse(&match host {
        _ if has_scheme => host.to_owned(),
        _ if host.starts_with(':') => format!("http://127.0.0.1{host}"),
        _ => format!("http://{host}"),
    })
    .ok()?;
    if !has_scheme && address.port().is_none() && !host.ends_with(":80") {
        address.set_port(Some(OLLAMA_PORT)).ok()?;
    }
    // That is where it listens, which Windows cannot connect to.
    if matches!(address.host_str(), Some("0.0.0.0" | "[::]")) {
        address.set_host(Some("127.0.0.1")).ok()?;
    }
    Some(address.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ollama_host_is_read_as_ollama_reads_it() {
        for (host, address) in [
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            (":5001", "http://127.0.0.1:5001/"),
            ("localhost:5001", "http://localhost:5001/"),
            ("[::]:5001", "http://127.0.0.1:5001/"),
            (" \"https://den.example\" ", "https://den.example/"),
        ] {
            assert_eq!(ollama_address(host).as_deref(), Some(address));
        }
        assert_eq!(ollama_address(""), None);
    }

    #[test]
    fn the_usual_places_start_with_ollama_host() {
        let places = usual_places(Some(":5001"));
        let ids: Vec<_> = places.iter().map(|(service, _)| service.id).collect();
        assert_eq!(ids, ["ollama", "ollama", "lm-studio", "llama-server", "llama-server"]);
        assert_eq!(places[0].1, "http://127.0.0.1:5001/");
    }
}
