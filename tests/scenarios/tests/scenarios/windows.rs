//! What is likeliest to fail on Windows. `scripts/windows` runs these under Wine.

use crate::prelude::*;

#[test]
fn a_library_with_a_long_path_is_backed_up_restored_and_exported() {
    let app = Setup::window(8192).in_a_deep_folder().start();
    assert!(app.folder.data().to_string_lossy().chars().count() > 260);
    let chat = app.new_chat();
    chat.send("Before");
    app.ask("back_up_now", json!({}));
    chat.send("After");
    app.ask("restore_backup", json!({"name": app.ask("list_backups", json!({}))[0]["name"]}));
    assert_eq!(chat.asked(), ["Before"]);

    let path = app.folder.data().join("会話.md");
    chat.ask("export", json!({"format": "markdown", "path": path}));
    assert!(std::fs::read_to_string(path).unwrap().contains("Before"));
}

#[test]
fn a_setting_is_saved_while_another_program_reads_the_file() {
    let app = Setup::window(8192).start();
    app.sessions();
    let reader = std::fs::File::open(app.folder.data().join("settings.toml")).unwrap();
    let saving = app.begin("change_setting", json!({"key": ["instructions"], "value": "Be brief."}));
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(reader);
    saving.finish().unwrap();
    assert!(app.folder.settings().contains("Be brief."));
}

#[test]
#[cfg_attr(not(windows), ignore = "takes a minute: scripts/test --slow")]
fn the_command_line_imports_a_chat_compacts_it_and_gets_a_reply_from_the_built_in_model() {
    let app = Setup::window(2048).in_a_deep_folder().set("compaction.summary_max_tokens", 64).start();
    let Some(model) = app.download_tiny_model() else { return };
    app.change_setting("model", model.as_str());
    let id = model.trim_start_matches("local/");
    let limits = json!({"context_window": 2048, "max_output_tokens": 48});
    app.ask("change_setting", json!({"key": ["providers", "local", "models", id], "value": limits}));

    let export = app.folder.write_outside("会話.json", alternating(&history(1000, 60)).to_string());
    let imported = app.cli(&["import", export.to_str().unwrap()]);
    let chat = string(&imported["sessions"][0]["id"]);
    let compacted = app.cli(&["compact", chat]);
    assert!(number(&compacted["tokens_after"]) < number(&compacted["tokens_before"]), "{compacted}");
    let sent = app.cli(&["send", chat, "What is the capital of France?"]);
    println!("{compacted} {sent}");
    assert!(!string(&sent["reply"]).trim().is_empty() && app.requests().is_empty());

    // Windows deletes no file that a process still has mapped.
    app.chat(&json!(chat)).send("And of Spain?");
    let weights = app.model_weights();
    app.ask("delete_model", json!({"model": model}));
    assert!(!weights.exists());
}
