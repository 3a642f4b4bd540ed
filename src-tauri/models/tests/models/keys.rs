//! Keys, and proxies. A test that needs its own environment runs again in a child process.

use std::process::Command;

use strict_provider::{Config, StrictProvider};
use throughline_context::ErrorClass;
use throughline_models::{Connection, KeyPlace, Models};

use crate::canned::Canned;
use crate::{App, MODEL, connection, hello, reply};

const KEY: &str = "sk-only-for-this-test-4711";
const CHILD: &str = "THROUGHLINE_TEST_CHILD";

fn guarded_server() -> StrictProvider {
    StrictProvider::start(Config { api_key: Some(KEY.into()), ..Config::default() })
}

fn is_child() -> bool {
    std::env::var_os(CHILD).is_some()
}

fn this_program() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

/// `command` ends in this test program, which then runs the calling test alone.
fn run_again(command: &mut Command) {
    let test = std::thread::current().name().unwrap().to_owned();
    let output = command.args(["--exact", &test]).env(CHILD, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}{}", String::from_utf8_lossy(&output.stderr));
}

async fn default_answers(models: &Models) -> Result<(), ErrorClass> {
    let model = models.known(models.settings().model.as_ref().unwrap()).unwrap();
    reply(&model, hello()).await.map(drop).map_err(|error| error.class)
}

fn assert_key_is_not_stored(app: &App) {
    for file in std::fs::read_dir(app.folder.path()).unwrap() {
        let path = file.unwrap().path();
        assert!(!std::fs::read_to_string(&path).unwrap().contains(KEY), "{path:?} holds the key");
    }
    assert!(!format!("{:?}", app.models.view()).contains(KEY));
}

#[tokio::test]
async fn a_key_kept_until_close_ends_with_the_app_and_stays_with_its_origin() {
    let (server, elsewhere) = (guarded_server(), StrictProvider::start(Config::default()));
    let app = App::with("");
    let name = app
        .models
        .connect(connection(server.address(), Some(KEY), KeyPlace::UntilClose))
        .await
        .unwrap()
        .provider;
    app.models.connect(connection(server.address(), None, KeyPlace::UntilClose)).await.unwrap();
    assert_eq!(default_answers(&app.models).await, Ok(()));
    assert_eq!(default_answers(&app.second()).await, Err(ErrorClass::Key));
    assert_key_is_not_stored(&app);

    app.set(&format!("providers {name} base_url"), format!("{}/v1", elsewhere.address())).unwrap();
    assert_eq!(default_answers(&app.models).await, Ok(()));
    app.set(&format!("providers {name} base_url"), format!("{}/v1", server.address())).unwrap();
    let moved =
        Connection { provider: Some(name), ..connection(elsewhere.address(), None, KeyPlace::UntilClose) };
    app.models.connect(moved).await.unwrap();
    assert!(elsewhere.journal().iter().all(|request| request.key.is_none()));
}

