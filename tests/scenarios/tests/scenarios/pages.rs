//! Documents by page and by row: what is recalled, what is said of it, and what the person can open.

use crate::attachments::{images, send_with};
use crate::citations::{leave_behind, pdf};
use crate::prelude::*;

const HEADINGS: &str = "Tenant | Town | Rent";

/// Page N holds the tag `first + N`.
fn pdf_of(app: &App, name: &str, first: usize, count: usize, tokens: usize) -> std::path::PathBuf {
    let pages: Vec<String> = (1..=count).map(|page| tagged(first + page, tokens)).collect();
    app.folder.write_outside(name, pdf(&pages))
}

fn recalled_for(chat: &Chat, question: &str) -> String {
    chat.preview(question).tagged("recalled").unwrap_or_default().to_owned()
}

/// By way of our own export, so the file is just as it is described.
fn chat_holding<'a>(app: &'a App, file: &Value, blobs: &[Value]) -> Chat<'a> {
    let messages = [
        json!({"role": "user", "text": "Here.", "attachments": [file]}),
        json!({"role": "assistant", "text": "Yes."}),
    ];
    let entry = |(index, message): (usize, &Value)| json!({"id": index.to_string(), "parent": index.checked_sub(1), "message": message, "ending": "complete", "excluded": false});
    let chat = json!({
        "source": {"format": "throughline", "id": file["name"]}, "title": "Files", "options": {},
        "entries": messages.iter().enumerate().map(entry).collect::<Vec<_>>(), "leaf": 1, "checkpoints": [], "pins": [],
        "files": blobs.iter().map(|blob| &blob["sha256"]).collect::<Vec<_>>(),
    });
    app.import_json(&json!({"format": "throughline", "version": 1, "records": ([blobs, &[chat]].concat())}))
}

fn export_of(app: &App, chat: &Chat) -> Value {
    app.cli(&["export", &chat.id, "--format", "json"])
}

fn workbook(rows: usize) -> Value {
    let row = |row| {
        format!(
            "{} | {} | {}\n",
            tag(1_000 + row),
            if row == rows / 2 { "Utrecht" } else { "Leiden" },
            500 + row
        )
    };
    let mark = "[Sheet 1: Rents]\n";
    let text = format!("{mark}{HEADINGS}\n{}", (0..rows).map(row).collect::<String>());
    let tables = json!([{"start": mark.len(), "end": text.len(), "rows": rows}]);
    json!({
        "name": "rents.xlsx", "media_type": "application/x-sheet", "blob": null,
        "content": {"kind": "document", "text": text, "pages": [0]},
        "layout": {"page_kind": "sheet", "page_count": 1, "page_names": ["Rents"], "tables": tables},
        "left_out": [{"type": "hidden_rows", "count": 3}],
    })
}

fn read(chat: &Chat, file: &Value, spot: &Value) -> (Value, String) {
    let shown = chat.ask("read_file", json!({"file": file, "spot": spot}));
    let text = ["before", "marked", "after"].map(|part| string(&shown[part])).concat();
    (shown, text)
}

fn last_row(chat: &Chat) -> Value {
    let from = number(&chat.view()["length"]) - 1;
    chat.ask("timeline", json!({"from": from, "count": 1, "whole": false}))[0].take()
}

#[test]
fn a_page_that_is_named_is_recalled_whole_and_its_citation_opens_it() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    send_with(&chat, "Read this.", &[pdf_of(&app, "lease.pdf", 1_000, 150, 30)]);
    assert!(app.last_turn().prompt.text().contains("[Page 143]"));
    assert_eq!(
        chat.timeline()[0].attachments[0]["extent"],
        json!({"type": "pages", "kind": "page", "count": 150})
    );
    leave_behind(&chat);

    for question in
        ["What does page 143 say?", "Was steht auf Seite 143?", "第143页说了什么？", "ماذا تقول الصفحة ١٤٣؟"]
    {
        assert_eq!(tags_in(&recalled_for(&chat, question)), [1_143], "{question}");
    }
    let cited = app.cli(&["preview", &chat.id, "Sum up pages 7 to 9."])["recalled"].take();
    assert_eq!(list(&cited).iter().map(|it| number(&it["page"])).collect::<Vec<_>>(), [7, 8, 9]);

    app.script(search_history("page 20"));
    chat.send("What does page 143 say?");
    let prompt = app.last_turn().prompt.text();
    assert!(prompt.contains("In lease.pdf, Page 20: [Page 20]") && prompt.contains(&tag(1_020)), "{prompt}");
    let link = last_row(&chat)["cited_files"][0].take();
    let (shown, text) = read(&chat, &link["id"], &link["spot"]);
    assert_eq!([&link["page"]["number"], &shown["page"]["number"]], [143, 143]);
    assert_eq!([tags_in(&text), tags_in(string(&shown["marked"]))], [[1_143], [1_143]]);
    assert_eq!(tags_in(&read(&chat, &link["id"], &shown["previous"]).1), [1_142]);

    chat.ask("exclude_entry", json!({"entry": chat.timeline()[0].id, "excluded": true}));
    assert!(!recalled_for(&chat, "What does page 143 say?").contains(&tag(1_143)));
    app.assert_nothing_was_refused();
}

