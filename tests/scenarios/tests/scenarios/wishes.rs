//! "Use in the next reply", and leaving out what would be recalled.

use throughline_engine::api::Fate;

use crate::attachments::send_with;
use crate::models::paid_service;
use crate::prelude::*;

const FACT: &str = "The plumber from Utrecht quoted for the boiler.";

/// A sliced chat, with these as its messages from the eleventh on. Gives their ids.
fn chat_holding<'a>(app: &'a App, messages: &[&str]) -> (Chat<'a>, Vec<i64>) {
    let mut texts = history(40_000, 50);
    texts.splice(10..10 + messages.len(), messages.iter().map(|text| text.to_string()));
    let chat = app.import(&texts);
    chat.open();
    let ids = chat.timeline()[10..10 + messages.len()].iter().map(|entry| entry.id).collect();
    (chat, ids)
}

fn draft(text: &str, wishes: &Value) -> Value {
    json!({"text": text, "attachments": [], "wishes": wishes})
}

fn last_recalled(app: &App) -> String {
    app.last_turn().prompt.tagged("recalled").unwrap_or_default().into()
}

/// As Enter does. Gives what was recalled in the request that the provider received.
fn enter(app: &App, chat: &Chat, text: &str, wishes: &Value) -> String {
    chat.ask("enqueue", draft(text, wishes));
    chat.wait_for_queue(&json!([]));
    last_recalled(app)
}

fn fates(chat: &Chat, wishes: &Value) -> Value {
    let meter = chat.ask("measure_draft", draft("Thanks!", wishes));
    list(&meter["wanted"]).iter().map(|wanted| wanted["fate"].clone()).collect()
}

#[test]
fn a_wanted_message_comes_whole_past_the_cap_with_recall_on_or_off_and_only_once() {
    for recall in [true, false] {
        let app = Setup::window(16_000).set("compaction.recall_max_tokens", 300).in_app().start();
        let chapter = document(2000..2030);
        let (chat, ids) = chat_holding(&app, &[&chapter]);
        chat.ask("set_chat_options", json!({"options": {"recall": recall}}));
        let wishes = json!({"wanted": [ids[0], ids[0]]});
        let question = format!("Shorten {}.", tag(2005));
        let preview = app.folder.assert_writes_nothing(|| chat.ask("preview", draft(&question, &wishes)));
        assert!(number(&preview["sent_tokens"]) > number(&preview["used_tokens"]) + 1400);
        assert_eq!(
            [&preview["recalled"][0]["entry"], &preview["recalled"][0]["whole"]],
            [&json!(ids[0]), &json!(true)]
        );
        assert_eq!(fates(&chat, &wishes), json!(["whole", "whole"]));

        let recalled = enter(&app, &chat, &question, &wishes);
        assert!(recalled.contains(&chapter), "{recall}");
        assert_eq!(recalled.matches(&tag(2005)).count(), 1);
        assert_eq!(app.last_turn().body, preview["request"]);
        assert_eq!(chat.last_entry().recalled[0]["entry"], ids[0]);
        assert_eq!(app.notices(), []);
        assert!(!enter(&app, &chat, "Thanks!", &json!({})).contains(&chapter), "it ends with its message");
        app.assert_nothing_was_refused();
    }
}

#[test]
fn a_wanted_message_brings_its_documents() {
    let app = Setup::window(16_000).in_app().start();
    let (chat, notes) = (app.new_chat(), document(100..120));
    send_with(&chat, "My notes.", &[app.folder.write_outside("notes.txt", &notes)]);
    for number in 0..5 {
        chat.send(&tagged(number, 700));
    }
    chat.compact();
    let recalled = enter(&app, &chat, "Thanks!", &json!({"wanted": [chat.timeline()[0].id]}));
    assert!(recalled.contains("notes.txt") && recalled.contains(&notes), "{recalled}");
}

#[test]
fn a_wanted_message_counts_in_the_price() {
    let app = paid_service().start();
    let (chat, ids) = chat_holding(&app, &[&document(2000..2030)]);
    let cost = |wishes| chat.ask("measure_draft", draft("Thanks!", &wishes))["next_cost"].as_f64().unwrap();
    let added = cost(json!({"wanted": ids})) - cost(json!({}));
    assert!(added > 1400.0 * chat.view()["model"]["price"]["input"].as_f64().unwrap() / 1e6, "{added}");
}

#[test]
fn one_that_does_not_fit_comes_in_part_after_those_that_do_and_the_person_is_told() {
    let app = Setup::window(4096).in_app().start();
    let (chat, ids) = chat_holding(&app, &[&document(2000..2200), FACT]);
    let wishes = json!({"wanted": ids});
    assert_eq!(fates(&chat, &wishes), json!(["part", "whole"]));
    let recalled = enter(&app, &chat, "Thanks!", &wishes);
    assert!(recalled.contains(FACT) && recalled.contains(&tag(2000)), "{recalled}");
    assert_eq!(app.notices(), [Notice::WantedNotWhole { fates: vec![Fate::Part] }]);
    app.assert_nothing_was_refused();
}

