//! Embedding chats and searching them by meaning, with the real model.

use std::time::Duration;

use crate::prelude::*;

const SAID: [&str; 16] = [
    "My daughter cannot eat peanuts, she swells up at once.",
    "I will keep that in mind for any recipe.",
    "The landlord raised the rent to 950 euros in March.",
    "That is a steep increase for one year.",
    "Our dog limps on his left front leg since Tuesday.",
    "A vet should have a look at him soon.",
    "I am learning the cello, mostly Bach.",
    "The first suite is a fine place to start.",
    "The build fails with a linker error on Windows.",
    "Check that the right toolchain is installed.",
    "We fly to Lisbon on the ninth of June.",
    "Book the airport train ahead of time.",
    "The tomatoes in the greenhouse have yellow leaves.",
    "They may be short of nitrogen.",
    "My thesis is about medieval trade routes.",
    "The Hanseatic archives would be a good source.",
];

fn said() -> Vec<String> {
    SAID.map(str::to_owned).to_vec()
}

fn alike(app: &App, query: &str, within: Option<&Chat>) -> Vec<String> {
    let hits = app.ask("search_by_meaning", json!({"query": query, "session": within.map(|chat| &chat.id)}));
    list(&hits).iter().map(|hit| string(&hit["passage"]).to_owned()).collect()
}

/// How many have a vector, and how many there are.
fn passages(chat: &Chat) -> (u32, u32) {
    let view = chat.press("read_meaning");
    (number(&view["passages"]["done"]), number(&view["passages"]["total"]))
}

fn vectors(app: &App) -> u32 {
    app.folder.database().query_row("SELECT count(*) FROM vectors", [], |row| row.get(0)).unwrap()
}

fn import_named(app: &App, name: &str, texts: &[String]) -> String {
    app.import_json(&json!([chatgpt_conversation(name, texts)])).id
}

#[test]
fn without_the_model_nothing_is_embedded_and_a_download_that_fails_says_why() {
    let app = Setup::window(4096).start();
    let chat = app.import(&said());
    assert!(chat.press("read_meaning")["passages"].is_null());
    assert!(alike(&app, "food allergy", None).is_empty());
    let sent = app.command(&["send", &chat.id, "Hello"]).output().unwrap();
    assert!(sent.status.success() && sent.stderr.is_empty(), "{sent:?}");
    assert_eq!(app.cli_error(&["index"])["code"], "local_model");
    assert_eq!(vectors(&app), 0);
}

#[test]
fn a_paraphrase_is_recalled_once_the_chat_is_indexed_and_the_tools_find_it_too() {
    let Some(hub) = EmbeddingHub::start() else { return };
    let app = Setup::window(4096).start();
    // Apart, so that none comes along as another's neighbour.
    let mut texts = history(8_000, 40);
    for (index, said) in said().into_iter().step_by(2).enumerate() {
        texts[index * 12] = said;
    }
    let chat = app.import(&texts);
    chat.open();
    let paraphrases = [
        "Which food is my child allergic to?",
        "How expensive has housing become?",
        "Is the pet still injured?",
        "Which instrument do I play?",
        "Why won't the program compile?",
        "Wann ist unser Urlaub in Portugal?",
        "Чем болеют мои овощи?",
        "What is the topic of my dissertation?",
    ];
    let recalled = || {
        let previews = paraphrases.map(|question| app.cli(&["preview", &chat.id, question]));
        previews
            .iter()
            .zip(SAID.iter().step_by(2))
            .filter(|(it, said)| it.to_string().contains(*said))
            .count()
    };
    assert!(recalled() <= 1, "a short question borrows words, which may hit one by chance");
    app.index_from(&hub);
    assert_eq!(recalled(), paraphrases.len());

    app.script(Reply::calling("search_history", json!({"query": "injured pet"})));
    app.cli(&["send", &chat.id, "Look it up."]);
    assert!(app.last_turn().prompt.last_text().contains(SAID[4]));
}

