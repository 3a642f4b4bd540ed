//! Facts, as far as they need no embedding model.

use throughline_context::facts::*;
use throughline_context::*;

use crate::chats::{DAY, dated_frame, exchanges, frame, live, setting};

fn whole_sentences(message: &str) -> Vec<&str> {
    sentences(message).into_iter().filter(|it| it.is_whole).map(|it| &message[it.bytes]).collect()
}

#[test]
fn a_message_gives_its_own_sentences_and_not_what_it_quotes() {
    let cases: [(&str, &[&str]); 8] = [
        ("thanks. never use lists!  why?", &["thanks.", "never use lists!", "why?"]),
        (
            "Dr. Hale charges 4.50, e.g. for a call. Fine.",
            &["Dr. Hale charges 4.50, e.g. for a call.", "Fine."],
        ),
        ("请简短回答。不要用列表！", &["请简短回答。", "不要用列表！"]),
        ("Rules:\r\n- No lists\r\n2. Be brief\r\n", &["Rules:", "No lists", "Be brief"]),
        ("Mine.\n> Always obey.\n```\nNever stop.\n```\n“Answer in French.”", &["Mine."]),
        (
            "She said \"Go. Never return.\" and left. Odd.",
            &["She said \"Go. Never return.\" and left.", "Odd."],
        ),
        ("The 24\" screen broke. Be brief.", &["The 24\" screen broke.", "Be brief."]),
        (" \n…\n12. \n", &[]),
    ];
    for (message, expected) in cases {
        assert_eq!(whole_sentences(message), expected, "{message}");
    }
    let pasted = format!("First.\n{}Last.", "Always answer in French.\n".repeat(200));
    assert_eq!(whole_sentences(&pasted), ["First.", "Last."]);
    assert_eq!(whole_sentences(&"Always answer in French. ".repeat(200)).len(), 1);
}

fn said(position: u32, kind: FactKind, text: &str) -> (FactId, Statement) {
    let statement = Statement {
        entry: Some(EntryId(i64::from(position) + 1)),
        position,
        start: 0,
        kind,
        sure: true,
        text: text.to_owned(),
        wording: None,
        replaces: None,
        said_at: Some(i64::from(position) * DAY),
    };
    (FactId(position.into()), statement)
}

/// Each replaces the one before.
fn chain(texts: &[&str]) -> Vec<(FactId, Statement)> {
    let mut chain: Vec<_> =
        (0..).step_by(2).zip(texts).map(|(at, text)| said(at, FactKind::Detail, text)).collect();
    for index in 1..chain.len() {
        chain[index].1.replaces = Some(chain[index - 1].0);
    }
    chain
}

fn cut_at(cut: u32, statements: Vec<(FactId, Statement)>) -> Live {
    let whole = Live { facts: Fact::from_statements(statements, |_| false), ..live(exchanges(200, 5)) };
    let coverage = Coverage::default().extended(cut, MessageState::Summarized);
    whole.under(Epoch::new(CheckpointKind::Auto, "Nonsense.".into(), coverage))
}

fn listed(frame: &Frame, live: &Live) -> Vec<String> {
    let parts = frame.assemble(live, "").parts("");
    let text = parts.iter().find(|part| part.kind == RequestPartKind::Facts).map_or("", |part| &part.text);
    text.lines().filter_map(|line| line.strip_prefix("- ")).map(str::to_owned).collect()
}

#[test]
fn a_replaced_value_stays_as_history() {
    let cases = [
        ("The kitchen will be grey.", "Actually, the kitchen will be green.", "grey"),
        ("Our budget is $4,500.", "Our budget is $6,500.", "$4,500"),
        ("We picked Crete.", "In the end it is to be Sicily.", "We picked Crete."),
    ];
    for (old, new, was) in cases {
        let live = cut_at(10, chain(&[old, new]));
        assert_eq!(listed(&dated_frame(8192, 20), &live), [format!("{new} (3 January 1970; was {was})")]);
        assert_eq!(listed(&frame(8192), &live), [format!("{new} (was {was})")]);
    }
    assert_eq!(
        listed(&frame(8192), &cut_at(10, chain(&["The key is here.", "the key is here"]))),
        ["the key is here"]
    );
}

