//! Documents and images, from the draft to the request and out of the context again.

use std::path::PathBuf;

use crate::prelude::*;

pub fn picture(app: &App, name: &str) -> PathBuf {
    let path = app.folder.outside(name);
    image::RgbImage::from_pixel(96, 64, image::Rgb([200, 30, 30])).save(&path).unwrap();
    path
}

pub fn send_with(chat: &Chat, text: &str, files: &[PathBuf]) {
    let ids: Vec<Value> =
        files.iter().map(|path| chat.ask("attach_file", json!({"path": path}))["id"].take()).collect();
    chat.ask("send", json!({"text": text, "attachments": ids, "wait": true}));
}

pub fn images(request: &strict_provider::Record) -> u32 {
    request.prompt.messages.iter().map(|message| message.images).sum()
}

#[test]
fn attachments_reach_the_model_then_the_summarizer_and_then_stay_only_on_the_timeline() {
    for protocol in Protocol::ALL {
        let app = Setup::window(16_000).protocol(protocol).start();
        let chat = app.new_chat();
        let notes = app.folder.write_outside("notes.txt", document(100..120));
        send_with(&chat, "Look at these.", &[notes, picture(&app, "red.png")]);
        assert_eq!(tags_in(app.last_turn().prompt.last_text()), (100..120).collect::<Vec<_>>());
        assert_eq!(images(&app.last_turn()), 1, "{protocol:?}");
        for number in 0..5 {
            chat.send(&tagged(number, 700));
        }

        chat.compact();
        assert!(app.summarized_tags().starts_with(&(100..120).collect::<Vec<_>>()));
        assert_eq!(app.passes().iter().map(|pass| images(pass)).sum::<u32>(), 1, "{protocol:?}");
        chat.send("Thanks.");
        assert!(tags_in(&app.last_turn().prompt.text()).iter().all(|&tag| tag < 100));
        assert_eq!(images(&app.last_turn()), 0);
        assert_eq!(chat.timeline()[0].attachments.len(), 2);
        app.assert_nothing_was_refused();
    }
}

#[test]
fn the_meter_counts_an_attachment_before_send() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    let text = document(0..40);
    let attached = chat.ask("attach_file", json!({"path": app.folder.write_outside("notes.md", &text)}));
    assert!((number(&attached["tokens"]) as usize).abs_diff(o200k(&text)) < 100);
    let with = chat.ask("measure_draft", json!({"text": "Hi", "attachments": [attached["id"]]}));
    let added = number(&with["used_tokens"]) - number(&chat.meter("Hi")["used_tokens"]);
    assert!(added.abs_diff(number(&attached["tokens"])) < 100);
    assert!(app.requests().is_empty());
}

#[test]
fn a_model_that_cannot_see_gets_an_images_name() {
    let app = Setup::window(8192)
        .overriding("vision", false)
        .server(|config| config.models[0].vision = false)
        .start();
    let chat = app.new_chat();
    let path = picture(&app, "sunset.png");
    let attached = chat.ask("attach_file", json!({"path": path}));
    assert_eq!(
        chat.ask("measure_draft", json!({"text": "", "attachments": [attached["id"]]}))["images_unseen"],
        true
    );
    send_with(&chat, "", &[path]);
    assert!(app.last_turn().prompt.last_text().contains("sunset.png"));
}

#[test]
fn a_document_larger_than_the_room_goes_through_the_fold() {
    let app = Setup::window(4096).start();
    let chat = app.new_chat();
    send_with(&chat, "What is this about?", &[app.folder.write_outside("book.txt", document(0..300))]);
    assert_eq!(app.summarized_tags(), (0..300).collect::<Vec<_>>());
    assert!(app.last_turn().prompt.text().contains("What is this about?"));
    app.assert_nothing_was_refused();
}

#[test]
fn the_unanswered_message_keeps_its_attachments_through_a_compaction() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.85);
    send_with(
        &chat,
        "And this?",
        &[app.folder.write_outside("notes.txt", document(500..540)), picture(&app, "red.png")],
    );
    assert_eq!(chat.divider_kinds(), [Auto]);
    assert!(tags_in(app.last_turn().prompt.last_text()).ends_with(&(500..540).collect::<Vec<_>>()));
    assert_eq!(images(&app.last_turn()), 1);
}

#[test]
fn a_file_that_cannot_be_read_is_named_in_a_clear_error() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    let files = [
        app.folder.write_outside("torn.pdf", "%PDF-1.7\n1 0 obj <<"),
        app.folder.write_outside("torn.png", b"\x89PNG\r\n\x1a\n\0\0"),
        app.folder.write_outside("program.bin", [0, 159, 146, 150, 0, 1, 2, 3].repeat(100)),
        app.folder.outside("missing.txt"),
    ];
    for path in files {
        let failure = app
            .folder
            .assert_writes_nothing(|| chat.attempt("attach_file", json!({"path": path})))
            .unwrap_err();
        assert_eq!(failure.code, FailureCode::Attachment);
        assert!(failure.message.contains(path.file_name().unwrap().to_str().unwrap()), "{failure:?}");
    }
}
