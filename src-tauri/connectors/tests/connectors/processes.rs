//! What a program is given, and that none is left behind.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use throughline_connectors::{ConnectorError, ConnectorState};
use throughline_models::KeyPlace;

use crate::{App, CHILD, NAME, built, eventually, ran_apart, this_test};

/// A server that outstays its input and ignores a polite signal, behind a launcher, as `npx` is one.
fn stubborn(app: &App) -> Value {
    let mock = app.mock(json!({ "lingers": true }));
    json!({ "command": "sh", "args": ["-c", r#"trap '' TERM; "$0" "$1"; true"#, mock["command"], mock["args"][0]] })
}

fn is_running(start: &Value) -> bool {
    let state =
        Command::new("ps").args(["-o", "stat=", "-p", &start["pid"].to_string()]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[tokio::test]
async fn a_killed_app_leaves_no_process() {
    if let Some(folder) = std::env::var_os(CHILD) {
        let app = App::open(Arc::new(TempDir::new_in(folder).unwrap()));
        app.set(NAME, serde_json::from_str(&std::env::var("CONNECTOR").unwrap()).unwrap());
        app.connectors.tools(NAME).await.unwrap();
        app.call("ready", json!({})).await.unwrap();
        return std::future::pending().await;
    }
    let app = App::new();
    let mut command = this_test(&app.folder);
    let mut child =
        command.env("CONNECTOR", stubborn(&app).to_string()).stdout(Stdio::null()).spawn().unwrap();
    eventually("its call", || app.logged("call").len() == 1).await;
    let server = app.logged("start").remove(0);
    assert!(is_running(&server));
    child.kill().unwrap();
    child.wait().unwrap();
    eventually("the server's end", || !is_running(&server)).await;
}

#[tokio::test]
async fn a_changed_or_removed_connector_stops_before_another_starts() {
    let app = App::new();
    app.set(NAME, app.mock(json!({ "lingers": true })));
    app.connectors.tools(NAME).await.unwrap();
    app.connectors.follow_settings().await;
    assert!(is_running(&app.logged("start")[0]));

    app.set(NAME, app.mock(json!({ "filler_tools": 1 })));
    assert_eq!(app.connectors.tools(NAME).await.unwrap().len(), 1);
    assert_eq!(app.logged("start").iter().map(is_running).collect::<Vec<_>>(), [false, true]);

    app.set(NAME, Value::Null);
    app.connectors.follow_settings().await;
    assert!(!is_running(&app.logged("start")[1]));
}

#[tokio::test]
async fn a_start_that_is_dropped_or_stopped_leaves_no_process() {
    let app = App::new();
    let mute = r#"echo "{\"event\":\"start\",\"pid\":$$}" >>"$0"; exec sleep 120"#;
    app.set(NAME, json!({ "command": "sh", "args": ["-c", mute, app.folder.path().join("log")] }));
    tokio::select! {
        outcome = app.connectors.tools(NAME) => panic!("{outcome:?}"),
        () = eventually("its start", || app.logged("start").len() == 1) => {}
    }
    assert_eq!(app.view().state, ConnectorState::Stopped);

    let stopping = async {
        eventually("its start", || app.logged("start").len() == 2).await;
        assert_eq!(app.view().state, ConnectorState::Starting);
        app.connectors.close().await;
    };
    assert_eq!(tokio::join!(app.connectors.tools(NAME), stopping).0, Err(ConnectorError::Stopped));
    eventually("their end", || !app.logged("start").iter().any(is_running)).await;
}

#[tokio::test]
async fn a_program_is_found_as_the_login_shell_would_and_gets_only_its_own_secrets() {
    let prepare = |command: &mut Command, folder: &TempDir| {
        let (folder, shell) = (folder.path(), folder.path().join("shell"));
        symlink(built("mock-connector"), folder.join("shed-server")).unwrap();
        let profile =
            format!("#!/bin/sh\necho Welcome\nPATH=\"{}:$PATH\" exec sh -c \"$4\"\n", folder.display());
        std::fs::write(&shell, profile).unwrap();
        std::fs::set_permissions(&shell, PermissionsExt::from_mode(0o755)).unwrap();
        command.env("SHELL", shell).env("OPENAI_API_KEY", "sk-of-the-app");
    };
    if ran_apart(prepare) {
        return;
    }
    let app = App::new();
    let tools = json!({ "tools": [
        { "name": "apps", "variable": "OPENAI_API_KEY" },
        { "name": "own", "variable": "SHED_KEY" },
        { "name": "argument", "text": "<YOUR_TOKEN>" },
        { "name": "blurt", "variable": "SHED_KEY", "exit": true },
    ] });
    let entry =
        json!({ "command": "shed-server", "args": [tools.to_string()], "env": { "SHED_KEY": "<YOUR_KEY>" } });
    app.paste(entry, &["key-of-the-shed", "token-of-the-shed"]).await.unwrap();
    for (tool, text) in [("apps", ""), ("own", "key-of-the-shed"), ("argument", "token-of-the-shed")] {
        assert_eq!(app.call(tool, json!({})).await.unwrap().text, text);
    }
    assert!(app.call("blurt", json!({})).await.unwrap_err().to_string().ends_with("Giving up: •••"));
    app.assert_no_file_holds("of-the-shed");

    let reopened = App::open(Arc::clone(&app.folder));
    let missing = Err(ConnectorError::SecretMissing { name: "SECRET_1".into() });
    assert_eq!(reopened.connectors.tools(NAME).await, missing);
    for name in ["SECRET_1", "SHED_KEY"] {
        reopened.connectors.set_secret(NAME, name, "another", KeyPlace::UntilClose).await.unwrap();
    }
    assert_eq!(reopened.call("own", json!({})).await.unwrap().text, "another");

    let settings = app.models.settings().connectors[NAME].clone();
    app.connectors.remove(NAME).await.unwrap();
    app.set(NAME, json!(settings));
    assert_eq!(app.connectors.tools(NAME).await, missing);
}
