//! Thought is never stored as an answer, a summary or a title.

use crate::prelude::*;

const UNMARKED: &str = "Let me ponder this first.\n</think>\n\nGood morning.";

fn title_after_a_turn(app: &App) -> Value {
    let chat = app.new_chat();
    chat.send("Hello there");
    let is_chosen = "SELECT title_chosen FROM sessions WHERE id = ?1";
    eventually("the title", || {
        app.folder
            .database()
            .query_row(is_chosen, [&chat.id], |row| row.get(0))
            .unwrap_or(false)
            .then_some(())
    });
    chat.view()["summary"]["title"].take()
}

fn titling() -> Setup {
    Setup::window(16_384).in_app().set("appearance.improve_titles", true)
}

#[test]
fn a_thought_with_only_its_closing_tag_is_no_answer_even_when_it_is_cut_short() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.5);
    app.script(Reply::text(UNMARKED).for_summary());
    chat.compact();
    assert_eq!(chat.divider_in_force().summary, "Good morning.");
    app.script(Reply::text(UNMARKED).held_after(5));
    chat.send_without_waiting("Hello");
    let shown =
        eventually("the answer", || Some(chat.view()["streaming"].take()).filter(|it| it["text"] == "Good"));
    assert_eq!(shown["reasoning"], "Let me ponder this first.\n");
    app.provider().release();
    chat.wait_until_free();
    assert_eq!(chat.last_entry().text, "Good morning.");

    app.script(Reply { cut_off: true, ..Reply::text("Let me ponder") });
    assert_eq!(chat.send_failure("And now?"), FailureCode::EmptyReply);
    let last = chat.last_entry();
    assert_eq!((last.text.as_str(), last.reasoning.as_str()), ("", "Let me ponder"));
}

#[test]
fn a_summary_gets_more_room_each_time_that_thinking_takes_it_all() {
    for (thinks_for, tries) in [(1200, 2), (3000, 3)] {
        let app = Setup::window(8192).server(|config| config.models[0].thinks_for = thinks_for).start();
        let chat = chat_filling(&app, 0.3);
        chat.compact();
        let limits: Vec<_> = app.passes().iter().map(|pass| pass.prompt.max_output_tokens).collect();
        assert!(limits.len() == tries && limits.is_sorted_by(|earlier, later| earlier < later), "{limits:?}");
        assert!(chat.divider_in_force().summary.starts_with("Summary"));
        app.assert_nothing_was_refused();
    }
}

#[test]
fn ollama_and_deepseek_are_asked_not_to_think_over_summaries_and_titles() {
    for setup in [titling().protocol(Protocol::Ollama), titling().preset("deepseek")] {
        let app = setup.server(|config| config.models[0].reasons = true).start();
        assert!(string(&title_after_a_turn(&app)).starts_with("Title"));
        chat_filling(&app, 0.5).compact();
        for request in app.requests() {
            assert_eq!(
                request.usage.reasoning > 0,
                request.purpose == Purpose::Turn,
                "{:?}",
                request.purpose
            );
        }
    }
}

#[test]
fn a_title_that_thinking_cut_off_is_asked_for_again_with_more_room() {
    let app = titling().server(|config| config.models[0].thinks_for = 2000).start();
    assert!(string(&title_after_a_turn(&app)).starts_with("Title"));
}

#[test]
fn a_title_is_bare_words_or_the_chats_first() {
    let app = titling().start();
    for (reply, title) in [
        (Reply::text("A greeting, so.</think>**Title:** Saying hello"), "Saying hello"),
        (Reply::text("Sorry, I cannot help"), "Hello there"),
        (Reply { declines: true, ..Reply::text("No") }, "Hello there"),
    ] {
        app.script(Reply { purpose: Purpose::Title, ..reply });
        assert_eq!(title_after_a_turn(&app), title);
    }
}
