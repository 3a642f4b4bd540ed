//! A loopback Hugging Face, which serves one set of files under every name of `test` or `ibm-granite`.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Json, Redirect, Response};
use axum::routing::get;
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use sha2::Digest;

use crate::parrot::Files;

/// Hugging Face keeps any larger file outside Git.
const LARGE_BYTES: usize = 10_000_000;

#[derive(Default)]
pub struct Stock {
    pub files: Vec<(Value, Bytes)>,
    pub fault: Option<Fault>,
    /// As a mirror that keeps no older commit.
    pub only_main: bool,
    /// The file and the first byte of each request for content.
    pub fetches: Vec<(String, usize)>,
}

#[derive(Clone, Copy)]
pub enum Fault {
    /// Nothing from this byte on is ever sent.
    EndsAt(usize),
    StallsAt(usize),
    /// Each connection breaks after this many bytes.
    BreaksEvery(usize),
    IgnoresRanges,
    Corrupts,
    Refuses(StatusCode),
}

#[derive(Clone)]
pub struct Hub {
    pub url: String,
    stock: Arc<Mutex<Stock>>,
}

impl Hub {
    pub async fn serving(files: Files) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let hub = Self { url: format!("http://{}", listener.local_addr().unwrap()), stock: Arc::default() };
        hub.serve(files);
        let to_storage =
            async |Path((_, file)): Path<(String, String)>| Redirect::temporary(&format!("/storage/{file}"));
        let mut routes = Router::new();
        for owner in ["test", "ibm-granite"] {
            routes = routes
                .route(&format!("/api/models/{owner}/{{model}}/revision/{{revision}}"), get(commit))
                .route(&format!("/api/models/{owner}/{{model}}/tree/c0ffee"), get(tree))
                .route(&format!("/{owner}/{{model}}/resolve/c0ffee/{{file}}"), get(to_storage));
        }
        let routes = routes.route("/storage/{file}", get(content)).fallback(StatusCode::UNAUTHORIZED);
        tokio::spawn(axum::serve(listener, routes.with_state(hub.clone())).into_future());
        hub
    }

    pub fn serve(&self, files: Files) {
        let listed = files.into_iter().map(|(path, content)| {
            let size = content.len();
            let mut listing = json!({ "type": "file", "path": path, "size": size, "oid": "0" });
            if path.ends_with(".gguf") || path.ends_with(".safetensors") || size > LARGE_BYTES {
                listing["lfs"] = json!({ "oid": format!("{:x}", sha2::Sha256::digest(&content)) });
            } else {
                let blob = sha1::Sha1::new_with_prefix(format!("blob {size}\0")).chain_update(&content);
                listing["oid"] = json!(format!("{:x}", blob.finalize()));
            }
            (listing, content.into())
        });
        *self.stock() = Stock { files: listed.collect(), ..Stock::default() };
    }

    pub fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap()
    }
}

async fn commit(State(hub): State<Hub>, Path((_, revision)): Path<(String, String)>) -> Response {
    if hub.stock().only_main && revision != "main" {
        return StatusCode::NOT_FOUND.into_response();
    }
    Json(json!({ "sha": "c0ffee", "siblings": [] })).into_response()
}

async fn tree(State(hub): State<Hub>) -> Json<Vec<Value>> {
    Json(hub.stock().files.iter().map(|(listing, _)| listing.clone()).collect())
}

async fn content(State(hub): State<Hub>, Path(file): Path<String>, headers: HeaderMap) -> Response {
    let range = headers["range"].to_str().unwrap();
    let from: usize = range.trim_start_matches("bytes=").trim_end_matches('-').parse().unwrap();
    let mut stock = hub.stock();
    let whole = stock.files.iter().find(|(listing, _)| listing["path"] == file).unwrap().1.clone();
    stock.fetches.push((file, from));
    let until = |end: usize| whole.slice(from..end.clamp(from, whole.len()));
    let first = |bytes: Bytes| stream::iter([Ok::<_, std::io::Error>(bytes)]);
    let body = match stock.fault {
        None => Body::from(until(usize::MAX)),
        Some(Fault::EndsAt(end)) => Body::from(until(end)),
        Some(Fault::StallsAt(end)) => Body::from_stream(first(until(end)).chain(stream::pending())),
        Some(Fault::BreaksEvery(length)) => {
            let reset = async {
                // Lets the bytes go out first.
                tokio::task::yield_now().await;
                Err(std::io::Error::other("reset"))
            };
            Body::from_stream(first(until(from + length)).chain(stream::once(reset)))
        }
        Some(Fault::IgnoresRanges) => return whole.into_response(),
        Some(Fault::Corrupts) => Body::from([&whole[from..whole.len() - 1], b"?"].concat()),
        Some(Fault::Refuses(status)) => return status.into_response(),
    };
    (StatusCode::PARTIAL_CONTENT, body).into_response()
}
