//! However a file was saved, packed or named, it gives the same chats.

use std::io::Write;
use std::ops::ControlFlow;

use serde_json::json;
use throughline_interchange::{Found, import};

use crate::fixtures;
use crate::harness::{chat, folder, import_bytes, import_path, lines, zipped};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_containers_change_nothing() {
    let zstd =
        |bytes: &[u8]| ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest);
    for text in fixtures::all() {
        let (clean, bytes) = (chat(&text), text.as_bytes());
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let (first_half, second_half) = bytes.split_at(bytes.len() / 2);
        let clutter: [(&str, &[u8]); 4] = [
            ("../../export/renamed.txt", bytes),
            ("chat.html", b"<html>\n{\"role\":\"user\",\"content\":\"no\"}"),
            ("user.json", br#"{"id": "u", "role": "owner"}"#),
            ("__MACOSX/._renamed.txt", b"\0\x05\x16\x07"),
        ];
        let variants = [
            windows.clone().into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            format!("\n\n{}", text.trim_end()).into_bytes(),
            gzipped(bytes),
            [zstd(first_half), zstd(second_half)].concat(),
            zipped(&clutter),
            zipped(&[("inner.zip", &zipped(&clutter))]),
        ];
        for (number, variant) in variants.iter().enumerate() {
            assert_eq!(chat(variant), clean, "variant {number} of {}", clean.source.format);
        }
    }
}

#[test]
fn a_folder_may_mix_sources_and_one_bad_file_stops_none() {
    let texts = fixtures::all();
    let names: Vec<String> = (0..texts.len()).map(|number| format!("deep/{number}/chat")).collect();
    let mut files: Vec<(&str, &[u8])> =
        names.iter().zip(&texts).map(|(name, text)| (&**name, text.as_bytes())).collect();
    files.push(("broken.zip", b"PK\x03\x04 and no more"));
    let imported = import_path(folder(&files).path());
    assert_eq!((imported.chats.len(), imported.skipped.len()), (texts.len(), 1));
    assert!(imported.skipped[0].starts_with("broken.zip: The zip is damaged"));
}

#[test]
fn progress_runs_to_the_end_and_a_break_is_the_last_call() {
    let long = lines(&vec![json!({"role": "user", "content": "word ".repeat(20_000)}); 30]);
    let folder = folder(&[("a", long.as_bytes()), ("b", fixtures::openai().to_string().as_bytes())]);
    let mut progress = Vec::new();
    let mut calls = 0;
    let mut record = |found| {
        calls += 1;
        if let Found::Progress { done_bytes, total_bytes } = found {
            progress.push(done_bytes as f64 / total_bytes as f64);
        }
        ControlFlow::Continue(())
    };
    import(folder.path(), &mut record).unwrap();
    assert!(progress.len() > 5 && progress.is_sorted() && progress.ends_with(&[1.0]), "{progress:?}");

    for last in 1..=calls {
        let mut made = 0;
        let mut stop = |found| {
            made += 1;
            if let Found::Chat(chat) = found {
                assert!(matches!(chat.entries.len(), 30 | 7), "a part of a chat");
            }
            if made == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        import(folder.path(), &mut stop).unwrap();
        assert_eq!(made, last);
    }
}

#[test]
fn finding_nothing_says_why() {
    assert!(import_bytes("").error().starts_with("No chats were found"));
    assert!(import_bytes("Dear diary").error().starts_with("No chats were found"));
    assert!(import_bytes(r#"{"name": "package"}"#).error().starts_with("No chats were found"));
    assert!(
        import_bytes(r#"[{"name": "Blank", "chat_messages": []}]"#)
            .error()
            .contains("“Blank” (file, item 1)")
    );
    assert!(import_bytes(r#"[{"mapping": {"a": "#).error().contains("cut short"));
    assert!(
        import_bytes(b"[{\"role\": \"user\", \"content\": \"caf\xE9\"}]").error().contains("not in UTF-8")
    );
    assert!(import_path(&folder(&[]).path().join("gone")).error().contains("could not be read"));
}

#[test]
fn a_file_that_should_hold_chats_and_gave_none_is_named() {
    let export = fixtures::chatgpt().to_string();
    let named: [(&str, &[u8], &str); 8] = [
        ("chats 2.txt", b"Bad gateway", "It holds no chats"),
        ("conversations-001.json", b"", "The file is empty"),
        ("conversations-002.json", &[0; 70_000], "The file holds only zeros"),
        ("conversations-003.json", b"\n<!DOCTYPE html><title>502</title>", "It is a web page"),
        ("conversations-004.json", br#"{"detail": "Expired"}"#, "It holds no messages"),
        ("conversations-005.zip", &zipped(&[("note.txt", b"Hello")]), "It holds no messages"),
        ("more.json.gz", &gzipped(b""), "The file is empty"),
        ("t/messages.jsonl", b"\n", "The file is empty"),
    ];
    let mut files: Vec<(&str, &[u8])> = vec![
        ("chats 1.txt", export.as_bytes()),
        ("chat.html", b"<html>"),
        ("message_feedback.json", b"[]"),
        ("user.json", br#"{"id": "u"}"#),
        ("empty.txt", b""),
        ("__MACOSX/._conversations-001.json", b"\0\x05\x16\x07"),
    ];
    files.extend(named.iter().map(|(name, bytes, _)| (*name, *bytes)));
    for imported in [import_bytes(zipped(&files)), import_path(folder(&files).path())] {
        assert_eq!(
            (imported.chats.len(), imported.skipped.len()),
            (1, named.len()),
            "{:?}",
            imported.skipped
        );
        for (skipped, (name, _, why)) in imported.skipped.iter().zip(named) {
            assert!(skipped.starts_with(&format!("{name}: {why}")), "{skipped}");
        }
    }
    let alone = folder(&[("export.zip", b"<html>Sign in")]);
    assert!(
        import_path(&alone.path().join("export.zip"))
            .error()
            .contains("export.zip was skipped. It is a web page")
    );
}
