//! The model knows today's date and when things were said.

use jiff::civil::date;
use jiff::tz::TimeZone;
use jiff::{ToSpan, ZonedDateTime};

use crate::history_tools::result_of;
use crate::prelude::*;

fn todays_mark() -> String {
    ZonedDateTime::now().strftime("[It is now %A %-d %B %Y]").to_string()
}

/// Four messages a day from 1 March 2024, the first just after midnight and the last just before.
fn diary<'a>(app: &'a App, texts: &[String]) -> Chat<'a> {
    let mut chat = chatgpt_conversation("diary", texts);
    for index in 0..texts.len() {
        let day = date(2024, 3, 1).saturating_add((index as i32 / 4).days());
        let (hour, minute) = [(0, 0), (9, 0), (15, 0), (23, 59)][index % 4];
        let time = TimeZone::system().to_timestamp(day.at(hour, minute, 0, 0)).unwrap();
        chat["mapping"][format!("diary-{}", index + 1)]["message"]["create_time"] = json!(time.as_second());
    }
    app.import_json(&json!([chat]))
}

fn as_sent(prompt: &strict_provider::Prompt) -> Vec<String> {
    prompt.messages.iter().map(|message| message.as_sent.clone()).collect()
}

#[test]
fn each_day_is_marked_once_and_later_requests_repeat_the_earlier() {
    let app = Setup::window(8192).start();
    let texts = history(400, 50);
    let chat = diary(&app, &texts);
    let previewed = chat.preview_body("What day is it?");
    chat.send("What day is it?");
    assert_eq!(app.last_turn().body, previewed);
    let first = as_sent(&app.last_turn().prompt);
    let mut expected = texts.clone();
    expected[0].insert_str(0, "[It is now Friday 1 March 2024]\n\n");
    expected[4].insert_str(0, "[It is now Saturday 2 March 2024]\n\n");
    expected.push(format!("{}\n\nWhat day is it?", todays_mark()));
    assert_eq!(first, expected);

    chat.send("Thanks.");
    let second = as_sent(&app.last_turn().prompt);
    assert!(second.starts_with(&first));
    assert_eq!(second.last().unwrap(), "Thanks.");
    assert_eq!(chat.asked().last().unwrap(), "Thanks.");
}

#[test]
fn an_old_question_that_is_answered_again_is_answered_today() {
    let app = Setup::window(8192).start();
    let chat = diary(&app, &["How old is the tree?".into(), "Ten years.".into()]);
    chat.regenerate(chat.last_entry().id, None);
    let again = as_sent(&app.last_turn().prompt);
    assert_eq!(
        again,
        [format!("[It is now Friday 1 March 2024]\n\nHow old is the tree?\n\n{}", todays_mark())]
    );
    chat.send("Thanks.");
    assert!(as_sent(&app.last_turn().prompt).starts_with(&again));
}

#[test]
fn many_short_days_are_metered_and_summarized_with_their_dates() {
    let app = Setup::window(2048).start();
    let chat = diary(&app, &history(3_000, 6));
    chat.send("Hello.");
    let metered = number(&chat.ask("preview", json!({"text": "Again.", "attachments": []}))["sent_tokens"]);
    chat.send("Again.");
    assert!(metered.abs_diff(app.last_turn().input_tokens) < metered / 25, "{metered}");
    chat.ask("compact", json!({"set_aside": true}));
    assert!(app.passes().iter().all(|pass| pass.prompt.tagged("conversation").unwrap().starts_with("\n[")));
    assert!(app.passes()[0].prompt.text().contains(&format!("[2 March 2024]\n\nUser: {}", tag(4))));
    app.assert_nothing_was_refused();
}

