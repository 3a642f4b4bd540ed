//! Projects: what their chats are told and recall, and how they come and go.

use crate::across_chats::{ALLERGY, knows_allergy, titled};
use crate::citations::pdf;
use crate::prelude::*;

fn described(app: &App, project: &Chat) -> Value {
    app.ask("describe_project", json!({"project": project.id}))
}

/// With instructions, notes, a chat, and a file of ten windows.
fn party(app: &App) -> (Chat<'_>, Chat<'_>) {
    let project = app.chat(&app.cli(&["project", "new", "Party"])["id"]);
    let texts = json!({"project": project.id, "instructions": "Answer in verse.", "notes": "Twelve guests."});
    app.ask("edit_project", texts);
    let chat = titled(app, "School lunches", ALLERGY);
    let mut pages: Vec<String> = (1..=100).map(|page| tagged(page, 400)).collect();
    pages[87] = "The marquee deposit is 450 euros.".into();
    let file = app.folder.write_outside("hire.pdf", pdf(&pages));
    for added in
        [["--chat", &chat.id], ["--file", file.to_str().unwrap()], ["--file", file.to_str().unwrap()]]
    {
        assert_eq!(app.cli(&["project", "add", &project.id, added[0], added[1]]), json!({}));
    }
    (project, chat)
}

#[track_caller]
fn assert_whole(app: &App, project: &Value) {
    let chat = app.chat(&app.cli(&["new", "--project", string(project)])["id"]);
    let preview = app.cli(&["preview", &chat.id, "How much is the marquee deposit?"]);
    for part in ["Answer in verse.", "Twelve guests.", "450 euros"] {
        assert!(preview["request"].to_string().contains(part), "{part}");
    }
    assert_eq!(
        [&preview["recalled"][0]["file"], &preview["recalled"][0]["page"]],
        [&json!("hire.pdf"), &json!(88)]
    );
    assert!(knows_allergy(&chat));
    assert_eq!(list(&app.ask("describe_project", json!({"project": project}))["files"]).len(), 1);
}

#[test]
fn its_chats_get_its_texts_and_recall_from_one_another_and_from_its_files() {
    let app = Setup::window(4096).start();
    let (project, chat) = party(&app);
    assert_eq!(app.cli(&["project", "list"]), json!([{"id": project.id, "name": "Party"}]));
    assert_eq!(
        app.cli(&["list"]),
        json!([{"id": chat.id, "title": "School lunches", "messages": 2, "project": project.id}])
    );
    assert_whole(&app, &json!(project.id));
    assert!(tags_in(&chat.preview("What does page 43 say?").text()).contains(&43));

    let outside = titled(&app, "Outside", "My marquee has a leak.");
    let request = outside.preview("Remind me of the marquee deposit and the allergy").text();
    assert!(["verse", "guests", "450", "hazelnuts"].iter().all(|part| !request.contains(part)));
    let hits = app.ask("search", json!({"query": "marquee", "session": project.id}));
    assert_eq!(list(&hits).iter().map(|hit| string(&hit["file_of"])).collect::<Vec<_>>(), [&project.id]);

    let other = app.new_chat_in(&project);
    app.ask("move_sessions", json!({"sessions": [chat.id], "project": null}));
    assert!(!knows_allergy(&other));
    for (kind, wrong) in [("send", &project.id), ("project", &chat.id)] {
        let arguments =
            if kind == "send" { vec!["send", wrong, "Hello"] } else { vec!["new", "--project", wrong] };
        assert_eq!(app.cli_error(&arguments)["code"], "not_found");
    }
}

#[test]
fn reading_everything_covers_it_once_and_says_what_a_wall_kept_out() {
    let app = Setup::window(16_000).start();
    let (project, _) = party(&app);
    let private = app.new_chat_in(&project);
    private.send(&tagged(500, 20));
    private.set_wall("private", true);
    let question =
        json!({"text": "What is there to pay?", "attachments": [], "read_all": true, "wait": true});
    let reading = app.new_chat_in(&project).ask("send", question)["reading"].take();
    let counts =
        ["read", "of", "other_chats", "project_files", "walled_off"].map(|count| number(&reading[count]));
    assert_eq!(counts, [2, 2, 1, 1, 1]);
    let passes = app.journal().into_iter().filter(|record| record.purpose == Purpose::Notes);
    let read: String = passes.map(|pass| pass.prompt.text()).collect();
    assert_eq!(tags_in(&read), (1..=100).filter(|&page| page != 88).collect::<Vec<_>>());
    assert!(read.contains(ALLERGY));
    app.assert_nothing_was_refused();
}