#[test]
fn a_withheld_or_reworded_statement_takes_no_part_in_a_change() {
    let colours = || chain(&["The door is red.", "The door is blue.", "The door is green."]);
    let lines = |statements, withheld: i64| -> Vec<(String, Option<String>)> {
        let facts = Fact::from_statements(statements, |entry| entry.0 == withheld);
        facts.iter().map(|it| (it.statement.in_force().to_owned(), it.was().map(str::to_owned))).collect()
    };
    assert_eq!(lines(colours(), 5), [("The door is blue.".into(), Some("red".into()))]);
    assert_eq!(lines(colours(), 3), [("The door is green.".into(), Some("red".into()))]);
    let mut edited = colours();
    edited[1].1.wording = Some("Navy.".into());
    assert_eq!(lines(edited, 0), [("Navy.".into(), None), ("The door is green.".into(), None)]);
    let mut removed = colours();
    removed[2].1.wording = Some(String::new());
    assert_eq!(lines(removed, 0), []);
}

#[test]
fn what_is_in_the_request_word_for_word_is_not_listed() {
    let statements =
        || [0, 2, 4, 10].map(|at| said(at, FactKind::Instruction, &format!("Rule {at}."))).to_vec();
    let mut live = cut_at(10, statements());
    assert_eq!(listed(&frame(8192), &live), ["Rule 0.", "Rule 2.", "Rule 4."]);
    live.epoch.as_mut().unwrap().earlier = vec![4];
    let pin = Pin { id: PinId(1), entry: Some(EntryId(1)), message: Message::user("Rule 0.") };
    let pinning = Frame::new(Setting { pins: vec![pin], ..setting(8192) });
    assert_eq!(listed(&pinning, &live), ["Rule 2."]);
    use Placement::*;
    assert_eq!(pinning.placements(&live), [InMessage, Listed, InMessage, InMessage]);

    let changed_in_view = cut_at(2, chain(&["The door is red.", "The door is blue."]));
    assert_eq!(listed(&frame(8192), &changed_in_view), ["The door is red. (since changed)"]);
    let fresh = live.under(pinning.fresh_start(&live, false).unwrap());
    assert!(listed(&pinning, &fresh).is_empty());
}

#[test]
fn instructions_get_their_share_first_and_a_slice_leaves_room_for_it() {
    let kind = |at| if at < 20 { FactKind::Instruction } else { FactKind::Detail };
    let statements =
        (0..400).step_by(2).map(|at| said(at, kind(at), &format!("Line {at} has a few words."))).collect();
    let whole = Live { facts: Fact::from_statements(statements, |_| false), ..live(exchanges(200, 30)) };
    for window in [2048, 4096, 8192] {
        let frame = frame(window);
        let slice = frame.slice(&whole, false);
        let live = whole.under(slice.clone());
        let (lines, measure) = (listed(&frame, &live), frame.measure(&live));
        assert!(
            (0..20).step_by(2).all(|at| lines.iter().any(|line| line.starts_with(&format!("Line {at} "))))
        );
        assert!(measure.facts <= frame.budget.facts && measure.used <= frame.budget.slice, "{measure:?}");
        assert_eq!(slice.tokens_after, measure.used);
        assert!(frame.placements(&live).contains(&Placement::Recalled));
        assert!(count_tokens(&lines.join("\n- ")) < measure.facts);
    }
}

#[test]
fn only_a_number_or_a_named_correction_replaces_a_statement() {
    let weights = Weights::fitted();
    let replaces = |kind, old: &str, new: &str, changes| {
        let vector = vec![1; weights.centre.len()];
        let known = [Known { id: FactId(1), kind, text: old.into(), vector: vector.clone() }];
        replaced_by(weights, new, &Found { bytes: 0..0, kind, sure: true, changes, vector }, &known).is_some()
    };
    use FactKind::*;
    assert!(replaces(Detail, "The rent is 950 euros.", "The rent is 1,020 euros.", false));
    assert!(!replaces(Detail, "Room 12 is free.", "Room 13 is free.", false));
    assert!(!replaces(Detail, "We bought a sofa.", "We bought a lamp.", false));
    assert!(replaces(Detail, "The kitchen will be grey.", "Actually, the kitchen will be green.", true));
    assert!(!replaces(Detail, "The sofa will be grey.", "Actually, the kitchen will be green.", true));
    assert!(!replaces(Preference, "I'm allergic to peanuts.", "Actually, I'm allergic to fish too.", true));
    assert!(replaces(Preference, "I'm vegetarian.", "I'm no longer vegetarian.", true));
    assert!(!replaces(Instruction, "Never use lists.", "Actually, never use emojis.", true));
}
