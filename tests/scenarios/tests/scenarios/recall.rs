//! Old messages brought back, word for word, without being asked for.

use crate::prelude::*;

const FACT: &str = "The plumber from Utrecht quoted for the boiler.";

/// A sliced chat, with these as its messages from the eleventh on.
fn chat_holding<'a>(app: &'a App, facts: &[&str]) -> Chat<'a> {
    let mut texts = history(20_000, 50);
    texts.splice(10..10 + facts.len(), facts.iter().map(|fact| fact.to_string()));
    let chat = app.import_json(&json!([chatgpt_conversation("old", &texts)]));
    chat.open();
    chat
}

fn recalled(chat: &Chat, draft: &str) -> String {
    chat.preview(draft).tagged("recalled").unwrap_or_default().into()
}

#[test]
fn excerpts_come_last_in_order_under_one_date_and_are_shown_as_chips() {
    let app = Setup::window(4096).start();
    let facts = [FACT, "That is cheap for a boiler.", "The boiler is ten years old."];
    let chat = chat_holding(&app, &facts);
    let question = "Who quoted for the old boiler?";
    let used = number(&chat.meter(question)["used_tokens"]);
    chat.send(question);

    let turn = app.last_turn();
    let (excerpts, after) = turn.prompt.last_text().split_once("</recalled>").expect("excerpts");
    let (pointer, message) = after.trim().split_once("\n\n").expect("a line that points to the excerpts");
    assert!(pointer.contains("these excerpts") && message == question, "{after}");
    assert!(facts.map(|fact| excerpts.find(fact).expect(fact)).is_sorted());
    assert_eq!(excerpts.matches("2023").count(), 1, "one heading for the day: {excerpts}");
    assert!(used + 30 < turn.input_tokens, "the meter leaves excerpts out");
    let timeline = chat.timeline();
    assert!(timeline.last().unwrap().recalled.iter().any(|chip| chip["entry"] == timeline[10].id));
    assert_eq!(timeline[timeline.len() - 2].text, question, "excerpts are not stored in the message");
}

#[test]
fn nothing_is_added_when_nothing_matches_or_the_match_is_still_in_view() {
    let app = Setup::window(4096).start();
    let chat =
        app.import(&[history(20_000, 50), vec!["I saw a giraffe.".into(), "How tall!".into()]].concat());
    app.import(&[FACT.into(), "Noted.".into()]).press("fresh_start");
    app.import(&[vec![FACT.into(), "Noted.".into()], history(20_000, 50)].concat()).open();
    for draft in [
        "Any zeppelins?",
        "What is it that you and I are to do?",
        "The giraffe?",
        "Which plumber?",
        "\"*-( AND",
    ] {
        assert_eq!(recalled(&chat, draft), "", "{draft}");
    }
}

#[test]
fn a_short_follow_up_draws_on_the_last_exchange() {
    let app = Setup::window(4096).start();
    let chat = chat_holding(&app, &[FACT, "He wants 840 euros."]);
    app.script(Reply::text("A plumber from Utrecht did."));
    chat.send("Who quoted for the boiler?");
    assert!(recalled(&chat, "and the price?").contains("840 euros"));
}

#[test]
fn it_works_in_chinese_japanese_and_accented_text() {
    let app = Setup::window(4096).start();
    let cases = [
        ("我的护照放在书房的抽屉里。", "护照在哪里？"),
        ("猫の名前はモチで、好物はまぐろです。", "猫の好物は何？"),
        ("Le rendez-vous chez Hélène est à Orléans.", "helene orleans"),
        ("Our cafe is in Malmo.", "Malmö café?"),
    ];
    let facts: Vec<&str> = cases.iter().flat_map(|(fact, _)| [*fact, "Hm.", "Hm.", "Hm."]).collect();
    let chat = chat_holding(&app, &facts);
    for (fact, question) in cases {
        assert!(recalled(&chat, question).contains(fact), "{question}");
    }
}