#[test]
fn no_wish_brings_what_is_excluded_released_or_from_elsewhere() {
    let app = Setup::window(4096).in_app().start();
    let (_, of_another_chat) = chat_holding(&app, &["The plumber is from Delft."]);
    let (chat, ids) = chat_holding(&app, &[FACT, "The plumber wants 840 euros."]);
    chat.ask("exclude_entry", json!({"entry": ids[0], "excluded": true}));
    let wishes = json!({"wanted": [ids[0], of_another_chat[0], 999_999]});
    assert_eq!(fates(&chat, &wishes), json!(["excluded", "other_branch", "other_branch"]));
    assert!(!enter(&app, &chat, "Thanks!", &wishes).contains("plumber"));

    chat.press("fresh_start");
    let wishes = json!({"wanted": [ids[1]]});
    assert_eq!(fates(&chat, &wishes), json!(["released"]));
    enter(&app, &chat, "Thanks!", &wishes);
    assert!(!app.last_turn().prompt.text().contains("plumber"));
    assert_eq!(app.notices().pop(), Some(Notice::WantedNotWhole { fates: vec![Fate::Released] }));
}

#[test]
fn what_is_left_out_bars_all_that_overlaps_it_for_one_message() {
    let app = Setup::window(8192).in_app().start();
    let long = format!("The plumber is Ada.\n\n{}\n\nThe plumber wants 840 euros.", document(2000..2200));
    let (chat, ids) = chat_holding(&app, &[FACT, &long]);
    let name = json!({"entry": ids[1], "passage": {"source": 0, "start": 15, "end": 18}});
    let recalled = enter(&app, &chat, "Which plumber?", &json!({"unwanted": [{"entry": ids[0]}, name]}));
    assert!(
        recalled.contains("840 euros") && !recalled.contains("Ada") && !recalled.contains(FACT),
        "{recalled}"
    );
    let recalled = enter(&app, &chat, "Which plumber?", &json!({}));
    assert!(recalled.contains("Ada") && recalled.contains(FACT), "{recalled}");
}

#[test]
fn leaving_out_outweighs_wanting() {
    let app = Setup::window(8192).in_app().start();
    let (chat, ids) = chat_holding(&app, &[FACT]);
    let wishes = json!({"wanted": ids, "unwanted": [{"entry": ids[0]}]});
    assert_eq!(fates(&chat, &wishes), json!(["left_out"]));
    assert!(!enter(&app, &chat, "Which plumber?", &wishes).contains(FACT));
    assert_eq!(app.notices(), []);
}

#[test]
fn a_recovery_from_a_refusal_for_length_keeps_only_what_is_wanted() {
    let app = Setup::window(8192).in_app().start();
    let (chat, ids) = chat_holding(&app, &[FACT, "The roofer is called Ada."]);
    app.script(Reply::failing(Fault::Overflow { limit: 6000 }));
    let recalled = enter(&app, &chat, "Which roofer?", &json!({"wanted": [ids[0]]}));
    assert!(app.turns()[0].prompt.last_text().contains("Ada"));
    assert!(recalled.contains(FACT) && !recalled.contains("Ada"), "{recalled}");
}

#[test]
fn wishes_stay_with_their_message_in_the_draft_the_queue_a_retry_and_its_versions() {
    let app = Setup::window(8192).in_app().start();
    let (chat, ids) = chat_holding(&app, &[FACT]);
    let (wishes, none) = (json!({"wanted": ids, "unwanted": []}), json!({"wanted": [], "unwanted": []}));
    chat.ask("save_draft", json!({"draft": draft("Thanks!", &wishes)}));
    app.restart();
    assert_eq!(chat.view()["draft"]["wishes"], wishes);
    assert_eq!(app.cli(&["preview", &chat.id, "Thanks!"])["recalled"], json!([]), "a script has no draft");

    app.hold_next_reply();
    chat.enter("Tell a story.");
    app.wait_until_held();
    chat.ask("save_draft", json!({"draft": draft("Thanks!", &wishes)}));
    let queued = chat.ask("enqueue", draft("Thanks!", &wishes));
    assert_eq!([&chat.view()["draft"]["wishes"], &chat.view()["queue"][0]["wishes"]], [&none, &wishes]);
    chat.ask("unqueue", json!({"message": queued, "to_draft": true}));
    assert_eq!(chat.view()["draft"]["wishes"], wishes);
    chat.ask("enqueue", draft("Thanks!", &wishes));
    chat.press("stop");
    chat.wait_until_free();
    assert!(!last_recalled(&app).contains(FACT));

    app.restart();
    app.script(Reply::failing(Fault::Quota));
    chat.press("release_queue");
    chat.wait_for_queue(&json!([]));
    assert!(last_recalled(&app).contains(FACT) && !chat.view()["failure"].is_null());
    app.restart();
    assert!(chat.preview("").text().contains(FACT) && !chat.preview("Thanks!").text().contains(FACT));
    chat.retry();
    assert!(last_recalled(&app).contains(FACT));

    let timeline = chat.timeline();
    let [.., asked, reply] = timeline.as_slice() else { panic!("no exchange") };
    assert!(!chat.preview("").text().contains(FACT));
    chat.send("Thanks!");
    assert!(!last_recalled(&app).contains(FACT));
    chat.regenerate(reply.id, None);
    assert!(last_recalled(&app).contains(FACT));
    chat.edit(asked.id, "Thank you!");
    assert!(last_recalled(&app).contains(FACT));
}
