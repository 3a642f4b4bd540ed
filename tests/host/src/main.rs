//! Serves the built UI and the real engine on loopback, so that tests can drive both from a browser.
//! It prints its address, and stops when its standard input closes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response, Sse, sse};
use axum::routing::{get, post};
use axum::{Json, Router};
use clap::Parser;
use throughline_engine::api::Request;
use throughline_engine::{Engine, EngineOptions};

#[derive(Parser)]
struct Arguments {
    #[arg(long)]
    data_dir: PathBuf,
    /// The built UI
    #[arg(long)]
    ui: PathBuf,
    /// The content security policy to serve it under
    #[arg(long)]
    csp: String,
    /// The program that hosts the built-in model
    #[arg(long)]
    program: Option<PathBuf>,
    /// Where to look for servers, as in THROUGHLINE_DISCOVER
    #[arg(long, default_value = "")]
    discover: String,
    #[arg(long, default_value_t = 0)]
    port: u16,
}

struct Host {
    engine: Engine,
    ui: PathBuf,
    csp: String,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    throughline_engine::serve_if_reader();
    let Arguments { data_dir, ui, csp, program, discover, port } = Arguments::parse();
    let _logging = throughline_engine::start_logging(&data_dir);
    let engine = Engine::open(EngineOptions { data_dir, program, discover: Some(discover), in_app: true })?;
    let routes = Router::new()
        .route("/request", post(request))
        .route("/events", get(events))
        .fallback(get(asset))
        .layer(DefaultBodyLimit::disable())
        .with_state(Arc::new(Host { engine: engine.clone(), ui, csp }));
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
    println!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, routes).into_future());
    tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await?;
    engine.shut_down().await;
    Ok(())
}

async fn request(State(host): State<Arc<Host>>, Json(request): Json<Request>) -> Response {
    // A task of its own, since the app finishes a request even when the page that made it is gone.
    match tokio::spawn(async move { host.engine.handle(request).await }).await {
        Ok(Ok(reply)) => Json(reply).into_response(),
        Ok(Err(failure)) => (StatusCode::CONFLICT, Json(failure)).into_response(),
        Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
    }
}

async fn events(State(host): State<Arc<Host>>) -> impl IntoResponse {
    Sse::new(futures::stream::unfold(host.engine.subscribe(), |mut events| async {
        let mut batch = Vec::new();
        let open = events.recv_many(&mut batch, 1024).await > 0;
        open.then(|| (sse::Event::default().json_data(batch), events))
    }))
}

async fn asset(State(host): State<Arc<Host>>, uri: Uri) -> Result<Response, StatusCode> {
    let path = match uri.path().trim_start_matches('/') {
        "" => Path::new("index.html"),
        path if path.contains("..") => return Err(StatusCode::NOT_FOUND),
        path => Path::new(path),
    };
    let media_type = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let bytes = tokio::fs::read(host.ui.join(path)).await.map_err(|_| StatusCode::NOT_FOUND)?;
    let headers = [(header::CONTENT_TYPE, media_type), (header::CONTENT_SECURITY_POLICY, &host.csp)];
    Ok((headers, bytes).into_response())
}
