//! Scanned pages, and documents that would take the app's memory.

use std::path::{Path, PathBuf};

use crate::attachments::{images, send_with};
use crate::prelude::*;

const TYPED: &str = "BT /F 11 Tf 72 402 Td (The contract follows.) Tj ET";
const SCAN: &str = "612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID @ EI";
const TORN_SCAN: &str = "612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /DCT ID junk EI";

/// Each page draws its commands so many times. The pages are narrow strips, which are quick to draw.
fn pdf(app: &App, name: &str, pages: &[&str], times: usize) -> PathBuf {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)).collect();
    let mut file = format!(
        "%PDF-1.4\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n\
         2 0 obj << /Type /Pages /Kids [{kids}] /MediaBox [0 390 612 420] >> endobj\n"
    );
    for (page, commands) in (3..).step_by(2).zip(pages) {
        let contents = format!("{} 0 R ", page + 1).repeat(times);
        file += &format!("{page} 0 obj << /Type /Page /Contents [{contents}] >> endobj\n");
        file += &format!(
            "{} 0 obj << /Length {} >> stream\n{commands}\nendstream endobj\n",
            page + 1,
            commands.len()
        );
    }
    app.folder.write_outside(name, file)
}

/// What the command line warns of.
fn send_by_cli(app: &App, file: &Path) -> String {
    let output = app.command(&["send", &app.new_chat().id, "Well?", "--attach"]).arg(file).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_model_that_sees_gets_the_scanned_pages() {
    let app = Setup::window(16_000).start();
    assert_eq!(send_by_cli(&app, &pdf(&app, "lease.pdf", &[TYPED, SCAN, SCAN], 1)), "");
    let request = app.last_turn();
    assert_eq!(images(&request), 2);
    let text = request.prompt.last_text();
    assert!(text.contains("in this order: 2, 3.") && !text.contains("not read"), "{text}");
}

#[test]
fn a_model_that_cannot_see_and_the_person_are_told_which_pages_were_not_read() {
    let app = Setup::window(8192)
        .overriding("vision", false)
        .server(|config| config.models[0].vision = false)
        .start();
    let warning = send_by_cli(&app, &pdf(&app, "lease.pdf", &[TYPED, SCAN, SCAN], 1));
    assert!(warning.starts_with("lease.pdf: Pages 2–3 were not read"), "{warning}");
    assert!(app.last_turn().prompt.last_text().contains("Pages 2–3 were not read"));
    app.assert_nothing_was_refused();
}

#[test]
fn pages_past_half_of_the_window_are_named_and_the_request_fits() {
    let app = Setup::window(10_000).start();
    let chat = app.new_chat();
    let files = ["a.pdf", "b.pdf"].map(|name| pdf(&app, name, &[SCAN, SCAN], 1));
    let ids = files.each_ref().map(|path| chat.ask("attach_file", json!({"path": path}))["id"].take());
    let memory = chat.ask("measure_draft", json!({"text": "", "attachments": ids}));
    assert_eq!(memory["pages_unseen"], json!([{"name": "b.pdf", "pages": [2]}]));
    assert!(number(&memory["used_tokens"]) > 3 * 1600);

    send_with(&chat, "Well?", &files);
    assert_eq!(images(&app.last_turn()), 3);
    assert!(app.last_turn().prompt.last_text().contains("Page 2 was not read"));
    app.assert_nothing_was_refused();
}

#[test]
fn a_scan_that_cannot_be_drawn_is_named_and_not_sent_blank() {
    let app = Setup::window(16_000).start();
    let warning = send_by_cli(&app, &pdf(&app, "lease.pdf", &[SCAN, TORN_SCAN], 1));
    assert!(warning.contains("not shown lease.pdf (p. 2)"), "{warning}");
    assert_eq!(images(&app.last_turn()), 1);
    assert!(app.last_turn().prompt.last_text().contains("lease.pdf (p. 2) could not be read"));
}

#[test]
fn a_document_that_takes_too_much_memory_is_refused_and_closes_nothing() {
    let app = Setup::window(8192).start();
    let two_gigabytes = pdf(&app, "bomb.pdf", &[&" ".repeat(2 << 20)], 1000);
    let warning = send_by_cli(&app, &two_gigabytes);
    assert!(warning.contains("bomb.pdf") && warning.contains("more than 1024 MB of memory"), "{warning}");
}
