//! What the person is told of recall, and where a citation leads.

use crate::attachments::{picture, send_with};
use crate::prelude::*;

const FACT: &str = "The plumber from Utrecht quoted for the boiler.";

/// Each page is one line of ASCII.
pub fn pdf(pages: &[String]) -> String {
    let kids: Vec<String> = (0..pages.len()).map(|page| format!("{} 0 R", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!(
            "<< /Type /Pages /Count {} /Kids [{}] /MediaBox [0 0 595 842] >>",
            pages.len(),
            kids.join(" ")
        ),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
    ];
    for page in pages {
        let (contents, drawn) = (objects.len() + 2, format!("BT /F 1 Tf 5 700 Td ({page}) Tj ET"));
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /Contents {contents} 0 R /Resources << /Font << /F 3 0 R >> >> >>"
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{drawn}\nendstream", drawn.len()));
    }
    let (mut file, mut places) = ("%PDF-1.4\n".to_owned(), String::new());
    for (number, object) in (1..).zip(&objects) {
        places += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {size}\n0000000000 65535 f \n{places}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF"
    )
}

pub fn leave_behind(chat: &Chat) {
    for number in 0..5 {
        chat.send(&tagged(number, 700));
    }
    chat.compact();
}

fn describe(chat: &Chat, citations: &[Value]) -> Vec<Value> {
    list(&chat.ask("describe_citations", json!({"citations": citations}))).to_vec()
}

/// The words that the app would mark.
fn marked(chat: &Chat, citation: &Value, message: &str) -> String {
    let located = chat.ask("locate_citation", json!({"citation": citation}));
    let units: Vec<u16> = message.encode_utf16().collect();
    String::from_utf16(&units[number(&located["start"]) as usize..number(&located["end"]) as usize]).unwrap()
}

#[test]
fn preview_lists_what_it_recalls_and_tells_a_fragment_from_a_whole() {
    let app = Setup::window(4096).start();
    let mut texts = history(20_000, 50);
    texts[10] = FACT.into();
    texts[21] =
        format!("{}\n\nThe plumber comes on Friday.\n\n{}", document(1000..1200), document(1200..1400));
    let chat = app.import(&texts);
    chat.open();
    let timeline = chat.timeline();
    let preview = |draft| app.folder.assert_writes_nothing(|| app.cli(&["preview", &chat.id, draft]));

    let recalled = preview("Which plumber?")["recalled"].take();
    for (position, whole) in [(10, true), (21, false)] {
        let entry = timeline[position].id.to_string();
        let expected =
            json!({"session": chat.id, "entry": entry, "file": null, "page": null, "whole": whole});
        assert!(list(&recalled).contains(&expected), "{expected} in {recalled}");
    }
    chat.ask("set_chat_options", json!({"options": {"recall": false}}));
    assert_eq!(preview("Which plumber?")["recalled"], json!([]));
}

#[test]
fn each_citation_of_a_reply_leads_to_words_that_were_sent_in_any_script() {
    let app = Setup::window(4096).start();
    let mut texts = history(20_000, 50);
    let filler = "Déjà vu 😀, 又一次。Ничего нового.\n\n".repeat(400);
    texts[11] = format!("{filler}{FACT}\n\n{filler}");
    let chat = app.import(&texts);
    chat.open();
    let foreseen = chat.ask("recall_for_draft", json!({"text": "Which plumber?", "attachments": []}));
    chat.send("Which plumber?");

    let (turn, citations) = (app.last_turn(), chat.last_entry().recalled);
    let described = describe(&chat, &citations);
    assert_eq!(described, list(&foreseen));
    let mut all = String::new();
    for (citation, item) in citations.iter().zip(&described) {
        let words = marked(&chat, citation, &texts[number(&item["position"]) as usize]);
        assert!(turn.prompt.tagged("recalled").unwrap().contains(words.trim()), "{words}");
        all += &words;
    }
    assert!(all.contains(FACT));
}

#[test]
fn a_passage_of_a_document_names_its_file_and_page_and_is_marked_on_that_page() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    let mut pages: Vec<String> = (100..104).map(|number| tagged(number, 400)).collect();
    pages[2] = format!("{} {FACT} {}", tagged(102, 800), tagged(105, 400));
    send_with(&chat, "Read this.", &[app.folder.write_outside("quote.pdf", pdf(&pages))]);
    leave_behind(&chat);

    let best = app.cli(&["preview", &chat.id, "Which plumber from Utrecht?"])["recalled"][0].take();
    assert_eq!(
        [&best["file"], &best["page"], &best["whole"]],
        [&json!("quote.pdf"), &json!(3), &json!(false)]
    );
    chat.send("Which plumber from Utrecht?");
    let cited = describe(&chat, &chat.last_entry().recalled).remove(0);
    let spot = json!({"type": "passage", "start": cited["passage"]["start"], "end": cited["passage"]["end"]});
    let shown = chat.ask("read_file", json!({"file": cited["file_id"], "spot": spot}));
    let words = string(&shown["marked"]);
    assert!(words.contains("plumber") && app.last_turn().prompt.last_text().contains(words));
    assert!(string(&shown["before"]).starts_with("[Page 3]"), "{shown}");
}

#[test]
fn a_whole_message_says_that_its_picture_stays_behind_and_a_bad_citation_fails_nothing() {
    let app = Setup::window(16_000).start();
    let chat = app.new_chat();
    send_with(&chat, "Élan.", &[picture(&app, "red.png"), app.folder.write_outside("notes.txt", FACT)]);
    let entry = chat.timeline()[0].id;
    let whole = describe(&chat, &[json!({"entry": entry}), json!({"entry": 9999})]);
    assert_eq!([&whole[0]["gone"], &whole[1]["gone"]], [false, true]);
    assert_eq!([&whole[0]["file"], &whole[0]["pictures_unseen"]], [&json!("notes.txt"), &json!(true)]);
    for (source, start, end) in [(0, 1, 3), (0, 9, 2), (1, 0, 5), (2, u32::MAX, u32::MAX), (7, 0, 5)] {
        let citation = json!({"entry": entry, "passage": {"source": source, "start": start, "end": end}});
        assert_eq!(marked(&chat, &citation, "Élan."), "", "{citation}");
        assert_eq!(describe(&chat, &[citation])[0]["opening"], "Élan.");
    }
}
