use throughline_context::recall::*;
use throughline_context::{CompactionPolicy, Frame, Message, Setting};

fn looked_up(message: &str) -> Vec<String> {
    terms(message, &["Tell me about the Zephyr kayak"]).into_iter().map(|term| term.text).collect()
}

#[test]
fn only_a_follow_up_borrows_from_the_last_exchange() {
    assert_eq!(looked_up("And the price?"), ["price", "tell", "zephyr", "kayak"]);
    assert_eq!(looked_up("What is a quasar?"), ["quasar"]);
    assert_eq!(looked_up("Thanks!"), [""; 0]);
}

#[test]
fn unspaced_text_is_looked_up_in_pairs() {
    assert_eq!(looked_up("我的猫叫什么名字？"), ["猫叫", "名字"]);
    assert!(looked_up("猫はどこですか").contains(&"猫".to_owned()));
}

#[test]
fn passages_cover_a_message_exactly() {
    let message = Message::user("Déjà vu, 又一次。 ".repeat(500));
    assert!(passages(&message).all(|passage| passage.end - passage.start <= 1_000));
    assert_eq!(passages(&message).map(|passage| passage.text(&message)).collect::<String>(), message.text);
}

#[test]
fn a_price_and_a_slow_computer_lower_the_allowance_and_never_switch_recall_off() {
    let usual = |more_when_charged, reader| {
        let policy =
            CompactionPolicy { recall_more_when_charged: more_when_charged, ..CompactionPolicy::default() };
        let frame = Frame::new(Setting { window: 100_000, max_output: 1_000, policy, ..Setting::default() });
        Allowance::new(&frame, 0, reader).usual
    };
    let (charging, slow) = (Reader { charges: true, ..Reader::default() }, Some(10.0));
    assert_eq!(usual(false, Reader::default()), 12_000);
    assert_eq!((usual(false, charging), usual(true, charging)), (3_000, 12_000));
    assert_eq!(usual(false, Reader { tokens_per_second: slow, timed_once: true, charges: false }), 3_000);
    assert_eq!(usual(false, Reader { tokens_per_second: slow, timed_once: false, charges: false }), 440);
}

#[test]
fn likeness_counts_by_how_it_stands_out_in_the_chat() {
    let found = |cosines: &[f32]| {
        let mut scores = Scores::of_words(&[], 100.0);
        let likeness: Vec<_> = (0..).zip(cosines.iter().copied()).collect();
        scores.add_meaning(&likeness, &likeness, &Rows::default(), 2);
        scores.best_first().into_iter().map(|(row, _)| row).collect::<Vec<_>>()
    };
    assert_eq!(found(&[0.79, 0.86, 0.78, 0.85, 0.79, 0.78]), [1, 3]);
    assert_eq!(found(&[0.19, 0.26, 0.18, 0.25, 0.19, 0.18]), [1, 3]);
    assert_eq!((found(&[0.9; 6]), found(&[])), (vec![], vec![]));
}