#[test]
fn a_question_sent_with_a_document_that_is_read_in_parts_finds_its_page_first() {
    let app = Setup::window(4096).start();
    let lease = pdf_of(&app, "lease.pdf", 1_000, 150, 60);
    for question in [format!("What of {}?", tag(1_088)), "What does page 88 say?".into()] {
        let chat = app.new_chat();
        send_with(&chat, &question, std::slice::from_ref(&lease));
        assert_eq!(chat.dividers().len(), 1);
        assert_eq!(last_row(&chat)["cited_files"][0]["page"]["number"], 88, "{question}");
    }
}

#[test]
fn of_several_documents_the_page_comes_from_the_one_that_is_named() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    send_with(&chat, "One.", &[pdf_of(&app, "Lease 2024.pdf", 1_000, 4, 30)]);
    send_with(&chat, "Two.", &[pdf_of(&app, "manual.pdf", 2_000, 9, 30)]);
    leave_behind(&chat);
    let tags = |question| tags_in(&recalled_for(&chat, question));
    assert_eq!(tags("What does page 3 say?"), [1_003, 2_003]);
    assert_eq!(tags("What does page 8 say?"), [2_008]);
    let of_lease = tags("What is on page 3 of the lease?");
    assert!(of_lease.contains(&1_003) && !of_lease.contains(&2_003), "{of_lease:?}");
}

