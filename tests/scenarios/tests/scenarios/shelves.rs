//! Moving many chats at once.

use crate::prelude::*;

#[test]
fn all_of_them_move_or_none() {
    let app = Setup::window(4096).in_app().start();
    let (idle, busy, kept) = (app.new_chat(), app.new_chat(), app.new_chat());
    let shelf_of = |chat: &Chat| chat.view()["summary"]["shelf"].take();
    app.hold_next_reply();
    busy.enter("first");
    busy.enter("second");
    app.wait_until_held();

    let with_a_stranger = json!({"sessions": [idle.id, busy.id, "gone"], "shelf": "trash"});
    assert_eq!(app.attempt("shelve_sessions", with_a_stranger).unwrap_err().code, FailureCode::NotFound);
    assert_eq!([&idle, &busy].map(shelf_of), ["active", "active"]);
    assert_eq!(busy.queue(), json!([["second", null]]));

    app.ask("shelve_sessions", json!({"sessions": [idle.id, busy.id], "shelf": "trash"}));
    busy.wait_for_queue(&json!([["second", "stop"]]));
    assert_eq!([&idle, &busy, &kept].map(shelf_of), ["trash", "trash", "active"]);
    assert_eq!(app.turns().len(), 1);
}
