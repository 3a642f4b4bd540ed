//! Starting a program, listing its tools and calling them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::{Value, json};
use throughline_connectors::{ConnectorError, ConnectorState, OutputFile};
use throughline_models::Permission;

use crate::{App, NAME, eventually};

#[tokio::test]
async fn it_starts_once_when_first_needed_and_its_tools_are_known_after_a_restart() {
    let app = App::with_mock(json!({ "tools": [{ "name": "inventory" }], "filler_tools": 200 }));
    assert_eq!(app.connectors.known_tools(NAME), None);
    assert_eq!(app.view().state, ConnectorState::Stopped);
    assert!(app.logged("start").is_empty());

    let (tools, output) =
        tokio::join!(app.connectors.tools(NAME), app.call("inventory", json!({ "shelf": 2 })));
    let tools = tools.unwrap();
    assert_eq!((tools.len(), tools[0].spec.name.as_str()), (201, "shed__inventory"));
    assert_eq!(output.unwrap().text, r#"{"shelf":2}"#);
    assert_eq!(app.view().state, ConnectorState::Running);
    app.connectors.close().await;

    let reopened = App::open(Arc::clone(&app.folder));
    reopened.connectors.set_permission(NAME, "inventory", Permission::Allow).await.unwrap();
    assert_eq!(reopened.connectors.known_tools(NAME), Some(tools));
    assert_eq!(app.logged("start").len(), 1);
    reopened.set(NAME, reopened.mock(json!({})));
    assert_eq!(reopened.connectors.known_tools(NAME), None);
}

#[tokio::test]
async fn results_come_whole_with_their_pictures_up_to_the_limit() {
    let app = App::with_mock(json!({ "tools": [
        { "name": "large", "text": "0123456789", "repeat": 300_000, "picture": "iVBORw==" },
        { "name": "huge", "text": "0123456789", "repeat": 3_400_000 },
        { "name": "failing", "text": "No such shelf", "is_error": true },
    ] }));
    let large = app.call("large", json!({})).await.unwrap();
    assert_eq!((large.text.len(), large.is_error), (3_000_000, false));
    let picture =
        OutputFile { name: "result-1.png".into(), media_type: "image/png".into(), bytes: b"\x89PNG".into() };
    assert_eq!(large.files, [picture]);

    let huge = app.call("huge", json!({})).await.unwrap_err();
    assert_eq!(huge.to_string(), "The connector's answer is larger than 32 MB.");
    assert!(huge.may_have_run());
    for (tool, text) in [("failing", "No such shelf"), ("absent", "Unknown tool")] {
        let output = app.call(tool, json!({})).await.unwrap();
        assert_eq!((output.text.as_str(), output.is_error), (text, true));
    }
}

#[tokio::test]
async fn a_call_that_is_dropped_or_too_slow_is_cancelled_and_not_repeated() {
    let app = App::with_mock(json!({ "tools": [{ "name": "slow", "delay_ms": 60_000 }] }));
    tokio::select! {
        outcome = app.call("slow", json!({})) => panic!("{outcome:?}"),
        () = eventually("the call", || app.logged("call").len() == 1) => {}
    }
    eventually("its cancellation", || app.logged("cancel").len() == 1).await;

    app.models.edit_connector(NAME, |settings| settings.timeout_seconds = 1).unwrap();
    let error = app.call("slow", json!({})).await.unwrap_err();
    assert_eq!((&error, error.may_have_run()), (&ConnectorError::TimedOut { seconds: 1 }, true));
    eventually("its cancellation", || app.logged("cancel").len() == 2).await;
    assert_eq!((app.logged("start").len(), app.logged("call").len()), (1, 2));
}

#[tokio::test]
async fn a_program_that_dies_in_a_call_is_quoted_and_starts_again_only_for_the_next() {
    let app = App::with_mock(
        json!({ "tools": [{ "name": "fatal", "text": "no disk", "exit": 3 }, { "name": "fine" }] }),
    );
    let exited = ConnectorError::Exited { code: Some(3), last_words: "Giving up: no disk".into() };
    assert_eq!(
        app.call("fatal", json!({})).await,
        Err(ConnectorError::Interrupted { cause: Box::new(exited) })
    );
    eventually("the state", || app.view().state == ConnectorState::Stopped).await;
    assert!(app.view().last_error.unwrap().to_string().contains("no disk"));

    app.call("fine", json!({})).await.unwrap();
    assert_eq!((app.logged("start").len(), app.logged("call").len()), (2, 2));
    assert_eq!(app.view().last_error, None);
}

#[tokio::test]
async fn a_program_that_is_missing_or_ends_at_once_is_named_and_nothing_has_run() {
    let app = App::new();
    app.set(NAME, json!({ "command": "no-such-shed-server" }));
    let missing = app.call("any", json!({})).await.unwrap_err();
    assert_eq!(missing, ConnectorError::ProgramMissing { program: "no-such-shed-server".into() });
    assert_eq!((missing.may_have_run(), app.view().last_error), (false, Some(missing)));

    app.set(NAME, app.mock(json!({ "misspelt": true })));
    let ended = app.call("any", json!({})).await.unwrap_err();
    assert!(matches!(ended, ConnectorError::Exited { code: Some(101), .. }), "{ended:?}");
    assert!(!ended.may_have_run());
}

#[tokio::test]
async fn a_program_that_cannot_bear_the_probe_gets_the_old_handshake() {
    let app = App::with_mock(json!({ "insists_on_initialize": true, "filler_tools": 1 }));
    assert_eq!(app.connectors.tools(NAME).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_changed_list_of_tools_is_followed_and_announced() {
    let app = App::with_mock(json!({ "tools": [{ "name": "unlock", "reveals": "cellar" }] }));
    app.connectors.tools(NAME).await.unwrap();
    let changes = app.changes.load(Ordering::SeqCst);
    app.call("unlock", json!({})).await.unwrap();
    eventually("the announcement", || app.changes.load(Ordering::SeqCst) > changes).await;
    assert_eq!(app.connectors.known_tools(NAME).unwrap()[1].name, "cellar");
}

#[tokio::test]
async fn a_tool_has_one_permission_and_settings_that_name_nothing_to_launch_are_refused() {
    let app = App::with_mock(json!({}));
    for permission in [Permission::Deny, Permission::Allow, Permission::Ask] {
        app.connectors.set_permission(NAME, "inventory", permission).await.unwrap();
        assert_eq!(app.models.settings().connectors[NAME].permission("inventory"), permission);
    }
    assert!(app.connectors.set_permission("removed", "inventory", Permission::Allow).await.is_err());

    let refusal = |settings: Value| {
        app.models.change_setting(&["connectors".into(), "x".into()], settings).unwrap_err().to_string()
    };
    assert!(
        refusal(json!({ "command": "a", "url": "http://127.0.0.1" })).contains("either a command or a url")
    );
    assert!(refusal(json!({ "url": "ftp://127.0.0.1" })).contains("connectors.x.url must be a web address"));
    assert!(refusal(json!({ "command": "a", "timeout_seconds": 0 })).contains("between 1 and 86,400"));
}
