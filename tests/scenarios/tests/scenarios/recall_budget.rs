//! How much is recalled: by the room, the evidence, the settings and the price.

use crate::prelude::*;

const ASKED: &str = "What did I say about the greenhouse?";
const WILDLIFE: &str = "Heron, otter, badger, stoat, vole, newt, adder and wren by the greenhouse.";

/// One message in six is about the greenhouse.
fn gardening(app: &App) -> Chat<'_> {
    let mut texts = history(120_000, 50);
    for text in texts.iter_mut().step_by(6) {
        text.push_str(" greenhouse");
    }
    texts[7] = WILDLIFE.into();
    let chat = app.import(&texts);
    chat.open();
    chat
}

fn recalled_tokens(chat: &Chat, draft: &str) -> usize {
    chat.preview(draft).tagged("recalled").map_or(0, o200k)
}

#[test]
fn it_grows_with_the_room_up_to_a_limit_and_every_request_fits() {
    for (window, expected) in [(2048, 100..700), (32_768, 4_000..12_000), (100_000, 10_000..12_100)] {
        let app = Setup::window(window).start();
        gardening(&app).send(ASKED);
        let tokens = o200k(app.last_turn().prompt.tagged("recalled").expect("excerpts"));
        assert!(expected.contains(&tokens), "{tokens} tokens in {window}");
        app.assert_nothing_was_refused();
    }
}

#[test]
fn a_question_about_something_else_takes_little_though_it_shares_a_word() {
    let app = Setup::window(100_000).start();
    let tokens = recalled_tokens(&gardening(&app), "Why does the greenhouse effect warm Venus?");
    assert!((1..500).contains(&tokens), "{tokens}");
}

#[test]
fn words_borrowed_from_the_last_exchange_are_no_evidence() {
    let app = Setup::window(100_000).start();
    let chat = gardening(&app);
    chat.send(WILDLIFE);
    assert!(recalled_tokens(&chat, "And why?") > 3_000);
    assert!(recalled_tokens(&chat, "A limerick about penguins?") < 500);
}

#[test]
fn a_limit_that_is_set_holds_above_and_below_the_default() {
    let app = Setup::window(100_000).start();
    let chat = gardening(&app);
    for (most, expected) in [(0, 0..1), (800, 600..801), (16_000, 13_000..16_001)] {
        app.change_setting("compaction.recall_max_tokens", most);
        let tokens = recalled_tokens(&chat, ASKED);
        assert!(expected.contains(&tokens), "{tokens} of {most}");
    }
}
