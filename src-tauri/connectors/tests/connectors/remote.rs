//! Connectors with an address, and signing in to them.

use std::collections::HashMap;

use axum::http::StatusCode;
use serde_json::json;
use throughline_connectors::{ConnectorError, ConnectorState, SignIn};
use url::Url;

use crate::service::Service;
use crate::{App, NAME, ran_apart};

async fn app_at(service: &Service) -> App {
    let app = App::new();
    app.paste(json!({ "url": service.url() }), &[]).await.unwrap();
    app
}

async fn browse(address: &str) -> reqwest::Result<String> {
    reqwest::Client::builder().no_proxy().build()?.get(address).send().await?.error_for_status()?.text().await
}

/// Where the browser is to come back to, and the state that it must bring.
fn way_back(sign_in: &SignIn) -> (String, String) {
    let query: HashMap<_, _> = Url::parse(&sign_in.address).unwrap().query_pairs().into_owned().collect();
    (query["redirect_uri"].clone(), query["state"].clone())
}

#[tokio::test]
async fn secrets_reach_their_server_and_no_other() {
    if ran_apart(|_, _| {}) {
        return;
    }
    let (service, elsewhere, app) = (Service::start().await, Service::start().await, App::new());
    let entry =
        json!({ "url": format!("{}?key=<KEY>", service.url()), "headers": { "X-Key": "Key YOUR_KEY" } });
    app.paste(entry, &["in-the-header", "in the&query"]).await.unwrap();
    assert_eq!(app.call("count", json!({})).await.unwrap().text, r#"{"rakes":2}"#);
    let (_, headers, query) = service.record().requests.pop().unwrap();
    assert_eq!(
        (headers["x-key"].to_str().unwrap(), query.as_str()),
        ("Key in-the-header", "key=in+the%26query")
    );
    app.assert_no_file_holds("in-the-header");
    app.assert_no_file_holds("query");

    service.record().moved_to = Some(elsewhere.url());
    assert!(app.call("count", json!({})).await.is_err());
    app.models.edit_connector(NAME, |settings| settings.url = Some(elsewhere.url())).unwrap();
    assert!(matches!(app.connectors.tools(NAME).await, Err(ConnectorError::SecretMissing { .. })));
    assert!(elsewhere.record().requests.is_empty());
}

#[tokio::test]
async fn a_call_that_the_server_fails_is_not_sent_again() {
    let service = Service::start().await;
    let app = app_at(&service).await;
    service.record().fails_with = Some(StatusCode::BAD_GATEWAY);
    assert!(app.call("count", json!({})).await.unwrap_err().may_have_run());
    service.record().fails_with = Some(StatusCode::NOT_FOUND);
    assert_eq!(app.call("count", json!({})).await, Err(ConnectorError::SessionEnded));
    assert_eq!((service.count("initialize"), service.count("tools/call")), (1, 2));

    app.call("count", json!({})).await.unwrap();
    assert_eq!((service.count("initialize"), service.count("tools/call")), (2, 3));
    assert_eq!(
        app.connectors.sign_in(NAME, String::new()).await.map(drop),
        Ok(()),
        "a sign-in may be optional"
    );
}

#[tokio::test]
async fn a_wrong_address_says_what_answered() {
    let (service, app) = (Service::start().await, App::new());
    app.set(NAME, json!({ "url": service.origin }));
    assert_eq!(app.connectors.tools(NAME).await, Err(ConnectorError::Status { status: 404 }));

    // Bound, so that it is ours, and not listening.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    app.set(NAME, json!({ "url": format!("http://{}/mcp", closed.local_addr().unwrap()) }));
    assert!(matches!(app.connectors.tools(NAME).await, Err(ConnectorError::Unreachable { .. })));
}

#[tokio::test]
async fn a_sign_in_is_asked_for_then_renewed_and_forgotten() {
    if ran_apart(|_, _| {}) {
        return;
    }
    let service = Service::start().await;
    service.record().token = Some("none yet".into());
    let app = app_at(&service).await;
    assert_eq!(app.call("count", json!({})).await, Err(ConnectorError::SignInNeeded));
    assert_eq!(app.view().signing_in, None);

    let sign_in = app.connectors.sign_in(NAME, "Farewell".into()).await.unwrap();
    assert_eq!(app.view().signing_in.as_ref(), Some(&sign_in.address));
    let stray = browse(&format!("{}?code=2&state=stray", way_back(&sign_in).0)).await;
    assert_eq!(stray.unwrap_err().status(), Some(StatusCode::BAD_REQUEST));
    assert_eq!(browse(&sign_in.address).await.unwrap(), "Farewell");
    let place = sign_in.finished().await.unwrap();
    let view = app.view();
    assert_eq!((view.state, view.signed_in, view.signing_in), (ConnectorState::Running, Some(place), None));

    for renewed in 1..=2 {
        app.connectors.stop(NAME).await;
        app.connectors.tools(NAME).await.unwrap();
        service.record().token = Some("expired".into());
        app.call("count", json!({})).await.unwrap();
        let grant = service.record().grants[renewed].clone();
        assert_eq!(grant["refresh_token"], format!("renews-granted-token-{renewed}"));
        assert_eq!((&grant["resource"], service.count("tools/call")), (&service.url(), renewed));
    }
    app.assert_no_file_holds("granted-token");

    service.record().claimed_issuer = Some(format!("{}/another", service.origin));
    app.connectors.stop(NAME).await;
    assert_eq!(app.connectors.tools(NAME).await, Err(ConnectorError::SignInNeeded), "under another issuer");
    service.record().claimed_issuer = None;
    app.connectors.tools(NAME).await.unwrap();

    app.connectors.sign_out(NAME).await.unwrap();
    app.models.edit_connector(NAME, |settings| settings.signed_in = true).unwrap();
    assert_eq!(app.connectors.tools(NAME).await, Err(ConnectorError::SignInNeeded));
}

#[tokio::test]
async fn a_sign_in_that_is_refused_given_up_or_from_another_issuer_gets_no_token() {
    let (service, other) = (Service::start().await, Service::start().await);
    service.record().token = Some("none yet".into());
    let app = app_at(&service).await;
    for (answer, said) in
        [("error=access_denied".into(), "access_denied"), (format!("code=1&iss={}", other.origin), "issuer")]
    {
        let sign_in = app.connectors.sign_in(NAME, String::new()).await.unwrap();
        let (address, state) = way_back(&sign_in);
        browse(&format!("{address}?state={state}&{answer}")).await.unwrap();
        let error = sign_in.finished().await.unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
        assert_eq!((app.view().last_error, app.view().signing_in), (Some(error), None));
    }
    let sign_in = app.connectors.sign_in(NAME, String::new()).await.unwrap();
    app.connectors.stop(NAME).await;
    assert_eq!(sign_in.finished().await, Err(ConnectorError::Stopped));

    service.record().claimed_issuer = Some(other.origin.clone());
    let refused = app.connectors.sign_in(NAME, String::new()).await.map(drop);
    assert!(matches!(refused, Err(ConnectorError::SignInFailed { .. })), "{refused:?}");
    assert!(service.record().grants.is_empty());
}
