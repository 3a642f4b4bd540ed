use throughline_context::*;

use crate::chats::*;

fn inquiring(messages: Vec<Message>, room: u32) -> Fold {
    inquiring_with(summarizer(2_048), messages, room)
}

fn inquiring_with(reader: Summarizer, messages: Vec<Message>, room: u32) -> Fold {
    let mut history = live(messages.into_iter().chain([Message::user("Which pets?")])).tail;
    let asked = history.pop().unwrap();
    Fold::inquiring(
        Inquiry {
            others: Vec::new(),
            walled_off: 0,
            history,
            asked,
            room,
            released: 0,
            lost: 0,
            calendar: None,
        },
        reader,
    )
}

fn answer(fold: &mut Fold, reply: &str) {
    let pass = fold.next_pass().unwrap();
    fold.advance(&pass, chapters::Reading { summary: reply.to_owned(), note: String::new(), cut_off: false });
}

fn lines(findings: &Findings) -> &str {
    let notes = findings.text.split_once("<notes>\n").and_then(|(_, rest)| rest.split_once("\n</notes>"));
    notes.map_or("", |(lines, _)| lines)
}

#[test]
fn a_note_is_traced_to_its_message_however_a_model_writes_it() {
    let cases: [(&str, &str, &[i64]); 12] = [
        ("#1: a cat", "[#1] User: a cat", &[1]),
        ("- **#2 Assistant:** a dog", "[#1] Assistant: a dog", &[2]),
        ("1. Both have one [#1, #2]", "[#1][#2] Both have one", &[1, 2]),
        ("#3：有鸟", "[#1] User: 有鸟", &[3]),
        ("My dog Rex limps", "[#1] Assistant: My dog Rex limps", &[2]),
        ("#1: dog Rex limps", "[#1] Assistant: dog Rex limps", &[2]),
        ("#77: a unicorn", "- a unicorn", &[]),
        ("#4411 was paid", "- #4411 was paid", &[]),
        ("#1: -5 degrees", "[#1] User: -5 degrees", &[1]),
        ("#1: None of them bite\n#1: None of them bite", "[#1] User: None of them bite", &[1]),
        ("None.\n#2: NONE\n\n---", "", &[]),
        ("", "", &[]),
    ];
    for (reply, noted, cited) in cases {
        let chat = vec![
            Message::user("I keep a cat."),
            Message::assistant("My dog Rex limps."),
            Message::user("我有鸟"),
        ];
        let mut fold = inquiring(chat, 500);
        answer(&mut fold, reply);
        let findings = fold.findings().unwrap();
        assert_eq!(lines(&findings), noted, "{reply}");
        assert_eq!(
            findings.sources.iter().map(|source| source.entry.0).collect::<Vec<_>>(),
            cited,
            "{reply}"
        );
    }
}

#[test]
fn condensing_keeps_the_sources_and_puts_back_what_the_model_left_out() {
    let mut fold = inquiring(exchanges(3, 2), 130);
    let notes: Vec<String> =
        (1..=6).map(|number| format!("#{number}: animal{number} {}", words(15))).collect();
    answer(&mut fold, &notes.join("\n"));
    assert_eq!(fold.findings(), None);
    answer(&mut fold, "#1 #2 #3: three of them\nAn invention.");
    let findings = fold.findings().unwrap();
    let said: Vec<&str> = lines(&findings).lines().map(|line| line.split(" word").next().unwrap()).collect();
    assert_eq!(
        said,
        [
            "[#1] User: animal1",
            "[#2] Assistant: animal2",
            "[#3][#4][#5] three of them",
            "[#6] Assistant: animal6"
        ]
    );
    assert_eq!((findings.reading.notes_condensed, findings.sources[4].entry), (3, EntryId(5)));
}

#[test]
fn a_model_that_always_fills_its_limit_still_ends_within_the_room() {
    let mut fold = inquiring(exchanges(200, 40), 600);
    let mut passes = 0;
    while !fold.is_done() {
        passes += 1;
        let (_, tally) = fold.prompt(&fold.next_pass().unwrap(), false);
        assert!(tally.o200k + 341 < 2_048 && passes < 60);
        answer(&mut fold, &format!("#1: pass{passes} {}", words(330)));
    }
    assert!(count_tokens(lines(&fold.findings().unwrap())) <= 600);
}

#[test]
fn only_marks_that_name_a_source_stay_in_a_reply() {
    let cases = [
        ("A [#1] b [#3].", "A [#1] b."),
        ("A [#9][#2] [#0]", "A [#2]"),
        ("A [#1, 2; #5]", "A [#1][#2]"),
        ("list[7], [2024] and [#77](https://example.org)", "list[7], [2024] and [#77](https://example.org)"),
    ];
    for (reply, kept) in cases {
        assert_eq!(with_real_marks(reply, 2), kept);
    }
}

fn with_document(text: String, tables: Vec<Table>, left_out: Vec<LeftOut>) -> Vec<Message> {
    let content = AttachmentContent::Document { text, pages: vec![0] };
    let file = Attachment::new("pets.pdf", "application/pdf", Some("0".repeat(64)), content);
    let file = Attachment { layout: Some(Layout { tables, ..Layout::default() }), left_out, ..file };
    vec![Message { attachments: vec![file], ..Message::user("") }]
}

fn read_to_the_end(fold: &mut Fold) -> Vec<Prompt> {
    let mut prompts = Vec::new();
    while !fold.is_done() {
        prompts.push(fold.prompt(&fold.next_pass().unwrap(), false).0);
        answer(fold, "NONE");
    }
    prompts
}

#[test]
fn each_part_of_a_file_says_its_page_and_its_headings() {
    let text = format!("[Page 1]\nPet | Owner\n{}", "cat | Ada\n".repeat(1_000));
    let table = Table { start: 9, end: text.len() as u32, rows: 1_000 };
    let prompts = read_to_the_end(&mut inquiring(with_document(text, vec![table], Vec::new()), 500));
    assert!(prompts.len() > 2);
    assert!(prompts.iter().all(|prompt| all_text(prompt).contains("[Page 1]\nPet | Owner\n")));
}

#[test]
fn every_scanned_page_is_shown_or_counted_as_not_read() {
    let scanned: Vec<u32> = (2..=31).collect();
    let left_out =
        vec![LeftOut::ScannedPages { pages: scanned.clone() }, LeftOut::UnreadablePages { pages: vec![32] }];
    for (vision, shown, unseen) in [(true, scanned, 1), (false, Vec::new(), 31)] {
        let chat = with_document("[Page 1]\nA cat.".into(), Vec::new(), left_out.clone());
        let mut fold = inquiring_with(Summarizer { vision, ..summarizer(32_000) }, chat, 500);
        let (foreseen, files) = fold.extent();
        assert_eq!((foreseen.pages_unseen, foreseen.files_unseen, files), (unseen, 0, 1));
        let prompts = read_to_the_end(&mut fold);
        let images = prompts.iter().flat_map(|prompt| &prompt.messages[0].images);
        assert_eq!(images.flat_map(|image| image.pages.clone()).collect::<Vec<_>>(), shown);
        let reading = fold.findings().unwrap().reading;
        assert_eq!((reading.pages_unseen, reading.files_unseen, reading.is_whole()), (unseen, 0, false));
    }
}
