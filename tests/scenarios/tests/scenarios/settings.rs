//! `settings.toml`, and keys.

use crate::prelude::*;

fn wait_for_settings(app: &App, ready: impl Fn(&Value) -> bool) -> Value {
    eventually("the settings", || Some(app.ask("read_settings", json!({}))).filter(&ready))
}

#[test]
fn the_file_is_reloaded_and_a_broken_one_keeps_the_last_good_settings() {
    let app = Setup::window(8192).in_app().start();
    let chat = app.new_chat();
    let good = format!("instructions = \"Answer briefly.\"\n{}", app.folder.settings());
    app.folder.write_settings(&good);
    app.wait_for_event(|event| *event == Event::SettingsChanged);
    wait_for_settings(&app, |view| view["settings"]["instructions"] == "Answer briefly.");

    // As editors save: to another file, which then takes the name.
    let broken = format!("# One\n# Two\nthis is not toml\n{good}");
    std::fs::rename(app.folder.write_outside("saved.toml", &broken), app.folder.data().join("settings.toml"))
        .unwrap();
    let view = wait_for_settings(&app, |view| view["problem"].is_object());
    assert_eq!(view["problem"]["line"], 3, "{}", view["problem"]);
    chat.send("Hi");
    assert!(app.last_turn().prompt.system.contains("Answer briefly."));
    app.attempt("change_setting", json!({"key": ["instructions"], "value": "Other"})).ok();
    assert!(app.folder.settings().contains("this is not toml"), "the person's file was overwritten");
    let output = app.command(&["--json", "send", &chat.id, "Hi"]).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("line 3"),
        "{output:?}"
    );

    app.folder.write_settings(&format!("\u{feff}{}", good.replace("briefly", "fully").replace('\n', "\r\n")));
    wait_for_settings(&app, |view| {
        view["problem"].is_null() && view["settings"]["instructions"] == "Answer fully."
    });
}

#[test]
fn a_change_keeps_comments_and_a_bad_value_is_refused() {
    let app = Setup::window(8192).start();
    app.folder.write_settings(&format!("# My own note\n{}", app.folder.settings()));
    app.change_setting("compaction.trigger", 0.6);
    let saved = app.folder.settings();
    assert!(saved.contains("# My own note"));
    for value in [json!(7.0), json!("soon")] {
        assert!(
            app.attempt("change_setting", json!({"key": ["compaction", "trigger"], "value": value})).is_err()
        );
    }
    assert_eq!(app.folder.settings(), saved);

    let chat = chat_filling(&app, 0.7);
    assert_eq!(chat.meter("")["trigger_percent"], 60);
    chat.send("Go on.");
    assert_eq!(chat.divider_kinds(), [Auto]);
}

#[test]
fn a_pasted_key_is_tested_used_and_kept_out_of_the_data_folder() {
    const KEY: &str = "sk-quokka-0123456789";
    for protocol in [Protocol::OpenaiChat, Protocol::OpenaiResponses, Protocol::Anthropic, Protocol::Gemini] {
        let app =
            Setup::window(8192).protocol(protocol).server(|config| config.api_key = Some(KEY.into())).start();
        app.folder.write_settings("");
        let connect = |key: &str| {
            let connection = json!({"kind": protocol, "base_url": app.provider().base_url(protocol), "key": key, "key_place": "until_close"});
            app.attempt("connect", json!({"connection": connection}))
        };
        assert_eq!(connect("sk-wrong").unwrap_err().code, FailureCode::Key, "{protocol:?}");
        assert_eq!(app.folder.settings(), "");
        assert_eq!(connect(&format!(" {KEY}\n")).unwrap()["models"][0]["window"], 8192);
        app.new_chat().send("Hi");
        assert!(!app.ask("read_settings", json!({})).to_string().contains(KEY));
        assert!(app.folder.files_holding("", KEY).is_empty());
    }
}
