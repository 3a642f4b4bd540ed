use serde_json::{Value, json};
use throughline_models::ModelsError;

use crate::{App, MODEL};

const GOOD: &str =
    "model = 'home/strict'\ninstructions = '''\nTwo\nlines'''\n\n[providers.home]\nkind = 'ollama'\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = App::with(GOOD).models.view();
    assert_eq!((clean.settings.instructions.as_str(), &clean.problem), ("Two\nlines", &None));
    let windows = format!("\u{feff}{}", GOOD.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.into_bytes(), wide, format!("from_the_future = 1\n{GOOD}").into_bytes()] {
        assert_eq!(App::with(saved).models.view(), clean);
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (rest, line, words) in [
        ("base_url = ", 8, ""),
        ("base_url = 'localhost:11434'", 8, "base_url must be a web address"),
        ("preset = 'olama'", 8, "preset is not a service"),
        ("[providers.other]\nkind = 'telepathy'", 9, "telepathy"),
        ("[providers.'a/b']\nkind = 'ollama'", 8, "no slash"),
        ("[providers.home.models.m]\ntools = true\ncontext_window = 2047", 10, "between 2,048 and 2,000,000"),
        ("[providers.home.models.m]\ncontext_window = 'large'", 9, "large"),
        ("[compaction]\nenabled = true\ntrigger = nan", 10, "trigger must be between"),
        ("[compaction]\nsummary_model = 'strict'", 9, "a slash"),
        ("[compaction]\ntrigger = 0.5\ntail_share = 0.4", 8, "the three shares under compaction must add up"),
        ("[appearance]\nzoom = 9", 9, "appearance.zoom must be between 0.25 and 5."),
    ] {
        let problem = App::with(format!("{GOOD}{rest}\n")).models.view().problem.expect(rest).to_string();
        assert!(problem.contains(&format!("line {line}:")) && problem.contains(words), "{rest}: {problem}");
    }
    let latin = App::with(b"\ninstructions = 'caf\xe9'").models.view().problem.unwrap().to_string();
    assert!(latin.contains("line 2: it is not saved as UTF-8"), "{latin}");
}

#[test]
fn a_broken_file_keeps_the_last_good_settings_even_after_a_restart() {
    let app = App::with(GOOD);
    let good = app.models.settings();
    let broken = format!("{GOOD}[oops");
    std::fs::write(app.file("draft"), &broken).unwrap();
    std::fs::rename(app.file("draft"), app.file("settings.toml")).unwrap();
    app.wait_until(|models| models.view().problem.is_some());
    for models in [app.models.clone(), app.second()] {
        assert_eq!(models.settings(), good);
        assert!(models.view().problem.unwrap().to_string().contains("line 8") && models.known(MODEL).is_ok());
    }
    assert!(app.set("instructions", "New").unwrap_err().to_string().contains("line 8"));
    assert_eq!(app.text(), broken);

    std::fs::write(app.file("settings.toml"), "instructions = 'Mended'").unwrap();
    app.wait_until(|models| models.settings().instructions == "Mended");
    assert_eq!(app.models.view().problem, None);
}

#[test]
fn a_missing_model_is_blamed_on_the_file_only_if_that_is_broken() {
    assert!(matches!(App::with("[oops").models.known(MODEL), Err(ModelsError::Settings { .. })));
    assert!(matches!(App::with("").models.known(MODEL), Err(ModelsError::NoModel { .. })));
}

#[test]
fn a_change_keeps_comments_unknown_keys_and_line_endings() {
    let app = App::with(
        "# Mine\r\ninstructions = 'Old' # why\r\nfuture = 1\r\ncompaction = { enabled = true }\r\n",
    );
    app.set("instructions", "New").unwrap();
    app.set("compaction trigger", 0.8).unwrap();
    app.set("appearance", json!({ "theme": "dark", "zoom": null })).unwrap();
    app.set("providers gone base_url", Value::Null).unwrap();
    let text = app.text();
    assert!(text.starts_with("# Mine\r\ninstructions = \"New\" # why\r\nfuture = 1\r\n"), "{text}");
    assert!(text.ends_with("[appearance]\r\ntheme = \"dark\"\r\n"), "{text}");
    assert_eq!(app.second().settings().compaction.trigger, 0.8);
    assert!(app.changes.try_iter().count() >= 3);
}

#[test]
fn peoples_text_and_model_ids_stay_text() {
    let app = App::with(GOOD);
    let instructions = "\"\"\"\n[providers.x]\n'''\\ é\u{7}";
    app.set("instructions", instructions).unwrap();
    app.set("providers home models org/qwen3.5:8b context_window", 4096).unwrap();
    let reopened = app.second();
    assert_eq!(reopened.settings().instructions, instructions);
    assert_eq!(reopened.known("home/org/qwen3.5:8b").unwrap().view.window, 4096);
}

#[test]
fn an_invalid_change_is_refused_and_not_written() {
    let app = App::with(GOOD);
    for (key, value) in [
        ("compaction trigger", json!(2)),
        ("providers home kind", Value::Null),
        ("providers home models m context_window", json!(2_000_001)),
        ("instructions deeper", json!(1)),
        ("model", json!(["a", null])),
    ] {
        assert!(matches!(app.set(key, value), Err(ModelsError::Settings { .. })), "{key}");
    }
    assert_eq!(app.text(), GOOD);
}

#[test]
fn a_mistake_crosses_with_its_key_and_figures() {
    let key = ["providers", "home", "models", "a.b", "context_window"];
    let range = json!({ "type": "out_of_range", "key": key, "lowest": 2048.0, "highest": 2_000_000.0 });
    let broken = App::with(format!("{GOOD}[providers.home.models.'a.b']\ncontext_window = 1\n"));
    assert_eq!(json!(broken.models.view().problem), json!({ "type": "mistake", "line": 9, "cause": range }));

    let app = App::with(GOOD);
    let not_a_table = json!({ "type": "not_a_table", "key": ["providers", "home", "kind"] });
    for (key, cause) in [(key.join(" "), range), ("providers home kind deeper".into(), not_a_table)] {
        let error = app.set(&key, 1).unwrap_err();
        let sent = json!({ "type": "settings", "cause": { "type": "change_refused", "cause": cause } });
        assert_eq!(json!(error), sent);
        assert_eq!(serde_json::from_value::<ModelsError>(sent).unwrap(), error);
    }
}

#[test]
fn two_writers_lose_none_of_each_others_changes() {
    let app = App::with(GOOD);
    std::thread::scope(|scope| {
        for (writer, models) in [app.second(), app.second()].into_iter().enumerate() {
            scope.spawn(move || {
                for number in 0..10 {
                    let key = ["providers", "home", "models", &format!("m{writer}{number}"), "tools"]
                        .map(String::from);
                    models.change_setting(&key, true.into()).unwrap();
                }
            });
        }
    });
    app.wait_until(|models| models.settings().providers["home"].models.len() == 20);
}