#[test]
fn it_is_exported_backed_up_and_deleted_with_its_files() {
    let app = Setup::window(4096).start();
    let (project, chat) = party(&app);
    titled(&app, "Outside", "Nothing to do with it.");
    let (export, elsewhere) =
        (app.cli(&["export", &project.id, "--format", "json"]), Setup::window(4096).start());
    for _twice in 0..2 {
        elsewhere.import_json(&export);
    }
    assert_eq!(list(&elsewhere.cli(&["list"])).len(), 1);
    assert_whole(&elsewhere, &elsewhere.cli(&["project", "list"])[0]["id"]);

    chat.shelve("archived");
    project.shelve("trash");
    assert_eq!(list(&app.cli(&["list"])).len(), 1);
    project.shelve("active");
    assert_eq!(chat.view()["summary"]["shelf"], "archived");
    app.ask("back_up_now", json!({}));
    project.shelve("trash");
    let backups = app.ask("empty_trash", json!({}))["backups"].take();
    for word in ["marquee", "hazelnuts", "Twelve guests"] {
        assert!(app.folder.files_holding("throughline.db", word).is_empty(), "{word}");
    }
    app.ask("restore_backup", json!({"name": backups[0]}));
    assert_whole(&app, &json!(project.id));
    app.folder.assert_database_is_sound();
}

#[test]
fn claudes_projects_come_with_their_texts_and_files_in_either_order() {
    let projects = json!([
        {"uuid": "p", "name": "Party", "description": "Twelve guests.", "prompt_template": "Answer in verse.",
         "docs": [{"uuid": "d", "filename": "hire.txt", "content": "The marquee deposit is 450 euros."}]},
        {"uuid": "guide", "name": "How to use Claude", "is_starter_project": true, "docs": []},
    ]);
    let chats = json!([{"uuid": "c", "name": "Lunches", "project_uuid": "p",
                        "chat_messages": [{"uuid": "m", "sender": "human", "text": ALLERGY}]}]);
    for files in [[&projects, &chats], [&chats, &projects]] {
        let app = Setup::window(4096).start();
        for file in files.into_iter().chain(files) {
            app.cli(&["import", app.folder.write_outside("export.json", file.to_string()).to_str().unwrap()]);
        }
        let all = app.cli(&["project", "list"]);
        assert_eq!((list(&all).len(), string(&all[0]["name"])), (1, "Party"));
        let project = app.chat(&all[0]["id"]);
        assert_eq!(list(&described(&app, &project)["files"]).len(), 1);
        let request =
            app.new_chat_in(&project).preview("Remind me of the marquee deposit and the allergy").text();
        for part in ["Answer in verse.", "Twelve guests.", "450 euros", ALLERGY] {
            assert!(request.contains(part), "{part}");
        }
    }
}

#[test]
fn chatgpts_projects_are_told_from_custom_gpts_and_no_import_undoes_a_move() {
    let app = Setup::window(4096).start();
    let conversation = |title, field: &str, value: Value| {
        let mut conversation = chatgpt_conversation(title, &["Hello.".into(), "Hi.".into()]);
        conversation[field] = value;
        conversation
    };
    let export = json!([
        conversation("Cake", "gizmo_id", json!("g-p-1")),
        conversation("Games", "conversation_template_id", json!("g-p-1")),
        conversation("Custom", "gizmo_id", json!("g-2")),
        conversation("Forget", "is_do_not_remember", json!(true)),
    ]);
    let path = app.folder.write_outside("conversations.json", export.to_string());
    let report = app.ask("import", json!({"path": path}));
    let project = &report["projects"][0];
    assert_eq!(
        (list(&report["projects"]).len(), &project["name"], &project["unnamed"]),
        (1, &json!("Cake"), &json!(true))
    );
    let summaries =
        || list(&report["sessions"]).iter().map(|it| app.chat(&it["id"]).view()["summary"].take());
    let members = || summaries().map(|it| it["project"] == project["id"]).collect::<Vec<_>>();
    assert_eq!(members(), [true, true, false, false]);
    assert_eq!(summaries().map(|it| it["private"] == true).collect::<Vec<_>>(), [false, false, false, true]);
    app.ask("move_sessions", json!({"sessions": [report["sessions"][1]["id"]], "project": null}));
    app.ask("import", json!({"path": path}));
    assert_eq!(members(), [true, false, false, false]);
}
