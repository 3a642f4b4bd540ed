use axum::Json;
use axum::http::StatusCode;
use axum::response::Redirect;
use serde_json::{Value, json};
use tempfile::TempDir;
use throughline_models::SearchService::{Brave, Ollama, Searxng, Tavily};
use throughline_models::{KeyPlace, Models, ModelsOptions, SearchService};
use throughline_web::{Found, SearchChoice, WebError, choose_search, query_as_sent, search};

use crate::mock::Mock;

/// Cargo sets this variable for a test, so it can stand for one that holds a key.
const KEYED: &str = "api_key_env = 'CARGO_PKG_NAME'";
const KEY: &str = env!("CARGO_PKG_NAME");

fn open(folder: &TempDir) -> Models {
    let options =
        ModelsOptions { data_dir: folder.path().into(), program: None, discover: Some(String::new()) };
    Models::open(options, || {}).unwrap()
}

async fn search_with(settings: &str) -> Result<Vec<Found>, WebError> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("settings.toml"), format!("[web]\n{settings}")).unwrap();
    let models = open(&folder);
    assert_eq!(models.view().problem, None);
    search(&models, " tea &\n\"milk\" ").await
}

async fn ask(service: SearchService, server: &Mock, more: &str) -> Result<Vec<Found>, WebError> {
    search_with(&format!("search = {}\nbase_url = '{}'\n{more}", json!(service), server.url("/"))).await
}

#[tokio::test]
async fn each_service_is_asked_in_its_own_way() {
    let listed =
        json!({ "results": [{ "title": "Tea", "url": "https://example.org/tea", "content": "Hot." }] });
    let brave = json!({ "web": { "results": [{ "title": "Tea", "url": "https://example.org/tea", "description": "Hot." }] } });
    let bearer = format!("authorization: Bearer {KEY}");
    let cases = [
        (Tavily, "", "POST /search", "x-tavily-access-mode: keyless".to_owned()),
        (Tavily, KEYED, "POST /search", bearer.clone()),
        (Ollama, KEYED, "POST /api/web_search", bearer),
        (
            Brave,
            KEYED,
            "GET /res/v1/web/search?q=tea+%26+%22milk%22&count=8",
            format!("x-subscription-token: {KEY}"),
        ),
        (Searxng, KEYED, "GET /search?q=tea+%26+%22milk%22&format=json", String::new()),
    ];
    for (service, key, line, proof) in cases {
        let server = Mock::always(Json(if service == Brave { brave.clone() } else { listed.clone() })).await;
        let found =
            Found { title: "Tea".into(), url: "https://example.org/tea".into(), snippet: "Hot.".into() };
        assert_eq!(ask(service, &server, key).await, Ok(vec![found]));
        let request = server.received().remove(0);
        assert_eq!(format!("{} {}", request.method, request.uri), line);
        let proofs = request
            .headers
            .iter()
            .filter(|(name, _)| *name == "authorization" || name.as_str().starts_with("x-"));
        assert_eq!(
            proofs.map(|(name, value)| format!("{name}: {}", value.to_str().unwrap())).collect::<String>(),
            proof
        );
        if request.method == "POST" {
            let body: Value = serde_json::from_slice(&request.body).unwrap();
            assert_eq!(body, json!({ "query": "tea & \"milk\"", "max_results": 8 }));
        }
    }
}

#[tokio::test]
async fn results_are_few_plain_short_and_on_the_web() {
    let mut results = vec![
        json!({ "title": "Script", "url": "javascript:go()" }),
        json!(7),
        json!({ "title": "A <strong>Vec</strong><String>\n&amp; it&#x27;s", "url": "https://example.org/0#a", "content": "a<br/>b < c" }),
        json!({ "title": "Again", "url": "https://example.org/0" }),
    ];
    results.extend((1..20).map(
        |number| json!({ "url": format!("https://example.org/{number}"), "content": "東".repeat(900) }),
    ));
    let found = ask(Searxng, &Mock::always(Json(json!({ "results": results }))).await, "").await.unwrap();
    assert_eq!(found.len(), 8);
    assert_eq!(
        [&found[0].title, &found[0].url, &found[0].snippet],
        ["A Vec<String> & it's", "https://example.org/0", "a b < c"]
    );
    assert_eq!((&*found[1].title, &found[1].snippet), ("example.org", &format!("{}…", "東".repeat(500))));

    assert_eq!(
        ask(Brave, &Mock::always(Json(json!({ "type": "search" }))).await, KEYED).await,
        Ok(Vec::new())
    );
}

