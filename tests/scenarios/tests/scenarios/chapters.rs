//! Chapters: a note from each pass, a heading from the person's words, and what a request is shown of them.

use crate::prelude::*;

const EVERYTHING: &str = "Summarize everything so far.";

/// Each of the next passes gives a note with its own number.
fn write_notes(app: &App, numbers: std::ops::Range<usize>) {
    for number in numbers {
        app.script(noting(number).for_summary());
    }
}

fn noting(number: usize) -> Reply {
    Reply::text(format!("So far.\n<chapter-note>The river and garden, note{number}x.</chapter-note>"))
}

fn contents(chat: &Chat) -> Vec<Value> {
    list(&chat.press("list_chapters")).to_vec()
}

fn numbers_in(text: &str) -> Vec<usize> {
    text.split("note").filter_map(|rest| rest.split_once('x')?.0.parse().ok()).collect()
}

fn listed_notes(chat: &Chat) -> Vec<usize> {
    contents(chat).iter().flat_map(|chapter| numbers_in(string(&chapter["note"]))).collect()
}

fn shown(chat: &Chat, draft: &str) -> String {
    chat.preview(draft).tagged("chapters").unwrap_or_default().into()
}

fn shown_notes(chat: &Chat) -> Vec<usize> {
    numbers_in(&shown(chat, EVERYTHING))
}

fn fold_all(chat: &Chat) {
    chat.ask("compact", json!({"set_aside": true}));
}

/// With the numbers of its notes.
fn noted_chat(app: &App) -> (Chat<'_>, Vec<usize>) {
    let chat = app.import_json(&json!([chatgpt_conversation("noted", &history(12_000, 60))]));
    write_notes(app, 0..20);
    fold_all(&chat);
    app.provider().clear_script();
    assert!(app.passes().len() >= 4);
    (chat, (0..app.passes().len()).collect())
}

fn exclude(chat: &Chat, position: usize, excluded: bool) {
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[position].id, "excluded": excluded}));
}

fn edit(chat: &Chat, chapter: &Value, note: Option<&str>) {
    chat.ask("edit_chapter", json!({"start": chapter["start"], "last": chapter["last"], "note": note}));
}

#[test]
fn a_broad_question_is_shown_something_of_every_tenth_of_a_long_chat() {
    let nonsense = Reply::text(format!("{}<chapter-note>Lorem ipsum.</chapter-note>", "lorem ".repeat(300)));
    for (summarizer, has_notes) in [(Some(noting(7)), true), (Some(nonsense), false), (None, false)] {
        let app = Setup::window(8192).start();
        let chat = app.import_json(&json!([chatgpt_conversation("long", &history(40_000, 40))]));
        chat.open();
        if let Some(reply) = summarizer {
            app.script(reply.for_summary().always());
            fold_all(&chat);
            assert_eq!(app.summarized_tags(), chat.tags(Summarized));
        }
        let asked = app.requests().len();
        for question in
            [EVERYTHING, "In what order did I bring up the river and the bridge?", "我们都聊了什么？"]
        {
            let prompt = chat.preview(question);
            let (tags, chapters) = (tags_in(&prompt.text()), prompt.tagged("chapters").expect("chapters"));
            assert!((0..10).all(|tenth| tags.iter().any(|tag| tag / 100 == tenth)), "{question}: {tags:?}");
            assert!(tags_in(chapters).iter().all(|it| tags.iter().filter(|tag| *tag == it).count() == 1));
            assert!(chapters.contains(" November 2023]") && !chapters.contains("Lorem"), "{chapters}");
            assert_eq!(chapters.contains("note7x"), has_notes, "{chapters}");
        }
        assert_eq!(app.requests().len(), asked, "no model writes a heading");

        chat.send(EVERYTHING);
        app.assert_nothing_was_refused();
        let reply = chat.ask("timeline", json!({"from": 1001, "count": 2, "whole": false}));
        assert!(list(&reply).len() == 1 && number(&reply[0]["recalled_chapters"]) >= 10, "{reply}");
    }
}

