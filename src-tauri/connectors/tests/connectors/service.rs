//! A connector on loopback, with an issuer of its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::extract::{Query, RawQuery, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use serde_json::{Value, json};

type Fields = HashMap<String, String>;

#[derive(Default)]
pub struct Record {
    /// Set: the only token that is accepted.
    pub token: Option<String>,
    /// The status of the answer to the next call.
    pub fails_with: Option<StatusCode>,
    /// Set: every request is sent on to this.
    pub moved_to: Option<String>,
    /// Set: this stands in the metadata in place of the true issuer.
    pub claimed_issuer: Option<String>,
    pub requests: Vec<(Value, HeaderMap, String)>,
    pub grants: Vec<Fields>,
}

#[derive(Clone)]
pub struct Service {
    pub origin: String,
    record: Arc<Mutex<Record>>,
}

impl Service {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let service =
            Self { origin: format!("http://{}", listener.local_addr().unwrap()), record: Arc::default() };
        let client = json!({ "client_id": "app", "client_secret": "hush", "redirect_uris": [] });
        let routes = Router::new()
            .route("/mcp", post(serve))
            .route("/.well-known/oauth-authorization-server", get(metadata))
            .route("/register", post(Json(client)))
            .route("/authorize", get(authorize))
            .route("/token", post(grant));
        tokio::spawn(axum::serve(listener, routes.with_state(service.clone())).into_future());
        service
    }

    pub fn url(&self) -> String {
        format!("{}/mcp", self.origin)
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap()
    }

    /// How many requests with this method were let in.
    pub fn count(&self, method: &str) -> usize {
        self.record().requests.iter().filter(|(request, ..)| request["method"] == method).count()
    }
}

async fn serve(
    State(service): State<Service>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    Json(request): Json<Value>,
) -> Response {
    let mut record = service.record();
    if let Some(address) = &record.moved_to {
        return Redirect::temporary(address).into_response();
    }
    if let Some(token) = &record.token
        && headers.get("authorization").is_none_or(|given| *given != format!("Bearer {token}"))
    {
        return (StatusCode::UNAUTHORIZED, [("www-authenticate", "Bearer")]).into_response();
    }
    record.requests.push((request.clone(), headers, query.unwrap_or_default()));
    let result = match request["method"].as_str().unwrap() {
        "initialize" => json!({
            "protocolVersion": "2025-11-25",
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "service", "version": "1" },
        }),
        "tools/list" => json!({ "tools": [{ "name": "count", "inputSchema": {} }] }),
        "tools/call" => match record.fails_with.take() {
            Some(status) => return status.into_response(),
            None => json!({ "content": [], "structuredContent": { "rakes": 2 } }),
        },
        "server/discover" => return StatusCode::BAD_REQUEST.into_response(),
        _ => return StatusCode::ACCEPTED.into_response(),
    };
    ([("mcp-session-id", "1")], Json(json!({ "jsonrpc": "2.0", "id": request["id"], "result": result })))
        .into_response()
}

async fn metadata(State(service): State<Service>) -> Json<Value> {
    let origin = &service.origin;
    Json(json!({
        "issuer": service.record().claimed_issuer.as_ref().unwrap_or(origin),
        "authorization_endpoint": format!("{origin}/authorize"),
        "token_endpoint": format!("{origin}/token"),
        "registration_endpoint": format!("{origin}/register"),
    }))
}

async fn authorize(Query(query): Query<Fields>) -> Redirect {
    Redirect::to(&format!("{}?code=1&state={}", query["redirect_uri"], query["state"]))
}

async fn grant(
    State(service): State<Service>,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Json<Value> {
    assert_eq!(headers["authorization"], "Basic YXBwOmh1c2g=", "app:hush");
    let mut record = service.record();
    record.grants.push(fields);
    let token = format!("granted-token-{}", record.grants.len());
    record.token = Some(token.clone());
    Json(json!({ "access_token": token, "token_type": "Bearer", "refresh_token": format!("renews-{token}") }))
}