#[test]
fn recalled_rows_come_with_their_headings_and_everyone_is_told_that_they_are_only_some() {
    let app = Setup::window(8_192).start();
    let chat = chat_holding(&app, &workbook(2_000), &[]);
    chat.open();
    for question in ["Who lives in Utrecht?", "Who lives in Utrecht, on sheet 1?"] {
        let recalled = recalled_for(&chat, question);
        let (above, _) = recalled.split_once(&format!("{} | Utrecht | 1500\n", tag(2_000))).expect(question);
        let (_, above) = above.rsplit_once("in rents.xlsx, Sheet 1: Rents (only some of the rows").unwrap();
        assert_eq!(above.lines().nth(1), Some(HEADINGS));
        assert_eq!(recalled.matches("3 hidden rows were not read").count(), 1);
    }
    let output = app.command(&["send", &chat.id, "Who lives in Utrecht?"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("only some of the rows of rents.xlsx"),
        "{output:?}"
    );
    let reply = last_row(&chat);
    assert_eq!(reply["some_rows_of"], json!(["rents.xlsx"]));
    let (shown, _) = read(&chat, &reply["cited_files"][0]["id"], &reply["cited_files"][0]["spot"]);
    assert!(shown["headings"] == HEADINGS && string(&shown["marked"]).contains("Utrecht"));
    app.assert_nothing_was_refused();
}

#[test]
fn a_table_that_is_recalled_whole_is_not_called_partial() {
    let app = Setup::window(16_000).start();
    let chat = chat_holding(&app, &workbook(70), &[]);
    assert!(
        chat.preview("Well?").text().contains("[Attached file: rents.xlsx]\n[3 hidden rows were not read.]")
    );
    leave_behind(&chat);
    chat.send("Add up sheet 1.");
    let prompt = app.last_turn().prompt.text();
    assert!(prompt.contains(&tag(1_000)) && prompt.contains(&tag(1_069)) && !prompt.contains("only some"));
    assert_eq!(last_row(&chat)["some_rows_of"], json!([]));
}

#[test]
fn a_layout_and_what_was_left_out_survive_the_store_and_the_export_and_all_the_text_can_be_read() {
    let app = Setup::window(8_192).start();
    let file = workbook(3_000);
    let chat = chat_holding(&app, &file, &[]);
    app.restart();
    assert_eq!(export_of(&app, &chat)["records"][0]["entries"][0]["message"]["attachments"][0], file);
    let view = chat.timeline().remove(0).attachments.remove(0);
    assert_eq!(
        [&view["extent"], &view["left_out"]],
        [&json!({"type": "rows", "count": 3_000}), &file["left_out"]]
    );

    let (mut all, mut spot, mut stretches) = (String::new(), json!({"type": "page", "number": 1}), 0);
    while !spot.is_null() {
        let (mut shown, text) = read(&chat, &view["id"], &spot);
        all += &text;
        (spot, stretches) = (shown["next"].take(), stretches + 1);
    }
    assert!(stretches > 2 && all == string(&file["content"]["text"]));
    for (start, end) in [(9, 2), (u32::MAX, u32::MAX)] {
        assert_eq!(
            read(&chat, &view["id"], &json!({"type": "passage", "start": start, "end": end})).0["marked"],
            ""
        );
    }
}

#[test]
fn a_file_stored_earlier_keeps_its_text_and_its_pages_and_can_be_read_again() {
    let app = Setup::window(16_000).start();
    let first = app.new_chat();
    send_with(&first, "Read this.", &[pdf_of(&app, "lease.pdf", 1_000, 2, 20)]);
    assert_eq!(first.timeline()[0].attachments[0]["can_read_again"], false);
    let blob = export_of(&app, &first)["records"][0].take();
    let content = json!({"kind": "document", "text": "a p p l e\n\nb a n a n a", "pages": [0, 11]});
    let file = json!({"name": "old.pdf", "media_type": "application/pdf", "blob": blob["sha256"], "content": content});
    let chat = chat_holding(&app, &file, &[blob]);
    let old = chat.timeline().remove(0).attachments.remove(0);
    assert_eq!([&old["can_read_again"], &old["extent"]["count"]], [&json!(true), &json!(2)]);
    leave_behind(&chat);
    assert!(recalled_for(&chat, "What does page 2 say?").contains("in old.pdf, Page 2: b a n a n a"));

    let again = chat.ask("attach_again", json!({"file": old["id"]}));
    let second_page = json!({"type": "page", "number": 2});
    assert_eq!(tags_in(&read(&chat, &again["id"], &second_page).1), [1_002]);
    assert_eq!(read(&chat, &old["id"], &second_page).1, "b a n a n a");
}

#[test]
fn a_long_screenshot_goes_in_parts_and_one_too_long_for_that_is_warned_of() {
    let app = Setup::window(32_000).start();
    let chat = app.new_chat();
    for (height, parts, warns) in [(2_500, 3, false), (12_000, 10, true)] {
        let path = app.folder.outside("thread.png");
        image::GrayImage::new(16, height).save(&path).unwrap();
        let before = app.turns().last().map_or(0, |turn| images(turn));
        let output =
            app.command(&["send", &chat.id, "Look.", "--attach", path.to_str().unwrap()]).output().unwrap();
        assert_eq!(images(&app.last_turn()) - before, parts);
        assert!(app.last_turn().prompt.last_text().contains(&format!("{parts} overlapping parts, from top")));
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("thread.png: The picture is so long"),
            warns
        );
    }
    app.assert_nothing_was_refused();
}

#[test]
fn a_screenshot_whose_parts_have_no_room_is_not_dropped_in_silence() {
    let app = Setup::window(2_048).start();
    let (chat, path) = (app.new_chat(), app.folder.outside("thread.png"));
    image::GrayImage::new(16, 9_000).save(&path).unwrap();
    let output =
        app.command(&["send", &chat.id, "Look.", "--attach", path.to_str().unwrap()]).output().unwrap();
    assert_eq!(images(&app.last_turn()), 0);
    assert!(String::from_utf8_lossy(&output.stderr).contains("with its images in view"), "{output:?}");
}

#[test]
fn a_stored_picture_that_cannot_be_read_is_named_to_the_model_and_once_to_the_person() {
    let app = Setup::window(8_192).start();
    let content = json!({"kind": "image", "width": 40, "height": 30});
    let chat = chat_holding(
        &app,
        &json!({"name": "scan.png", "media_type": "image/png", "blob": "0".repeat(64), "content": content}),
        &[],
    );
    chat.send("What is it?");
    chat.send("Look again.");
    assert!(app.last_turn().prompt.text().contains("scan.png could not be read"));
    assert_eq!(app.notices(), [Notice::PicturesUnread { names: vec!["scan.png".into()] }]);
}