#[test]
fn each_pass_leaves_one_note_that_no_later_pass_sees_or_rewrites() {
    let app = Setup::window(4096).start();
    let (chat, mut notes) = noted_chat(&app);
    assert_eq!(chat.divider_in_force().summary, "So far.");
    for (chapter, pass) in contents(&chat).iter().zip(app.passes()) {
        let stretch = number(&chapter["start"]) as usize..number(&chapter["end"]) as usize;
        assert_eq!(tags_in(pass.prompt.tagged("conversation").unwrap()), stretch.collect::<Vec<_>>());
        assert!(chapter["began_at"].is_number() && pass.prompt.text().contains("<chapter-note>"));
    }
    write_notes(&app, 50..51);
    chat.compact();
    notes.push(50);
    assert_eq!((listed_notes(&chat), shown_notes(&chat)), (notes.clone(), notes));
    assert!(app.passes().iter().all(|pass| numbers_in(&pass.prompt.text()).is_empty()));
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
    app.assert_nothing_was_refused();
}

#[test]
fn a_fold_that_is_cancelled_keeps_its_notes_until_it_ends() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(9_000, 60));
    write_notes(&app, 0..2);
    app.script(noting(99).for_summary().held_after(1));
    let compacting = chat.begin("compact", json!({"set_aside": true}));
    app.wait_until_held();
    chat.press("stop");
    assert!(compacting.finish().is_err() && listed_notes(&chat).is_empty());
    app.restart();
    write_notes(&app, 2..20);
    fold_all(&chat);
    assert_eq!(listed_notes(&chat), (0..app.passes().len() - 1).collect::<Vec<_>>());
}

#[test]
fn a_note_never_takes_the_place_of_the_summary() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.5);
    app.script(Reply::text("<chapter-note>The river.</chapter-note>").for_summary());
    app.script(Reply::text("A real summary.").for_summary());
    chat.compact();
    assert_eq!(chat.divider_in_force().summary, "A real summary.");
    assert!(!app.passes()[1].prompt.text().contains("chapter-note"));
}

#[test]
fn a_narrow_question_recalls_the_note_that_holds_its_words_unless_that_is_left_out() {
    let app = Setup::window(4096).start();
    let (chat, _) = noted_chat(&app);
    assert_eq!(shown(&chat, "Who composed the Four Seasons?"), "");
    let chapters = shown(&chat, "What was note2x?");
    assert!(numbers_in(&chapters) == [2] && tags_in(&chapters).is_empty(), "{chapters}");

    let mut draft = json!({"text": "What was note2x?", "attachments": []});
    let cited = chat.ask("recall_for_draft", draft.clone())[0].take();
    assert!(cited["chapter"] == "note" && string(&cited["opening"]).contains("note2x"), "{cited}");
    draft["wishes"] = json!({"unwanted": [cited], "wanted": [cited["entry"]]});
    assert_eq!(chat.ask("measure_draft", draft.clone())["wanted"][0]["fate"], "whole");
    assert!(!chat.ask("preview", draft)["request"].to_string().contains("<chapters>"));
}

#[test]
fn a_broad_question_about_a_past_time_is_shown_that_time() {
    let app = Setup::window(4096).start();
    let mut export = chatgpt_conversation("months", &history(12_000, 60));
    for index in 0..200 {
        // Fifty messages in the middle of each month from January 2024.
        let time = 1_705_320_000 + index / 50 * 30 * 86_400 + index;
        export["mapping"][format!("months-{}", index + 1)]["message"]["create_time"] = json!(time);
    }
    let tags =
        tags_in(&shown(&app.import_json(&json!([export])), "What did we talk about in February 2024?"));
    assert!(tags.len() >= 10 && tags.iter().all(|tag| (50..100).contains(tag)), "{tags:?}");
}

