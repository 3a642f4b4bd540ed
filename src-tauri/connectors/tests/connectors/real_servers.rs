//! The protocol's reference servers and its conformance suite, from `scripts/real-servers`.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{App, NAME, built};

/// All others for tools and OAuth, but those that docs/connectors.md names.
const SLOW_SCENARIOS: [&str; 19] = [
    "initialize",
    "sse-retry",
    "auth/metadata-default",
    "auth/metadata-var1",
    "auth/metadata-var2",
    "auth/metadata-var3",
    "auth/scope-from-www-authenticate",
    "auth/scope-from-scopes-supported",
    "auth/scope-omitted-when-undefined",
    "auth/scope-retry-limit",
    "auth/token-endpoint-auth-basic",
    "auth/token-endpoint-auth-post",
    "auth/token-endpoint-auth-none",
    "auth/pre-registration",
    "auth/2025-03-26-oauth-metadata-backcompat",
    "auth/2025-03-26-oauth-endpoint-fallback",
    "auth/resource-mismatch",
    "auth/offline-access-scope",
    "auth/offline-access-not-supported",
];

#[expect(clippy::explicit_write)]
fn programs() -> Option<PathBuf> {
    let folder = std::env::var_os("THROUGHLINE_TEST_CONNECTORS");
    if folder.is_none() {
        assert!(
            std::env::var_os("CI").is_none(),
            "THROUGHLINE_TEST_CONNECTORS is not set, and CI may not skip"
        );
        // Written past the test harness, which hides what a passing test prints.
        writeln!(std::io::stderr(), "SKIPPED: THROUGHLINE_TEST_CONNECTORS is not set").unwrap();
    }
    folder.map(Into::into)
}

/// With all of its tools listed, and none unfit.
async fn app_with(program: &str, args: Value) -> Option<App> {
    let app = App::new();
    app.set(NAME, json!({ "command": program, "args": args, "env": { "PATH": programs()? } }));
    assert!(app.connectors.tools(NAME).await.unwrap().len() >= 2);
    assert_eq!(app.view().unfit_tools, []);
    Some(app)
}

#[tokio::test]
async fn the_filesystem_server_reads_a_large_file_and_refuses_another() {
    let (allowed, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (path, text) = (allowed.path().join("ledger.txt"), "Two rakes.\n".repeat(200_000));
    std::fs::write(&path, &text).unwrap();
    let Some(app) = app_with("mcp-server-filesystem", json!([allowed.path()])).await else { return };
    assert!(app.call("read_text_file", json!({ "path": path })).await.unwrap().text == text);
    assert!(app.call("list_directory", json!({ "path": other.path() })).await.unwrap().is_error);
    app.connectors.close().await;
}

#[tokio::test]
async fn the_server_of_everything_gives_text_pictures_links_and_resources() {
    let Some(app) = app_with("mcp-server-everything", json!(["stdio"])).await else { return };
    assert!(app.call("get-sum", json!({ "a": 19, "b": 23 })).await.unwrap().text.contains("42"));
    assert!(app.call("get-tiny-image", json!({})).await.unwrap().files[0].bytes.starts_with(b"\x89PNG"));
    assert!(app.call("get-resource-links", json!({ "count": 1 })).await.unwrap().text.contains("<demo://"));
    let blob =
        app.call("get-resource-reference", json!({ "resourceType": "Blob", "resourceId": 2 })).await.unwrap();
    assert!(blob.files[0].bytes.starts_with(b"Resource 2"));
    app.connectors.close().await;
}

#[tokio::test]
async fn the_time_server_speaks_the_newest_protocol() {
    let Some(app) = app_with("mcp-server-time", json!(["--local-timezone", "UTC"])).await else { return };
    let arguments = json!({ "source_timezone": "UTC", "time": "03:00", "target_timezone": "Asia/Tokyo" });
    assert!(app.call("convert_time", arguments).await.unwrap().text.contains("T12:00:00+09:00"));
    app.connectors.close().await;
}

fn assert_conforms(scenario: &str) {
    let (Some(programs), folder) = (programs(), TempDir::new().unwrap()) else { return };
    let mut suite = Command::new(programs.join("node"));
    suite.arg(programs.join("conformance")).args(["client", "--scenario", scenario, "--command"]);
    suite.arg(built("examples/conformance-client")).current_dir(&folder);
    suite.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.path().display()));
    let output = suite.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && printed.contains("OVERALL: PASSED"), "{scenario}: {printed}");
}

#[test]
fn calls_and_signing_in_conform() {
    assert_conforms("tools_call");
    assert_conforms("auth/scope-step-up");
}

#[test]
#[ignore = "slow"]
fn the_other_scenarios_conform() {
    SLOW_SCENARIOS.into_iter().for_each(assert_conforms);
}
