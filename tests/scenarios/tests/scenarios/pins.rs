//! A pin is what the screen says that it is: in every request, once, as it now reads.

use crate::attachments::{images, picture, send_with};
use crate::prelude::*;

fn pin(chat: &Chat, position: usize) -> i64 {
    let entry = chat.timeline()[position].id;
    chat.ask("pin_entry", json!({"entry": entry, "pinned": true}));
    entry
}

fn pins(chat: &Chat, field: &str) -> Value {
    list(&chat.view()["pins"]).iter().map(|pin| pin[field].clone()).collect()
}

fn budgets_sent(app: &App) -> [usize; 2] {
    ["is 5000", "is 9000"].map(|budget| app.last_turn().prompt.text().matches(budget).count())
}

#[test]
fn a_pin_follows_an_edit_and_the_way_back() {
    let app = Setup::window(8192).start();
    let chat = app.import(&["Hello", "Hi", "My budget is 5000", "Noted"].map(String::from));
    let first = pin(&chat, 2);
    chat.edit(first, "My budget is 9000");
    assert_eq!(budgets_sent(&app), [0, 1]);
    let second = chat.timeline()[2].id;
    for (version, text, sent) in [(first, "My budget is 5000", [1, 0]), (second, "My budget is 9000", [0, 1])]
    {
        chat.ask("reveal_entry", json!({"entry": version}));
        chat.press("fresh_start");
        chat.send("And now?");
        assert_eq!(budgets_sent(&app), sent);
        assert!(chat.timeline()[2].pinned && pins(&chat, "text") == json!([text]));
    }

    chat.edit(chat.timeline()[0].id, "Good morning");
    assert_eq!((budgets_sent(&app), pins(&chat, "on_other_branch")), ([0, 1], json!([true])));
    chat.ask("remove_pin", json!({"pin": pins(&chat, "id")[0]}));
    chat.send("And now?");
    assert_eq!((budgets_sent(&app), pins(&chat, "id")), ([0, 0], json!([])));
}

#[test]
fn an_edit_that_is_too_large_to_stay_pinned_is_refused() {
    let app = Setup::window(4096).start();
    let chat = app.import(&[tagged(0, 1000), "Noted".into()]);
    let entry = pin(&chat, 0);
    let edit = json!({"text": tagged(1, 2500), "attachments": [], "replacing": entry, "wait": true});
    let failure = app.folder.assert_writes_nothing(|| chat.attempt("send", edit)).unwrap_err();
    assert_eq!(failure.code, FailureCode::PinTooLarge);
    // The two versions would not fit together.
    chat.edit(entry, &tagged(2, 1200));
    assert_eq!(tags_in(&app.last_turn().prompt.text()), [2]);
}

#[test]
fn a_regenerated_reply_is_not_pinned_unread_and_can_take_the_pin_over() {
    let app = Setup::window(8192).start();
    let chat = app.import(&["How much?", "The budget is 5000"].map(String::from));
    app.script(Reply::text("The budget is 9000"));
    chat.regenerate(pin(&chat, 1), None);
    assert!(!chat.last_entry().pinned && pins(&chat, "on_other_branch") == json!([true]));
    chat.send("Go on.");
    assert_eq!(budgets_sent(&app), [1, 1]);
    pin(&chat, 1);
    chat.send("Go on.");
    assert_eq!((budgets_sent(&app), pins(&chat, "on_other_branch")), ([0, 1], json!([false])));
}

#[test]
fn a_pinned_picture_is_sent_and_counted_once_wherever_its_message_is() {
    for protocol in Protocol::ALL {
        let app = Setup::window(16_000).protocol(protocol).start();
        let chat = app.new_chat();
        chat.ask("rename_session", json!({"title": "Paint"}));
        send_with(&chat, "My kitchen.", &[picture(&app, "red.png")]);
        let used = || number(&chat.meter("")["used_tokens"]);
        let unpinned = used();
        pin(&chat, 0);
        assert!((unpinned..unpinned + 128).contains(&used()), "a picture costs 256 or more");
        for number in 0..5 {
            chat.send(&tagged(number, 700));
            assert_eq!(images(&app.last_turn()), 1);
        }
        for step in ["compact", "fresh_start"] {
            let continued = app.chat(&chat.press("continue_in_new_session"));
            chat.ask(step, json!({"set_aside": false}));
            for chat in [&chat, &continued, &app.chat(&chat.press("continue_in_new_session"))] {
                assert_eq!(chat.view()["unanswered"], false);
                chat.send("What colour is it?");
                let sent = app.last_turn();
                assert_eq!(
                    (images(&sent), sent.prompt.text().matches("My kitchen.").count()),
                    (1, 1),
                    "{step}"
                );
                assert_eq!(pins(chat, "pictures_unseen"), json!([false]));
            }
        }
        let pinned = used();
        chat.ask("remove_pin", json!({"pin": pins(&chat, "id")[0]}));
        assert!((256..512).contains(&(pinned - used())));
        app.assert_nothing_was_refused();
    }
}

#[test]
fn a_model_that_cannot_see_is_told_a_pinned_pictures_name_and_the_panel_says_so() {
    let app = Setup::window(8192).overriding("vision", false).start();
    let chat = app.new_chat();
    send_with(&chat, "My kitchen.", &[picture(&app, "red.png")]);
    pin(&chat, 0);
    chat.press("fresh_start");
    chat.send("What colour is it?");
    assert!(images(&app.last_turn()) == 0 && app.last_turn().prompt.system.contains("red.png"));
    assert_eq!((pins(&chat, "pictures_unseen"), pins(&chat, "files")), (json!([true]), json!([["red.png"]])));
}

#[test]
fn hiding_a_pinned_message_says_that_it_is_unpinned_and_no_other_version_takes_its_place() {
    let app = Setup::window(8192).start();
    let chat = app.import(&["My budget is 5000", "Noted"].map(String::from));
    chat.edit(pin(&chat, 0), "My budget is 9000");
    let hide = |position: usize| {
        chat.ask("exclude_entry", json!({"entry": chat.timeline()[position].id, "excluded": true}))
    };
    assert!(hide(1)["unpinned"] == false && hide(0)["unpinned"] == true);
    chat.send("And now?");
    assert_eq!(budgets_sent(&app), [0, 0]);
}

#[test]
fn the_history_tools_point_to_a_pin_and_do_not_repeat_it() {
    let app = Setup::window(8192).start();
    let texts = history(20_000, 100);
    let chat = app.import(&texts);
    pin(&chat, 5);
    app.script(search_history(&tag(5)));
    app.script(read_messages(5, 3));
    chat.send("Look it up.");
    let sent = app.last_turn().prompt.text();
    assert_eq!((sent.matches(&texts[5]).count(), sent.matches("[Pinned").count()), (1, 2));
    assert!(sent.contains(&texts[6]));
}