#[test]
fn what_is_excluded_withholds_its_note_and_what_is_pinned_is_no_heading() {
    let app = Setup::window(4096).start();
    let (chat, notes) = noted_chat(&app);
    assert_eq!(tags_in(&shown(&chat, EVERYTHING))[0], 0);
    chat.ask("pin_entry", json!({"entry": chat.timeline()[0].id, "pinned": true}));
    assert_eq!(tags_in(&shown(&chat, EVERYTHING))[0], 2);

    exclude(&chat, 2, true);
    assert!(!tags_in(&chat.preview(EVERYTHING).text()).contains(&2));
    assert_eq!((shown_notes(&chat), shown(&chat, "What was note0x?")), (notes[1..].to_vec(), String::new()));
    assert_eq!(contents(&chat)[0]["withheld"], true);
    exclude(&chat, 2, false);
    assert_eq!(shown_notes(&chat), notes);

    exclude(&chat, 2, true);
    write_notes(&app, 30..50);
    chat.press("redo_summary");
    assert_eq!(shown_notes(&chat)[0], 30, "it was written without that message");
}

#[test]
fn notes_follow_an_undo_an_expansion_a_branch_and_a_fresh_start() {
    let app = Setup::window(4096).model("large", 32_768).start();
    let (chat, notes) = noted_chat(&app);
    let divider = chat.divider_in_force().id;
    chat.press("undo_checkpoint");
    assert!(listed_notes(&chat).is_empty() && shown_notes(&chat).is_empty());
    chat.ask("restore_summary", json!({"checkpoint": divider}));
    assert_eq!(shown_notes(&chat), notes);

    chat.choose_model("test/large");
    chat.press("expand");
    assert_eq!(shown(&chat, EVERYTHING), "");
    chat.press("undo_expansion");
    chat.choose_model("test/strict");

    let (timeline, in_third) = (chat.timeline(), number(&contents(&chat)[2]["start"]) as usize + 2);
    chat.edit(timeline[in_third.next_multiple_of(2)].id, "Something else.");
    assert_eq!(listed_notes(&chat), [0, 1]);
    chat.ask("reveal_entry", json!({"entry": timeline.last().unwrap().id}));
    assert_eq!(shown_notes(&chat), notes);

    chat.press("fresh_start");
    chat.send(&tagged(900, 300));
    chat.send(&tagged(901, 300));
    chat.compact();
    let request = chat.preview(EVERYTHING).text();
    assert!(numbers_in(&request).is_empty() && tags_in(&request).iter().all(|tag| *tag >= 900), "{request}");
    assert_eq!(contents(&chat)[0]["released"], true);
}

#[test]
fn the_persons_note_outlasts_a_redo_and_an_export_and_can_be_taken_back() {
    let app = Setup::window(4096).start();
    let (chat, mut notes) = noted_chat(&app);
    let first = contents(&chat).remove(0);
    edit(&chat, &first, Some("Mine, note76x."));
    edit(&chat, &first, Some("Mine, note77x."));
    exclude(&chat, number(&first["end"]) as usize, true);
    notes[0] = 77;
    let too_long = json!({"start": 0, "last": first["last"], "note": "x".repeat(50_001)});
    assert!(chat.attempt("edit_chapter", too_long).is_err());

    let (other, export) = (Setup::window(4096).start(), app.cli(&["export", &chat.id]));
    let copy = other.import_json(&export);
    assert_eq!(listed_notes(&copy), notes);
    assert_eq!(shown_notes(&copy), [&notes[..1], &notes[2..]].concat(), "the second is still withheld");
    edit(&copy, &contents(&copy)[0], None);
    other.import_json(&export);
    assert_eq!(listed_notes(&copy), (0..notes.len()).collect::<Vec<_>>());

    write_notes(&app, 30..50);
    chat.press("redo_summary");
    let redone = listed_notes(&chat);
    assert!(redone.contains(&77) && redone.iter().all(|number| *number >= 30), "{redone:?}");
}
