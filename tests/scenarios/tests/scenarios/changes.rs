//! What the app is told without asking.

use throughline_engine::api::Outcome;

use crate::prelude::*;

/// The ids in the list's updates, from this event on.
fn updates(app: &App, from: usize) -> (Vec<String>, Vec<String>) {
    let (mut all_changed, mut all_deleted) = (Vec::new(), Vec::new());
    for event in &app.events()[from..] {
        if let Event::SessionsChanged { changed, deleted } = event {
            all_changed.extend(changed.iter().map(|summary| summary.id.0.clone()));
            all_deleted.extend(deleted.iter().map(|id| id.0.clone()));
        }
    }
    all_changed.dedup();
    (all_changed, all_deleted)
}

#[test]
fn a_commit_names_only_the_chats_that_it_changed_in_any_process() {
    let app = Setup::window(8192).in_app().start();
    let [here, elsewhere, doomed] = [(); 3].map(|()| app.new_chat());
    let seen = app.events().len();
    here.send("Hello");
    here.ask("pin_note", json!({"text": "Metric units"}));
    assert_eq!(updates(&app, seen), (vec![here.id.clone()], vec![]));

    let seen = app.events().len();
    here.ask("save_draft", json!({"draft": {"text": "Half"}}));
    app.cli(&["send", &elsewhere.id, "Hello"]);
    app.wait_for_event(|event| {
        matches!(event, Event::SessionsChanged { changed, .. } if changed[0].id.0 == elsewhere.id && changed[0].messages == 2)
    });
    assert_eq!(updates(&app, seen), (vec![elsewhere.id.clone()], vec![]));

    doomed.ask("shelve_session", json!({"shelf": "trash"}));
    app.start_host().attempt("empty_trash", json!({})).unwrap();
    eventually("the deletion", || (updates(&app, seen).1 == [doomed.id.clone()]).then_some(()));
}

#[test]
fn the_open_chat_is_admitted_again_when_the_settings_change_and_one_that_was_left_is_not() {
    let app = Setup::window(8192).in_app().start();
    let (left, open) = (app.import(&history(5_000, 60)), app.import(&history(5_000, 50)));
    left.open();
    open.open();
    left.press("leave_session");
    app.change_setting("providers.test.models.strict.context_window", 4096);
    app.wait_for_event(|event| matches!(event, Event::Admitted { outcome: Some(Outcome::Reduced), .. }));
    assert_eq!((left.divider_kinds(), open.divider_kinds()), (vec![], vec![ResumeSlice]));

    app.change_setting("instructions", "Be brief. ".repeat(2_000));
    app.wait_for_event(|event| {
        matches!(event, Event::Admitted { refusal: Some(refusal), .. } if refusal.code == FailureCode::BudgetExceeded)
    });
}

#[test]
fn the_exact_request_and_the_meter_count_what_the_turn_sends() {
    let app = Setup::window(8192).start();
    let mut texts = history(6_000, 60);
    texts[2] = "The boiler in the cellar was serviced by a heron.".repeat(12);
    let chat = app.import(&texts);
    chat.compact();
    chat.send("Thanks.");
    let question = "Who serviced the boiler?";
    let (preview, meter) =
        (chat.ask("preview", json!({"text": question, "attachments": []})), chat.meter(question));
    chat.send(question);
    let (turn, sent) = (app.last_turn(), number(&preview["sent_tokens"]));
    assert_eq!(turn.body, preview["request"]);
    assert!(number(&meter["recalled_tokens"]) > 100, "{meter}");
    assert_eq!(number(&meter["used_tokens"]) + number(&meter["recalled_tokens"]), sent);
    assert!(sent.abs_diff(turn.input_tokens) < sent / 20, "{sent} against {}", turn.input_tokens);
}
