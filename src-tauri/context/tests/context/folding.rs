use throughline_context::*;

use crate::chats::*;

fn task() -> FoldTask {
    FoldTask { summary_tokens: 200, aim_tokens: 200, ..FoldTask::default() }
}

#[test]
fn the_parts_of_a_long_message_add_up_to_it() {
    for text in ["字".repeat(9_000), "abc ".repeat(9_000), "🙂x".repeat(3_000)] {
        let live = live([Message::user(&text)]);
        let requests = run(&mut Fold::new(&live.tail, task(), summarizer(2_048)), 100);
        let part = |(prompt, _): &(Prompt, Tally)| {
            let chunk = prompt.messages[0].text.split_once("): ").unwrap().1;
            chunk.split_once("\n</conversation>").unwrap().0.to_owned()
        };
        assert!(requests.len() > 3);
        assert_eq!(requests.iter().map(part).collect::<String>(), text);
    }
}

#[test]
fn a_pass_stays_within_its_characters_on_a_large_window() {
    let live = live(exchanges(100, 400));
    let requests = run(&mut Fold::new(&live.tail, task(), summarizer(1_000_000)), 100);
    assert!(requests.iter().all(|(prompt, _)| all_text(prompt).chars().count() <= 80_000));
    assert_eq!(requests.len(), 6);
}

#[test]
fn progress_holds_until_something_that_was_read_changes() {
    let live = live(exchanges(100, 30));
    let mut fold = Fold::new(&live.tail[..150], task(), summarizer(2_048));
    let pass = fold.next_pass().unwrap();
    fold.advance(&pass, chapters::Reading::of("So far.", false));
    let resumes = |excluded: usize, task: FoldTask| {
        let mut entries = live.tail.clone();
        entries[excluded].excluded = true;
        Fold::new(&entries, task, summarizer(2_048)).resume(&fold.progress)
    };
    assert!(resumes(140, task()));
    assert!(!resumes(2, task()));
    assert!(!resumes(140, FoldTask { focus: Some("money".into()), ..task() }));
    assert!(!resumes(140, FoldTask { previous_summary: "Edited.".into(), ..task() }));
}

#[test]
fn a_summary_written_for_a_larger_model_is_read_whole() {
    let previous_summary = format!("FIRST {} LAST", words(5_000));
    let live = live(exchanges(1, 5));
    let requests =
        run(&mut Fold::new(&live.tail, FoldTask { previous_summary, ..task() }, summarizer(2_048)), 100);
    let read: String = requests.iter().map(|(prompt, _)| all_text(prompt)).collect();
    assert_eq!(["FIRST", "LAST", "Q0Z"].map(|tag| read.matches(tag).count()), [1, 1, 1]);
}

#[test]
fn a_redo_reads_what_its_checkpoint_added() {
    let before =
        Coverage::default().extended(10, MessageState::Summarized).extended(20, MessageState::SetAside);
    let head_only = before.clone().extended(30, MessageState::Summarized);
    assert_eq!(head_only.summarized_since(&before), vec![20..30; 1]);
    assert_eq!(head_only.with_set_aside_summarized().summarized_since(&before), [10..20, 20..30]);
}
