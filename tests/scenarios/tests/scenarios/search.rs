//! Finding anything that was ever said.

use crate::prelude::*;

fn search(app: &App, query: &str) -> Vec<Value> {
    list(&app.ask("search", json!({"query": query}))).to_vec()
}

fn highlighted(hit: &Value) -> String {
    list(&hit["snippet"])
        .iter()
        .filter(|piece| piece["matched"] == true)
        .map(|piece| string(&piece["text"]))
        .collect()
}

#[test]
fn any_text_is_a_valid_query() {
    let app = Setup::window(8192).start();
    let texts = [
        "Salt AND pepper",
        "She said \"never again\"",
        "A well-known trick",
        "我们明天去北京开会",
        "Crème brûlée",
        "NEAR the col:umn",
    ];
    let chat = app.import(&texts.map(String::from));
    let timeline = chat.timeline();
    let found = [
        ("AND", 0),
        ("salt AND", 0),
        ("\"never", 1),
        ("\"never again\"", 1),
        ("well-known", 2),
        ("-trick*", 2),
        ("北京", 3),
        ("creme", 4),
        ("NEAR(", 5),
        ("col:umn", 5),
    ];
    for (query, position) in found {
        let hits = search(&app, query);
        assert!(hits.len() == 1 && hits[0]["entry"] == timeline[position].id, "{query}: {hits:?}");
    }
    for query in [
        "",
        " ",
        "\"",
        "*",
        "-",
        "(",
        "^",
        "'; DROP TABLE entries; --",
        "%",
        "\0",
        "🙂",
        "{a b}:",
        &"zebra ".repeat(5000),
    ] {
        assert_eq!(search(&app, query), [] as [Value; 0], "{query:.40}");
    }
    assert_eq!(highlighted(&search(&app, "北京")[0]), "北京");
    assert_eq!(highlighted(&search(&app, "brulee")[0]), "brûlée");
    let snippet: String =
        list(&search(&app, "北京")[0]["snippet"]).iter().map(|piece| string(&piece["text"])).collect();
    assert_eq!(snippet, texts[3]);
}

#[test]
fn every_epoch_is_searched_and_a_hit_leads_to_its_message() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(10_000, 100));
    chat.compact();
    chat.press("fresh_start");
    for position in [0, 85, 99] {
        let hits = search(&app, &tag(position));
        assert_eq!(hits.len(), 1);
        assert_eq!(chat.ask("reveal_entry", json!({"entry": hits[0]["entry"]})), position);
    }
}

#[test]
fn search_within_a_chat_finds_its_other_branches_and_says_so() {
    let app = Setup::window(8192).start();
    app.import(&vec!["walrus walrus walrus".to_owned(); 2000]);
    let chat = app.import(&[
        format!("{} walrus", tagged(0, 100)),
        "Yes.".into(),
        "An abandoned walrus".into(),
        "No.".into(),
    ]);
    chat.edit(chat.timeline()[2].id, "Something else.");
    let hits = chat.ask("search", json!({"query": "walrus"}));
    let elsewhere: Vec<_> = list(&hits).iter().map(|hit| &hit["on_other_branch"]).collect();
    assert_eq!(elsewhere, [true, false]);
    assert_eq!(hits[0]["passage"], "An abandoned walrus");
    assert_eq!(hits[1]["entry"], chat.timeline()[0].id);
}

#[test]
fn pages_give_every_hit_once_and_say_whether_more_follow() {
    let app = Setup::window(8192).start();
    let chat = app.import(&vec!["walrus".to_owned(); 100]);
    for query in ["walrus", "wal"] {
        let pages = [0, 1, 2].map(|page| app.ask("search", json!({"query": query, "page": page})));
        assert!(pages[0][0]["more_follow"] == true && pages[1][0]["more_follow"] == false, "{query}");
        let mut found: Vec<_> =
            pages.iter().flat_map(list).map(|hit| hit["entry"].as_i64().unwrap()).collect();
        found.sort_unstable();
        assert_eq!(found, chat.timeline().iter().map(|entry| entry.id).collect::<Vec<_>>(), "{query}");
    }
    assert_eq!(list(&app.cli(&["search", "walrus"])).len(), 50);
}
