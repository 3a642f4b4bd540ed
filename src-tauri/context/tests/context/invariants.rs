//! What must hold for any chat, however disorderly its import was.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throughline_context::*;

use crate::chats::*;

fn any_chat() -> impl Strategy<Value = Live> {
    let length = prop_oneof![8 => 0..40_usize, 3 => 40..300_usize, 1 => 1_000..3_000_usize];
    prop::collection::vec((0..8_u8, length, 0..3_u8, prop::bool::weighted(0.05)), 1..60).prop_map(|shapes| {
        let messages = shapes.iter().enumerate().map(|(number, &(kind, length, call_id, _))| {
            let text = format!("T{number}Z {}", words(length));
            let id = format!("call{call_id}");
            match kind {
                0..3 => Message::user(text),
                3..5 => Message::assistant(text),
                5 => Message { text, ..calling(&[&id]) },
                _ => Message::tool_result(&call(&id), text),
            }
        });
        let mut live = live(messages);
        for (entry, shape) in live.tail.iter_mut().zip(&shapes) {
            entry.excluded = shape.3 && entry.message.role != Role::Tool;
            // A few have no date, and some are out of order.
            let day = i64::from(entry.position / 4 + u32::from(shape.2 == 0));
            entry.created_at = (shape.1 % 7 != 0).then_some(day * DAY);
        }
        live
    })
}

fn assert_portable(prompt: &Prompt) {
    assert_eq!(prompt.messages[0].role, Role::User);
    assert_ne!(prompt.messages.last().unwrap().role, Role::Assistant);
    let mut open: Vec<&str> = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for (index, message) in prompt.messages.iter().enumerate() {
        assert!(!message.text.trim().is_empty() || !message.tool_calls.is_empty());
        if let Some(answer) = &message.answers {
            assert_eq!(open.remove(0), answer.call_id);
        } else {
            assert!(open.is_empty(), "a call has no result");
            assert!(index == 0 || prompt.messages[index - 1].role != message.role);
            open.extend(message.tool_calls.iter().map(|call| call.id.as_str()));
            assert!(message.tool_calls.iter().all(|call| seen.insert(&call.id)));
        }
    }
    assert!(open.is_empty());
}

fn times(text: &str, entry: &Entry) -> usize {
    text.matches(&format!("T{}Z", entry.position)).count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_request_is_portable_and_holds_each_message_once(live in any_chat(), tools in any::<bool>()) {
        let mut setting = dated_frame(1_000_000, 9).setting;
        setting.tools.truncate(usize::from(tools));
        let prompt = Frame::new(setting).assemble(&live, "").prompt;
        assert_portable(&prompt);
        let text = all_text(&prompt);
        for entry in &live.tail {
            prop_assert_eq!(times(&text, entry), usize::from(!entry.excluded));
        }
    }

    #[test]
    fn a_slice_fits_and_needs_no_second(live in any_chat(), in_turn in any::<bool>()) {
        let frame = dated_frame(2_048, 9);
        prop_assume!(frame.fit(frame.measure(&live).used) == Ok(Fit::OverWindow));
        let slice = frame.slice(&live, in_turn);
        let sliced = live.under(slice.clone());
        let used = frame.measure(&sliced).used;
        prop_assert_eq!(used, slice.tokens_after);
        let limit = if in_turn { frame.budget.usable } else { frame.budget.slice };
        prop_assert!(used <= limit);
        prop_assert!(slice.coverage.is_well_formed());
        prop_assert_eq!(sliced.length(), live.length());
        assert_portable(&frame.assemble(&sliced, "").prompt);
    }

    #[test]
    fn a_compaction_reads_each_head_message_once_and_then_fits(live in any_chat(), manual in any::<bool>()) {
        let frame = dated_frame(2_048, 9);
        let kind = if manual { CheckpointKind::Manual } else { CheckpointKind::Auto };
        let Some(plan) = frame.plan(&live, kind) else {
            // Only what needs no compaction may go without one.
            prop_assert!(frame.measure(&live).used <= frame.budget.usable);
            return Ok(());
        };
        let task = FoldTask { summary_tokens: plan.summary_tokens, aim_tokens: plan.aim_tokens, calendar: calendar(9), takes_notes: true, ..FoldTask::default() };
        let mut fold = Fold::new(&live.tail[..plan.head], task, summarizer(2_048));
        let requests = run(&mut fold, plan.summary_tokens as usize);
        let read: String = requests.iter().map(|(prompt, _)| all_text(prompt)).collect();
        for (index, entry) in live.tail.iter().enumerate() {
            prop_assert_eq!(times(&read, entry), usize::from(index < plan.head && !entry.excluded));
        }
        for (prompt, tally) in &requests {
            prop_assert!(Calibration::default().count_request(*tally) + prompt.max_output_tokens <= 2_048);
        }
        let epoch = plan.epoch(&frame, &live, fold.progress.summary);
        prop_assert!(epoch.tokens_after <= frame.budget.usable);
        assert_portable(&frame.assemble(&live.under(epoch), "").prompt);
    }
}