#[test]
fn switched_off_no_date_reaches_a_turn_a_summary_or_a_tool() {
    let app = Setup::window(8192).set("send_dates", false).set("compaction.recall_max_tokens", 0).start();
    let chat = diary(&app, &history(12_000, 100));
    assert_eq!(tags_in(&result_of(&app, &chat, read_messages(1, 2))), [0, 1]);
    assert!(result_of(&app, &chat, search_history(&tag(7))).contains(&tag(7)));
    let by_date = Reply::calling("search_history", json!({"from": "2020-01-01"}));
    assert!(result_of(&app, &chat, by_date).contains("switched dates off"));
    chat.ask("compact", json!({"set_aside": true}));
    chat.send("Thanks.");
    for request in app.requests() {
        let body = request.body.to_string();
        assert!(["March", "It is now", "YYYY"].iter().all(|word| !body.contains(word)), "{body}");
    }
    app.change_setting("send_dates", true);
    assert!(chat.preview_body("Hello.").to_string().contains(&todays_mark()));
}

#[test]
fn recalled_excerpts_have_their_day_unless_dates_are_off() {
    let app = Setup::window(8192).start();
    let chat = diary(&app, &history(12_000, 100));
    chat.open();
    let recalled = || chat.preview(&tag(7)).tagged("recalled").expect("excerpts").to_owned();
    assert!(recalled().contains("2 March 2024"));
    app.change_setting("send_dates", false);
    assert!(recalled().contains(&tag(7)) && !recalled().contains("March"));
}

#[test]
fn the_history_tools_keep_to_a_range_of_dates() {
    let app = Setup::window(16_384).start();
    let mut texts = history(30_000, 100);
    for index in [2, 9, 130] {
        texts[index] = format!("{} names a giraffe.", tag(index));
    }
    let chat = diary(&app, &texts);
    let result = |tool, arguments| result_of(&app, &chat, Reply::calling(tool, arguments));
    let found = |tool, arguments| sorted(tags_in(&result(tool, arguments)));

    assert_eq!(found("search_history", json!({"query": "giraffe", "from": "", "to": null})), [2, 9, 130]);
    assert_eq!(found("search_history", json!({"query": "giraffe", "from": "2024-03-02"})), [9, 130]);
    assert_eq!(
        found("search_history", json!({"query": "giraffe", "from": "2024-03", "to": "2024-03"})),
        [2, 9]
    );
    assert_eq!(
        found("search_history", json!({"from": "2024-03-02", "to": "2024-03-02T08:00:00Z"})),
        [4, 5, 6, 7]
    );
    assert_eq!(found("read_messages", json!({"from": "7", "to": "2024-03-02"})), [6, 7]);
    assert_eq!(found("read_messages", json!({"from": 7, "to": 9})), [6, 7, 8]);
    assert!(
        result("read_messages", json!({"from": "2024-03-03", "count": 1}))
            .starts_with("#9 User, 3 March 2024: ")
    );

    let month = result("read_messages", json!({"from": "2024-03-01", "to": "2024-03-31"}));
    let next = tags_in(&month).len() + 1;
    assert!(month.ends_with(&format!("[There is more: read_messages from={next} to=2024-03-31]")), "{month}");
    assert!(result("search_history", json!({"to": "2023"})).contains("No message"));
    assert!(result("search_history", json!({"query": "giraffe", "to": "2023"})).contains("those days"));
    app.assert_nothing_was_refused();
}

#[test]
fn a_bad_date_is_named_to_the_model() {
    let app = Setup::window(8192).start();
    let chat = diary(&app, &history(400, 50));
    for (arguments, said) in [
        (
            json!({"from": "2024-02-30"}),
            "`from` must be a real date as YYYY-MM-DD, and \"2024-02-30\" is not",
        ),
        (json!({"to": "5 March"}), "`to` must be a real date"),
        (json!({"from": ["2024"]}), "`from` must be a real date"),
        (json!({"from": "2024-04-01", "to": "2024-03-01"}), "`from` (2024-04-01) is after `to` (2024-03-01)"),
        (json!({}), "`query` is missing"),
    ] {
        let result = result_of(&app, &chat, Reply::calling("search_history", arguments));
        assert!(result.contains(said), "{result}");
    }
}
