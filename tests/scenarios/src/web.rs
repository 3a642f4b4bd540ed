//! A search service in SearXNG's shape, and some pages, on one loopback address.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::{Query, State};
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::Setup;

#[derive(Default)]
struct Site {
    address: String,
    /// The HTML of each page, or the address to which it leads on.
    pages: Mutex<Vec<(String, String)>>,
    visits: Mutex<Vec<String>>,
}

pub struct Web {
    site: Arc<Site>,
    _serving: Runtime,
}

impl Web {
    pub fn start() -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let site = Arc::new(Site {
            address: format!("http://{}", listener.local_addr().unwrap()),
            ..Site::default()
        });
        runtime.spawn(
            axum::serve(listener, axum::Router::new().fallback(serve).with_state(site.clone())).into_future(),
        );
        Self { site, _serving: runtime }
    }

    /// Gives its address. Every search finds it.
    pub fn page(&self, name: &str, text: &str) -> String {
        let body: String = text.lines().map(|line| format!("<p>{line}</p>")).collect();
        self.add(name, format!("<!doctype html><title>About {name}</title><article>{body}</article>"))
    }

    pub fn redirect(&self, name: &str, to: &str) -> String {
        self.add(name, to.to_owned())
    }

    fn add(&self, name: &str, content: String) -> String {
        self.site.pages.lock().unwrap().push((format!("/{name}"), content));
        format!("{}/{name}", self.site.address)
    }

    /// A page's path, or a search's query.
    pub fn visits(&self) -> Vec<String> {
        self.site.visits.lock().unwrap().clone()
    }
}

impl Setup {
    /// The web stays off.
    pub fn searching(self, web: &Web) -> Self {
        self.set("web.search", "searxng").set("web.base_url", web.site.address.as_str())
    }
}

async fn serve(
    State(site): State<Arc<Site>>,
    uri: Uri,
    Query(query): Query<HashMap<String, String>>,
) -> Response {
    site.visits.lock().unwrap().push(query.get("q").cloned().unwrap_or_else(|| uri.path().to_owned()));
    let pages = site.pages.lock().unwrap();
    if uri.path() == "/search" {
        let found = |(path, _): &(String, String)| json!({"url": format!("{}{path}", site.address), "title": &path[1..], "content": "A snippet."});
        return axum::Json(json!({"results": pages.iter().map(found).collect::<Value>()})).into_response();
    }
    match pages.iter().find(|(path, _)| path == uri.path()) {
        Some((_, to)) if to.starts_with("http") => Redirect::temporary(to).into_response(),
        Some((_, html)) => ([(CONTENT_TYPE, "text/html; charset=utf-8")], html.clone()).into_response(),
        None => axum::http::StatusCode::NOT_FOUND.into_response(),
    }
}
