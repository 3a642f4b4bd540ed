use jiff::tz::{TimeZone, offset};
use throughline_context::*;

use crate::chats::*;

const FIRST: &str = "[It is now Thursday 1 January 1970]";
const SECOND: &str = "[It is now Friday 2 January 1970]";
const FIFTH: &str = "[It is now Monday 5 January 1970]";

/// The first messages are written on these days, and the rest have no date.
fn on_days(messages: impl IntoIterator<Item = Message>, days: impl IntoIterator<Item = i64>) -> Live {
    let mut live = live(messages);
    for (entry, day) in live.tail.iter_mut().zip(days) {
        entry.created_at = Some(day * DAY);
    }
    live
}

fn talk(count: usize) -> Vec<Message> {
    let both = [Message::user("Q"), Message::assistant("A")];
    both.into_iter().cycle().take(count).collect()
}

/// With `|` between messages, and a space between paragraphs.
fn sent(live: &Live, today: i64) -> String {
    let messages = dated_frame(8_192, today).assemble(live, "").prompt.messages;
    messages.iter().map(|message| message.text.replace("\n\n", " ")).collect::<Vec<_>>().join("|")
}

#[test]
fn a_mark_stands_where_the_day_changes_and_nowhere_else() {
    let live = on_days(talk(7), [0, 0, 0, 0, 1, 1, 4]);
    assert_eq!(sent(&live, 4), format!("{FIRST} Q|A|Q|A|{SECOND} Q|A|{FIFTH} Q"));
    assert!(!all_text(&frame(8_192).assemble(&live, "").prompt).contains("1970"));
}

#[test]
fn a_question_answered_days_later_ends_on_today_and_stays_so() {
    let retried = sent(&on_days(talk(1), [0]), 1);
    assert_eq!(retried, format!("{FIRST} Q {SECOND}"));
    assert_eq!(sent(&on_days(talk(3), [0, 1, 4]), 4), format!("{retried}|A|{FIFTH} Q"));
}

#[test]
fn a_tool_round_that_goes_on_another_day_keeps_its_shape() {
    let round = [Message::user("Q"), calling(&["a"]), Message::tool_result(&call("a"), "R")];
    let resumed = sent(&on_days(round.clone(), [0, 0, 0]), 1);
    assert_eq!(resumed, format!("{FIRST} Q||R {SECOND}"));
    let later = round.into_iter().chain([Message::assistant("A"), Message::user("Q")]);
    assert_eq!(sent(&on_days(later, [0, 0, 0, 1, 1]), 1), format!("{resumed}|A|Q"));
}

#[test]
fn messages_without_dates_get_no_mark_but_today_is_still_told() {
    let mut live = live(talk(3));
    assert_eq!(sent(&live, 1), format!("Q|A|Q {SECOND}"));
    live.tail[2].created_at = Some(DAY);
    assert_eq!(sent(&live, 1), format!("Q|A|{SECOND} Q"));
}

#[test]
fn no_mark_is_among_the_models_words_or_made_from_an_excluded_message() {
    let mut live = on_days(talk(5), [0, 0, 1, 1, 4]);
    live.tail[2].excluded = true;
    assert_eq!(sent(&live, 4), format!("{FIRST} Q|A A|{FIFTH} Q"));
}

#[test]
fn the_day_is_that_of_the_persons_zone() {
    let calendar = Calendar { zone: TimeZone::fixed(offset(-5)), ..calendar(0).unwrap() };
    let frame = Frame::new(Setting { calendar: Some(calendar), ..setting(8_192) });
    assert_eq!(frame.assemble(&on_days(talk(1), [1]), "").prompt.messages[0].text, format!("{FIRST}\n\nQ"));
}

#[test]
fn every_mark_of_a_year_is_counted() {
    let live = on_days(talk(731), (0..).map(|index| 20_000 + index / 2));
    let (dated, plain) = (dated_frame(100_000, 20_365), frame(100_000));
    let tokens = |frame: &Frame| -> u32 {
        frame.assemble(&live, "").prompt.messages.iter().map(|message| count_tokens(&message.text)).sum()
    };
    let counted = dated.measure(&live).used - plain.measure(&live).used;
    assert_eq!(counted, tokens(&dated) - tokens(&plain));
    assert_eq!(counted, 366 * 12);
}

#[test]
fn the_earlier_messages_and_the_first_in_view_have_their_days() {
    let live =
        on_days(exchanges(60, 20).into_iter().chain([Message::user("Q")]), (0..).map(|index| index / 6));
    let frame = dated_frame(4_096, 20);
    let epoch = frame.plan(&live, CheckpointKind::Auto).unwrap().epoch(&frame, &live, "Summary.".into());
    let live = live.under(epoch);
    let opening = frame.assemble(&live, "").prompt.messages.remove(0).text;
    let day = |entry| frame.day_of(entry).unwrap();
    assert!(opening.contains(&format!("<earlier>\n[{}]\n- Q", day(&live.earlier[0]))), "{opening}");
    assert!(opening.split_once("</summary>\n\n[It is now ").unwrap().1.contains(&day(&live.tail[0])));
    let earlier = opening.split_once("\n\nA summary").unwrap().0;
    assert!((count_tokens(earlier)..=frame.budget.earlier).contains(&frame.measure(&live).earlier));
}

#[test]
fn each_pass_of_a_fold_opens_with_its_day_and_fits() {
    let messages = exchanges(150, 3).into_iter().chain([Message::user(words(4_000))]);
    let live = on_days(messages, (0..).map(|index| index / 3));
    let task = FoldTask { summary_tokens: 200, aim_tokens: 200, ..FoldTask::default() };
    let dated = FoldTask { calendar: calendar(100), ..task.clone() };
    let mut read = String::new();
    for (prompt, tally) in run(&mut Fold::new(&live.tail, dated, summarizer(2_048)), 200) {
        let text = all_text(&prompt);
        assert!(text.contains("<conversation>\n[") && text.contains("Keep that date"), "{text}");
        assert!(Calibration::default().count_request(tally) + prompt.max_output_tokens <= 2_048);
        read += &text;
    }
    assert!(read.contains("[2 January 1970]\n\nAssistant: A1Z"));
    let undated = run(&mut Fold::new(&live.tail, task, summarizer(2_048)), 200);
    assert!(undated.iter().all(|(prompt, _)| !all_text(prompt).contains("1970")));
}
