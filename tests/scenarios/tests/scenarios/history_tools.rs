//! The tools with which a model reads what has left its context.

use crate::prelude::*;

pub fn result_of(app: &App, chat: &Chat, call: Reply) -> String {
    app.script(call);
    chat.send("Look it up.");
    chat.timeline().into_iter().rfind(|entry| entry.role == Role::Tool).expect("a tool result").text
}

#[test]
fn a_model_finds_and_reads_what_was_set_aside() {
    let app = Setup::window(8192).start();
    let texts = history(30_000, 100);
    let chat = app.import(&texts);
    app.import(&[format!("Another chat names {} and a giraffe.", tag(7)), "Yes.".into()]);
    let found = result_of(&app, &chat, search_history(&tag(7)));
    assert!(found.contains(&tag(7)) && !found.contains("giraffe"));
    let read = result_of(&app, &chat, read_messages(7, 3));
    assert!(read.contains(&texts[7]) && read.contains(&texts[8]));
    assert!(app.last_turn().prompt.text().contains(&read));
}

#[test]
fn a_result_is_bounded_by_the_room_and_says_that_there_is_more() {
    let app = Setup::window(4096).start();
    let mut texts = history(20_000, 100);
    texts[50] = document(1000..1400);
    let chat = app.import(&texts);
    for call in [read_messages(1, 40), read_messages(50, 3), search_history("river")] {
        let result = result_of(&app, &chat, call);
        assert!(o200k(&result) < 2000 && !tags_in(&result).is_empty());
        assert!(result.to_lowercase().contains("more"), "{result}");
    }
    let mut many_calls = read_messages(1, 40);
    many_calls.tool_calls = vec![many_calls.tool_calls[0].clone(); 12];
    result_of(&app, &chat, many_calls);
    app.assert_nothing_was_refused();
}

#[test]
fn a_bad_call_gets_an_answer_and_the_turn_goes_on() {
    let app = Setup::window(8192).start();
    let chat = app.import(&history(30_000, 100));
    let calls = [
        Reply::calling("launch_rocket", json!({})),
        Reply::calling("search_history", json!("{\"query\": ")),
        Reply::calling("search_history", json!({"query": 7})),
        Reply::calling("read_messages", json!({"from": -4, "count": 1e30})),
        read_messages(u32::MAX, u32::MAX),
        search_history("\"*( AND -"),
    ];
    for call in calls {
        assert!(!result_of(&app, &chat, call).trim().is_empty());
        assert_eq!(chat.last_entry().text, app.last_turn().reply);
    }
}

#[test]
fn a_model_that_never_stops_calling_tools_is_stopped() {
    let app = Setup::window(8192).start();
    let chat = app.import(&history(30_000, 100));
    app.script(search_history("giraffe").always());
    chat.try_send("Look it up.").ok();
    assert!((3..=50).contains(&app.turns().len()), "{} rounds", app.turns().len());
    app.provider().clear_script();
    chat.send("Enough.");
}

#[test]
fn recall_and_the_tools_find_another_form_of_a_word() {
    let app = Setup::window(8192).start();
    let mut texts = history(30_000, 100);
    texts[10] = "Мы назвали собаку Бублик.".into();
    let chat = app.import(&texts);
    chat.send("Кличка нашей собаки?");
    assert!(app.last_turn().prompt.tagged("recalled").expect("excerpts").contains("Бублик"));
    assert!(result_of(&app, &chat, search_history("собакой")).contains("Бублик"));
}