#[tokio::test]
async fn a_key_comes_from_the_named_variable() {
    if !is_child() {
        return run_again(this_program().env("MY_KEY", format!("{KEY}\n")).env_remove("NO_KEY"));
    }
    let server = guarded_server();
    assert!(reply(&App::on(&server, "api_key_env = 'MY_KEY'").known(), hello()).await.is_ok());
    let error = reply(&App::on(&server, "api_key_env = 'NO_KEY'").known(), hello()).await.unwrap_err();
    assert!(error.class == ErrorClass::Key && error.to_string().contains("NO_KEY"));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn the_systems_proxy_is_used_but_never_for_this_computer() {
    if is_child() {
        let server = StrictProvider::start(Config::default());
        assert!(reply(&App::on(&server, "").known(), hello()).await.is_ok());
        // Loopback too, but by a name that the app does not take for this computer.
        let remote = App::at("openai-chat", &server.address().replace("127.0.0.1", "far.localhost"), "");
        assert!(reply(&remote.models.known(MODEL).unwrap(), hello()).await.is_err());
        return;
    }
    let proxy = Canned::start(Vec::<(_, String)>::new()).await;
    let mut child = this_program();
    child
        .env("http_proxy", &proxy.address)
        .env("HTTP_PROXY", &proxy.address)
        .env("no_proxy", "")
        .env("NO_PROXY", "");
    run_again(&mut child);
    let heads = proxy.heads();
    assert!(heads.len() == 1 && heads[0].starts_with("POST http://far.localhost:"), "{heads:?}");
}

#[cfg(target_os = "linux")]
mod secret_service {
    use std::os::unix::net::UnixListener;

    use throughline_models::ModelsError;

    use super::*;

    /// Starts a keyring on the new bus, waits until it is there, and runs the arguments.
    const WITH_KEYRING: &str = r#"
        printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
        keyring=$!
        for attempt in $(seq 600); do
            dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames |
                grep -q org.freedesktop.secrets && break
            sleep 0.1
        done
        "$@"
        kill $keyring
    "#;

    fn is_installed(program: &str) -> bool {
        let is_there = Command::new(program).arg("--version").output().is_ok();
        if !is_there {
            assert!(std::env::var_os("CI").is_none(), "{program} is missing");
            eprintln!("SKIPPED: {program} is not installed");
        }
        is_there
    }

    #[tokio::test]
    async fn a_key_survives_a_restart_in_a_real_keyring() {
        if !is_child() {
            if is_installed("dbus-run-session") && is_installed("gnome-keyring-daemon") {
                let home = tempfile::TempDir::new().unwrap();
                let mut command = Command::new("dbus-run-session");
                command.args(["--", "sh", "-c", WITH_KEYRING, "sh"]).arg(std::env::current_exe().unwrap());
                command.envs(["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())));
                run_again(command.env_remove("GNOME_KEYRING_CONTROL"));
            }
            return;
        }
        let server = guarded_server();
        let app = App::with("");
        let name = app
            .models
            .connect(connection(server.address(), Some(KEY), KeyPlace::Keychain))
            .await
            .unwrap()
            .provider;
        assert_eq!(default_answers(&app.second()).await, Ok(()));
        assert_key_is_not_stored(&app);

        let settings = app.text();
        assert_eq!(
            default_answers(&App::with(&settings).models).await,
            Err(ErrorClass::Key),
            "another data folder"
        );
        app.second().disconnect(&name).await.unwrap();
        std::fs::write(app.file("settings.toml"), settings).unwrap();
        assert_eq!(default_answers(&app.second()).await, Err(ErrorClass::Key), "after disconnecting");

        let (other, secret) = (app.second(), "é".repeat(3000));
        app.models.keep_secret("shed", &secret, KeyPlace::Keychain).await.unwrap();
        assert_eq!(other.secret("shed").await, Ok(Some(secret)));
        app.models.keep_secret("shed", "renewed", KeyPlace::Keychain).await.unwrap();
        other.doubt_secret("shed");
        assert_eq!(other.secret("shed").await, Ok(Some("renewed".into())));
        other.forget_secret("shed").await;
        assert_eq!(app.second().secret("shed").await, Ok(None));
    }

    #[tokio::test]
    async fn without_a_keychain_the_key_can_be_kept_until_close() {
        if !is_child() {
            let folder = tempfile::TempDir::new().unwrap();
            let no_bus = format!("unix:path={}/none", folder.path().display());
            return run_again(this_program().env("DBUS_SESSION_BUS_ADDRESS", no_bus));
        }
        let (server, app) = (guarded_server(), App::with(""));
        let refused = app.models.connect(connection(server.address(), Some(KEY), KeyPlace::Keychain)).await;
        assert!(matches!(refused, Err(ModelsError::NoKeychain { .. })) && app.text().is_empty());
        app.models.connect(connection(server.address(), Some(KEY), KeyPlace::UntilClose)).await.unwrap();
        assert_eq!(default_answers(&app.models).await, Ok(()));
    }

    #[tokio::test]
    async fn a_server_with_no_key_never_touches_the_keychain() {
        if !is_child() {
            let folder = tempfile::TempDir::new().unwrap();
            let path = folder.path().join("bus");
            let bus = UnixListener::bind(&path).unwrap();
            run_again(
                this_program().env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", path.display())),
            );
            bus.set_nonblocking(true).unwrap();
            return assert!(bus.accept().is_err());
        }
        let (server, app) = (StrictProvider::start(Config::default()), App::with(""));
        let name = app
            .models
            .connect(connection(server.address(), None, KeyPlace::Keychain))
            .await
            .unwrap()
            .provider;
        assert_eq!(default_answers(&app.second()).await, Ok(()));
        app.models.disconnect(&name).await.unwrap();
    }
}