#[tokio::test]
async fn a_refusal_names_its_cause_and_never_the_key() {
    let code = |code| json!({ "error": { "code": code } });
    let failed = WebError::SearchFailed { service: Ollama, status: 500, detail: "No luck with …".into() };
    let cases = [
        (Tavily, "", 429, code("limit"), WebError::KeylessLimit { service: Tavily }),
        (Tavily, KEYED, 432, json!({}), WebError::RateLimit { service: Tavily }),
        (Tavily, KEYED, 401, json!({}), WebError::KeyRefused { service: Tavily }),
        (Brave, KEYED, 422, code("SUBSCRIPTION_TOKEN_INVALID"), WebError::KeyRefused { service: Brave }),
        (Brave, KEYED, 429, code("RATE_LIMITED"), WebError::RateLimit { service: Brave }),
        (Ollama, KEYED, 500, json!({ "error": format!("No luck with {KEY}") }), failed),
        (Searxng, "", 403, json!(null), WebError::JsonSwitchedOff),
        (Searxng, "", 200, json!("<html>"), WebError::NotResults { service: Searxng }),
        (
            Searxng,
            "",
            200,
            json!({ "results": [], "unresponsive_engines": [["a", "timeout"]] }),
            WebError::EnginesDown,
        ),
    ];
    for (service, key, status, body, error) in cases {
        let server = Mock::always((StatusCode::from_u16(status).unwrap(), Json(body))).await;
        assert_eq!(ask(service, &server, key).await, Err(error));
    }
}

#[tokio::test]
async fn nothing_is_sent_while_a_key_or_an_address_is_missing() {
    let server = Mock::always("").await;
    assert_eq!(ask(Brave, &server, "").await, Err(WebError::KeyNeeded { service: Brave }));
    let variable = "THROUGHLINE_TEST_UNSET".to_owned();
    assert_eq!(
        ask(Tavily, &server, &format!("api_key_env = '{variable}'")).await,
        Err(WebError::KeyVariableEmpty { variable })
    );
    assert!(server.received().is_empty());
    assert_eq!(search_with("search = 'searxng'").await, Err(WebError::AddressNeeded { service: Searxng }));
}

#[tokio::test]
async fn neither_the_key_nor_the_query_follows_a_redirect() {
    let elsewhere = Mock::always("").await;
    let server = Mock::always(Redirect::temporary(elsewhere.url("/search").as_str())).await;
    let origin = elsewhere.url("/").origin().ascii_serialization();
    assert_eq!(ask(Brave, &server, KEYED).await, Err(WebError::ServiceMoved { service: Brave, origin }));
    assert!(elsewhere.received().is_empty());
}

/// The key stays in memory, so no keychain is opened.
fn choice(service: SearchService, server: &Mock, key: Option<&str>) -> SearchChoice {
    let base_url = Some(format!(" 127.0.0.1:{}/search?q=old ", server.port));
    SearchChoice {
        service,
        base_url,
        key: key.map(Into::into),
        keep_key: true,
        key_place: KeyPlace::UntilClose,
    }
}

#[tokio::test]
async fn a_choice_is_saved_only_once_it_has_answered_and_its_key_stays_with_its_server() {
    let folder = TempDir::new().unwrap();
    let models = open(&folder);
    let refusing = Mock::always(StatusCode::UNAUTHORIZED).await;
    let refused = choose_search(&models, choice(Tavily, &refusing, Some("wrong"))).await;
    assert_eq!(
        (refused, models.settings().web.search),
        (Err(WebError::KeyRefused { service: Tavily }), None)
    );

    let server = Mock::always(Json(json!({ "results": [] }))).await;
    choose_search(&models, choice(Tavily, &server, Some(" right "))).await.unwrap();
    choose_search(&models, choice(Tavily, &server, None)).await.unwrap();
    search(&models, "tea").await.unwrap();
    let seen: Vec<_> = server
        .received()
        .iter()
        .map(|it| format!("{} {}", it.uri, it.headers["authorization"].to_str().unwrap()))
        .collect();
    assert_eq!(seen, ["/search Bearer right"; 3]);
    assert!(!std::fs::read_to_string(folder.path().join("settings.toml")).unwrap().contains("right"));

    let other_service = choose_search(&models, choice(Ollama, &server, None)).await;
    assert_eq!(other_service, Err(WebError::KeyNeeded { service: Ollama }));
    choose_search(&models, choice(Tavily, &refusing, None)).await.unwrap_err();
    assert!(!refusing.received()[1].headers.contains_key("authorization"));
}

#[test]
fn a_long_query_is_cut_to_what_every_service_takes() {
    assert_eq!(query_as_sent(&"tea ".repeat(90)), ["tea"; 50].join(" "));
    assert_eq!(query_as_sent(&"茶".repeat(900)), "茶".repeat(400));
}