#[test]
fn a_long_message_comes_back_as_the_passage_that_matters() {
    let app = Setup::window(4096).start();
    let chat =
        chat_holding(&app, &[&format!("{}\n\n{FACT}\n\n{}", document(1000..1200), document(1200..1400))]);
    let excerpts = recalled(&chat, "Which plumber was it?");
    assert!(excerpts.lines().any(|line| line.starts_with("User (fragment): … ")), "{excerpts}");
    assert!(excerpts.contains(FACT));
}

#[test]
fn long_replies_do_not_crowd_out_the_persons_short_statements() {
    let app = Setup::window(4096).start();
    let mut texts = Vec::new();
    for number in 0..12 {
        let advice = (0..4)
            .map(|part| format!("On the boiler and its pressure: {}", tagged(5000 + number * 4 + part, 150)));
        texts.extend([
            format!("My boiler has fault {}.", tag(9000 + number)),
            advice.collect::<Vec<_>>().join("\n"),
        ]);
    }
    let chat = app.import(&[texts, history(20_000, 50)].concat());
    chat.open();
    let tags = tags_in(&recalled(&chat, "What have I said of the boiler pressure?"));
    assert!((9000..9012).all(|fault| tags.contains(&fault)), "{tags:?}");
    assert!(tags.iter().any(|tag| (5000..6000).contains(tag)), "the best passage of a reply is there too");
}

#[test]
fn a_repeat_is_sent_once_and_a_changed_figure_is_no_repeat() {
    let app = Setup::window(8192).start();
    let terms = |rent| format!("The lease says this. {} The rent is {rent} euros.", tagged(7000, 120));
    let chat =
        chat_holding(&app, &[&terms(900), "Yes.", &terms(900), "Yes.", &terms(900), "Yes.", &terms(950)]);
    let excerpts = recalled(&chat, "What did I say of the lease and the rent?");
    assert_eq!((excerpts.matches("is 900").count(), excerpts.matches("is 950").count()), (1, 1));
}

#[test]
fn a_named_time_brings_what_was_said_then() {
    let app = Setup::window(4096).start();
    let mut texts = history(40_000, 50);
    let decisions =
        ["Oak for the floor.", "We will keep the old sink.", "No skylight after all.", "Blue tiles."];
    for (index, decision) in decisions.iter().enumerate() {
        (texts[240 + index * 30], texts[20 + index * 30]) =
            (decision.to_string(), format!("Perhaps pine {index}."));
    }
    // Four messages a day from the start of 2024, so March has those from 240 to 363.
    let mut export = chatgpt_conversation("house", &texts);
    for (id, node) in export["mapping"].as_object_mut().unwrap() {
        let index: i64 = id.trim_start_matches("house-").parse().unwrap();
        if index > 0 {
            node["message"]["create_time"] = json!(1_704_110_400 + (index - 1) / 4 * 86_400 + index % 4);
        }
    }
    let chat = app.import_json(&json!([export]));
    chat.open();
    for question in ["What was settled in March?", "Was wurde im März entschieden?"] {
        let excerpts = recalled(&chat, question);
        assert!(decisions.iter().all(|decision| excerpts.contains(decision)), "{question} {excerpts}");
        assert!(!excerpts.contains("pine"));
    }
    assert_eq!(recalled(&chat, "May I ask something?"), "");
}

#[test]
fn a_long_message_that_is_excluded_does_not_use_up_the_look_ups() {
    let app = Setup::window(4096).start();
    let book = (0..1500).map(|page| format!("The plumber and the boiler. {}", tagged(9000 + page, 120)));
    let chat = chat_holding(&app, &[FACT, "Noted.", &book.collect::<Vec<_>>().join("\n")]);
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[12].id, "excluded": true}));
    let excerpts = recalled(&chat, "The plumber and the boiler?");
    assert!(excerpts.contains(FACT) && !excerpts.contains("and the boiler."), "{excerpts}");
}

#[test]
fn it_can_be_switched_off_for_one_chat() {
    let app = Setup::window(4096).start();
    let chat = chat_holding(&app, &[FACT]);
    assert!(recalled(&chat, "Which plumber?").contains(FACT));
    chat.ask("set_chat_options", json!({"options": {"recall": false}}));
    app.restart();
    assert_eq!(recalled(&chat, "Which plumber?"), "");
}
