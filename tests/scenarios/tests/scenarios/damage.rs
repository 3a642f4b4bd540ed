//! Damage, and disks that take no writes, as the app and the command line meet them.

use crate::prelude::*;

const CHATS: usize = 30;

fn library() -> (App, Vec<String>) {
    let app = Setup::window(8192).in_app().start();
    let ids = (0..CHATS)
        .map(|chat| app.import(&(0..10).map(|line| tagged(chat * 10 + line, 60)).collect::<Vec<_>>()).id);
    let ids = ids.collect();
    (app, ids)
}

#[test]
fn an_export_skips_and_names_what_it_cannot_read() {
    let (app, _) = library();
    app.restart();
    app.folder.spoil("entries");
    let output = app.command(&["export", "--format", "json"]).output().unwrap();
    let exported = list(&serde_json::from_slice::<Value>(&output.stdout).unwrap()["records"]).len();
    assert!(output.status.success() && (CHATS - 2..CHATS).contains(&exported), "{exported}");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("was left out").count(), CHATS - exported);
}

#[test]
fn reading_a_damaged_chat_repairs_the_library_under_every_process_and_a_backup_mends_the_rest() {
    let (app, ids) = library();
    let transcripts = || ids.iter().map(|id| app.chat(&json!(id)).transcript()).collect::<Vec<_>>();
    let whole = transcripts();
    app.ask("back_up_now", json!({}));
    app.restart();
    app.folder.spoil("entries");
    let other = app.start_host();

    let lost = transcripts().concat().iter().filter(|text| text.contains("was lost")).count();
    let repair = app.ask("read_repair", json!({}));
    let named: u32 = list(&repair["chats"]).iter().map(|loss| number(&loss["lost"]["messages"])).sum();
    assert!((1..20).contains(&lost) && named as usize == lost, "{lost} lost: {repair}");
    assert!(matches!(app.notices()[..], [Notice::Repaired { .. }]));

    let touched = &repair["chats"][0]["session"];
    let send = json!({"session": touched, "text": "Written since.", "attachments": [], "wait": true});
    other.attempt("send", send).unwrap();
    assert_eq!(app.ask("fetch_lost", json!({}))["chats"], json!([]));
    assert!(transcripts().iter().zip(&whole).all(|(now, before)| now.starts_with(before)));
    assert_eq!(app.chat(touched).asked().last().unwrap(), "Written since.");
    app.folder.assert_database_is_sound();
}

#[test]
fn the_command_line_repairs_a_damaged_index_and_answers() {
    let (app, _) = library();
    let hits = app.cli(&["search", "river"]);
    app.restart();
    app.folder.spoil("search_data");
    app.folder.spoil("passages");
    assert_eq!(app.cli(&["search", "river"]), hits);
    assert!(app.ask("read_repair", json!({})).is_null(), "nothing was lost");
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_searched_and_exported() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let app = Setup::window(4096).start();
    let chat = app.import(&history(8_000, 60));
    app.restart();
    // One time the last message is still in the write-ahead log, as a crash leaves it.
    for is_in_log in [false, true] {
        if is_in_log {
            let host = app.start_host();
            host.attempt("rename_session", json!({"session": chat.id, "title": "In the log"})).unwrap();
            host.kill();
        }
        let chmod = |mode| {
            assert!(
                Command::new("chmod")
                    .args(["-R", mode])
                    .arg(app.folder.outside(""))
                    .status()
                    .unwrap()
                    .success()
            )
        };
        // Permissions do not bind root, and another user may not be able to reach the build.
        let program = app.folder.outside("cli");
        std::fs::copy(app.command(&[]).get_program(), &program).unwrap();
        chmod("a=rX");
        let run = |arguments: &[&str]| {
            let mut command = Command::new(&program);
            command.arg("--json").arg("--data-dir").arg(app.folder.data()).args(arguments);
            if program.metadata().unwrap().uid() == 0 {
                command.uid(65_534);
            }
            serde_json::from_slice::<Value>(&command.output().unwrap().stdout).unwrap()
        };
        let [chats, opened, hits, export, sent] = [
            &["list"][..],
            &["open", &chat.id],
            &["search", "river"],
            &["export", "--format", "json"],
            &["send", &chat.id, "Hi"],
        ]
        .map(run);
        chmod("u+w");
        assert_eq!(chats[0]["title"] == "In the log", is_in_log, "{chats}");
        assert_eq!(opened["outcome"], "reduced", "{opened}");
        assert!(!list(&hits).is_empty() && list(&export["records"]).len() == 1);
        assert_eq!(sent["error"]["code"], "storage");
    }
}
