//! Asking a search service.

use std::time::Duration;

use reqwest::header::ACCEPT;
use reqwest::{Client, RequestBuilder};
use serde_json::json;
use throughline_models::SearchService;
use throughline_providers::Key;
use url::Url;

use crate::WebError;
use crate::links::checked;
use crate::results::{Found, RESULTS, refusal, results};
use crate::transfer::{body, client_for, location, unreachable, within};

/// Brave's limits, which are the tightest.
const QUERY_CHARACTERS: usize = 400;
const QUERY_WORDS: usize = 50;
const SEARCH_TIME: Duration = Duration::from_secs(30);
const ANSWER_MEGABYTES: usize = 10;

/// What the service gets of `query`.
pub fn query_as_sent(query: &str) -> String {
    let words: Vec<_> = query.split_whitespace().take(QUERY_WORDS).collect();
    words.join(" ").chars().take(QUERY_CHARACTERS).collect::<String>().trim_end().to_owned()
}

pub struct Searcher {
    pub service: SearchService,
    /// Where queries go. It is the person's own choice, so it may be private.
    pub url: Url,
    pub key: Option<Key>,
}

impl Searcher {
    pub fn new(service: SearchService, base_url: Option<&str>) -> Result<Self, WebError> {
        let (usual, path) = match service {
            SearchService::Tavily => (Some("https://api.tavily.com"), "/search"),
            SearchService::Brave => (Some("https://api.search.brave.com"), "/res/v1/web/search"),
            SearchService::Ollama => (Some("https://ollama.com"), "/api/web_search"),
            SearchService::Searxng => (None, "/search"),
        };
        let base = base_url
            .filter(|it| !it.trim().is_empty())
            .or(usual)
            .ok_or(WebError::AddressNeeded { service })?;
        let url = Url::parse(base).ok().and_then(|url| checked(url).ok());
        let mut url = url.ok_or(WebError::BadServiceAddress { service })?;
        // People paste the address of a page of results.
        let folder = url.path().trim_end_matches('/');
        let path = format!("{}{path}", folder.strip_suffix(path).unwrap_or(folder));
        url.set_path(&path);
        url.set_query(None);
        Ok(Self { service, url, key: None })
    }

    pub async fn search(&self, query: &str) -> Result<Vec<Found>, WebError> {
        let query = query_as_sent(query);
        if query.is_empty() {
            return Err(WebError::EmptyQuery);
        }
        within(SEARCH_TIME, &self.url, self.ask(&query)).await
    }

    async fn ask(&self, query: &str) -> Result<Vec<Found>, WebError> {
        let service = self.service;
        let client = client_for(&self.url).build().map_err(|error| unreachable(&self.url, error))?;
        let request = self.request(&client, query)?.header(ACCEPT, "application/json");
        let response = request.send().await.map_err(|error| unreachable(&self.url, error))?;
        let status = response.status();
        // No redirect is followed: the query and the key go only where the person chose.
        if status.is_redirection()
            && let Some(moved) = location(&response)
            && moved.origin() != self.url.origin()
        {
            return Err(WebError::ServiceMoved { service, origin: moved.origin().ascii_serialization() });
        }
        let answer = serde_json::from_slice(&body(response, ANSWER_MEGABYTES).await?).unwrap_or_default();
        if !status.is_success() {
            return Err(refusal(service, status.as_u16(), &answer, self.key.as_ref()));
        }
        results(service, &answer)
    }

    fn request(&self, client: &Client, query: &str) -> Result<RequestBuilder, WebError> {
        let post = || client.post(self.url.clone()).json(&json!({ "query": query, "max_results": RESULTS }));
        let get = || client.get(self.url.clone()).query(&[("q", query)]);
        Ok(match (self.service, self.key.as_ref().map(Key::reveal)) {
            (SearchService::Tavily | SearchService::Ollama, Some(key)) => post().bearer_auth(key),
            (SearchService::Tavily, None) => post().header("X-Tavily-Access-Mode", "keyless"),
            (SearchService::Brave, Some(key)) => {
                get().query(&[("count", RESULTS)]).header("X-Subscription-Token", key)
            }
            (service @ (SearchService::Brave | SearchService::Ollama), None) => {
                return Err(WebError::KeyNeeded { service });
            }
            (SearchService::Searxng, _) => get().query(&[("format", "json")]),
        })
    }
}