#[test]
fn a_script_embeds_with_index_and_send_and_resumes_after_a_kill() {
    let Some(hub) = EmbeddingHub::start() else { return };
    let app = Setup::window(4096).start();
    let chat = app.import(&said());
    assert_eq!(app.index_from(&hub), json!({"passages": 16}));
    for (query, meant) in
        [("food allergy", 0), ("cost of housing", 2), ("injured pet", 4), ("Urlaub in Portugal", 10)]
    {
        let found = alike(&app, query, None);
        assert!(
            found.first().is_some_and(|best| best == SAID[meant]) && found.len() <= 3,
            "{query}: {found:?}"
        );
    }
    for unrelated in ["quantum chromodynamics", "how to tie a knot"] {
        assert_eq!(alike(&app, unrelated, None), [""; 0], "{unrelated}");
    }
    assert_eq!(app.cli(&["search", "food allergy"]), json!([]));
    app.cli(&["send", &chat.id, "My bicycle was stolen at the station."]);
    assert_eq!(passages(&chat), (18, 18));

    let export = app.folder.write_outside("long.json", alternating(&history(6000, 40)).to_string());
    let long = app.chat(&app.cli(&["import", export.to_str().unwrap()])["sessions"][0]["id"]);
    app.folder.assert_writes_nothing(|| app.cli(&["preview", &long.id, "Where is my bike?"]));
    let sent = app.command(&["send", &long.id, "Hello"]).output().unwrap();
    assert!(String::from_utf8_lossy(&sent.stderr).contains("0 of this chat's 152 passages"), "{sent:?}");

    let indexing = app.spawn_cli(&["index"]);
    eventually("the first batch", || (vectors(&app) > 18).then_some(()));
    assert!(!indexing.kill());
    app.folder.assert_database_is_sound();
    // What is stored is marked, so that embedding it again would show.
    let kept = app.folder.database().execute("UPDATE vectors SET vector = zeroblob(384)", []).unwrap();
    assert_eq!(app.cli(&["index"]), json!({"passages": 170}));
    let sql = "SELECT count(*) FROM vectors WHERE vector = zeroblob(384)";
    let untouched: u32 = app.folder.database().query_row(sql, [], |row| row.get(0)).unwrap();
    assert!(kept < 170 && untouched as usize == kept, "{untouched} of {kept}");
}

#[test]
fn the_app_embeds_the_open_chat_first_and_nothing_during_a_turn() {
    let Some(hub) = EmbeddingHub::start() else { return };
    let app = Setup::window(4096).in_app().start();
    app.index_from(&hub);
    let talk = app.new_chat();
    app.hold_next_reply();
    talk.send_without_waiting("Tell me a story.");
    app.wait_until_held();
    let open = app.chat(&json!(import_named(&app, "open", &said())));
    let newer = app.chat(&json!(import_named(&app, "newer", &history(8000, 100))));
    let trashed = app.chat(&json!(import_named(&app, "trashed", &history(400, 100))));
    trashed.ask("shelve_session", json!({"shelf": "trash"}));
    open.open();
    std::thread::sleep(Duration::from_secs(8));
    assert_eq!(vectors(&app), 0);

    talk.press("stop");
    eventually("another chat", || (passages(&newer).0 > 0).then_some(()));
    assert_eq!(passages(&open), (16, 16));
    assert!(alike(&app, "food allergy", Some(&open)).contains(&SAID[0].to_owned()));
    assert!(!alike(&app, "food allergy", Some(&newer)).contains(&SAID[0].to_owned()));

    app.hold_next_reply();
    talk.wait_until_free();
    talk.send_without_waiting("Another.");
    eventually("the second reply", || (app.turns().len() == 2).then_some(()));
    let before = passages(&newer);
    std::thread::sleep(Duration::from_secs(5));
    assert!(before.0 < before.1 && passages(&newer) == before, "it went on from {before:?}");

    talk.press("stop");
    talk.wait_until_free();
    app.ask("back_up_now", json!({}));
    let backed_up = passages(&newer).0;
    eventually("more to be embedded", || (passages(&newer).0 > backed_up).then_some(()));
    app.ask("restore_backup", json!({"name": app.ask("list_backups", json!({}))[0]["name"]}));
    let restored = passages(&newer).0;
    eventually("it to go on after the restore", || (passages(&newer).0 > restored).then_some(()));
    newer.ask("shelve_session", json!({"shelf": "trash"}));
    assert_eq!(app.ask("empty_trash", json!({}))["traces_remain"], false);
    eventually("the new messages", || (passages(&talk).0 == passages(&talk).1).then_some(()));
    assert_eq!(vectors(&app), 16 + passages(&talk).1);

    app.ask("remove_meaning", json!({}));
    assert!(open.press("read_meaning")["passages"].is_null() && alike(&app, "food allergy", None).is_empty());
    assert_eq!(app.ask("read_settings", json!({}))["settings"]["meaning"]["offer"], false);
}
