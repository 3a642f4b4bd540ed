//! Recall from all chats: when it happens, what the model is told, and where its citations lead.

use crate::history_tools::result_of;
use crate::prelude::*;

pub const ALLERGY: &str = "My daughter Mia has a severe allergy to hazelnuts.";
pub const CAKE: &str = "a cake for my daughter, you know about her allergy";

pub fn titled<'a>(app: &'a App, title: &str, said: &str) -> Chat<'a> {
    app.import_json(&chatgpt_conversation(title, &[said.into(), "Understood.".into()]))
}

pub fn knows_allergy(chat: &Chat) -> bool {
    chat.preview(CAKE).text().contains("hazelnuts")
}

fn cited(chat: &Chat) -> Value {
    chat.ask("describe_citations", json!({"citations": chat.last_entry().recalled}))[0].take()
}

#[test]
fn it_is_off_until_the_person_turns_it_on_for_all_chats_or_for_one() {
    let app = Setup::window(4096).start();
    titled(&app, "School lunches", ALLERGY);
    let chat = app.new_chat();
    assert!(!knows_allergy(&chat));
    chat.set_wall("across_chats", true);
    assert!(knows_allergy(&chat) && !knows_allergy(&app.new_chat()));
    app.change_setting("recall.across_chats", true);
    chat.set_wall("across_chats", false);
    assert!(!knows_allergy(&chat) && knows_allergy(&app.new_chat()));
}

#[test]
fn a_citation_names_its_chat_and_day_and_says_when_that_is_gone() {
    let app = Setup::window(4096).set("recall.across_chats", true).start();
    let (source, chat) = (titled(&app, "School lunches", ALLERGY), app.new_chat());
    assert_eq!(app.cli(&["preview", &chat.id, CAKE])["recalled"][0]["session"], source.id);
    chat.send(CAKE);
    let recalled = app.last_turn().prompt.tagged("recalled").unwrap().to_owned();
    for part in ["School lunches", "November 2023", ALLERGY] {
        assert!(recalled.contains(part), "{recalled}");
    }
    assert_eq!(
        [&cited(&chat)["session"], &cited(&chat)["elsewhere"]["title"]],
        [&source.id, "School lunches"]
    );

    // The chat that cites is exported first, so its citation has to wait for the other.
    let elsewhere = Setup::window(4096).start();
    let copy = elsewhere.import_json(&app.cli(&["export", "--format", "json"]));
    assert_eq!(cited(&copy)["elsewhere"]["title"], "School lunches");

    source.shelve("trash");
    assert!(!knows_allergy(&app.new_chat()));
    assert_eq!(cited(&chat)["elsewhere"]["shelf"], "trash");
    app.ask("empty_trash", json!({}));
    titled(&app, "A later chat", "It must not take the place of the other.");
    assert_eq!(cited(&chat)["gone"], true);
    assert_eq!(app.folder.files_holding("", "hazelnuts"), [] as [std::path::PathBuf; 0]);
    app.folder.assert_database_is_sound();
}

#[test]
fn the_open_chat_wins_over_others_and_the_newer_over_the_older() {
    let app = Setup::window(4096).set("recall.across_chats", true).start();
    let code = |code: u32, who: &str| format!("The locker combination of {who} is {code}.");
    let mut texts = history(6_000, 100);
    texts[0] = code(1111, "the gym");
    let open = app.import(&texts);
    open.open();
    let (older, newer) = (app.new_chat(), app.new_chat());
    older.send(&code(2222, "the pool"));
    newer.send(&code(3333, "the club"));
    let preview = app.cli(&["preview", &open.id, "Remind me of the locker combination"]);
    let mut chats: Vec<&str> = list(&preview["recalled"]).iter().map(|it| string(&it["session"])).collect();
    chats.truncate(2);
    assert_eq!(chats, [&open.id, &newer.id]);
    let request = preview["request"].to_string();
    assert!(request.find("2222") < request.find("3333") && request.find("3333") < request.find("1111"));
}

#[test]
fn what_a_tool_finds_in_another_chat_is_shown_for_that_turn_and_never_stored() {
    let app = Setup::window(8192).set("recall.across_chats", true).start();
    let (source, chat) = (titled(&app, "School lunches", ALLERGY), app.new_chat());
    let stored = result_of(&app, &chat, search_history("hazelnuts"));
    let sent = app.last_turn().prompt.text();
    assert!(sent.contains(ALLERGY) && sent.contains("School lunches") && !stored.contains("Mia"), "{stored}");
    assert_eq!(cited(&chat)["session"], source.id);
    source.set_wall("private", true);
    chat.send(CAKE);
    assert!(!app.last_turn().prompt.text().contains("Mia"));
    assert!(!app.cli_text(&["export", &chat.id, "--format", "json"]).contains("Mia"));
    app.assert_nothing_was_refused();
}

#[test]
fn a_named_time_finds_the_chats_of_that_time() {
    let app = Setup::window(8192).set("recall.across_chats", true).start();
    titled(&app, "School lunches", ALLERGY);
    app.new_chat().send("Today the subject is gutters.");
    let chat = app.new_chat();
    assert!(chat.preview("What did we talk about in November 2023?").text().contains(ALLERGY));
    result_of(&app, &chat, Reply::calling("search_history", json!({"from": "2023", "to": "2023"})));
    let sent = app.last_turn().prompt.text();
    assert!(sent.contains(ALLERGY) && !sent.contains("gutters"), "{sent}");
}
