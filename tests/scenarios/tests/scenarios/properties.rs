//! What holds after any sequence of things that a person, a model or a server may do.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::attachments::{picture, send_with};
use crate::prelude::*;

#[derive(Debug, Clone)]
enum Step {
    Say {
        tokens: usize,
        reply_tokens: usize,
    },
    SayWithTools,
    SayWithFile {
        paragraphs: usize,
    },
    ModelStartsFresh,
    StreamBreaks,
    SummarizerFails {
        tokens: usize,
    },
    Compact {
        set_aside: bool,
    },
    Redo,
    EditSummary,
    Undo,
    Expand,
    FreshStart,
    /// Each of these takes the entry at that place, counted round the branch.
    Edit(usize),
    Regenerate(usize, Option<&'static str>),
    SwitchBranch(usize),
    Pin(usize),
    Exclude(usize),
    PinNote,
    ChooseModel(&'static str),
    Restart,
}

fn step() -> impl Strategy<Value = Step> {
    let tokens = || prop_oneof![6 => 5..300_usize, 2 => 300..1500_usize, 1 => 1500..6000_usize];
    let place = || 0..1000_usize;
    prop_oneof![
        8 => (tokens(), 5..400_usize).prop_map(|(tokens, reply_tokens)| Step::Say { tokens, reply_tokens }),
        2 => Just(Step::SayWithTools),
        1 => (1..60_usize).prop_map(|paragraphs| Step::SayWithFile { paragraphs }),
        1 => prop_oneof![Just(Step::ModelStartsFresh), Just(Step::FreshStart)],
        1 => Just(Step::StreamBreaks),
        1 => tokens().prop_map(|tokens| Step::SummarizerFails { tokens }),
        2 => any::<bool>().prop_map(|set_aside| Step::Compact { set_aside }),
        3 => prop_oneof![Just(Step::Redo), Just(Step::EditSummary), Just(Step::Undo)],
        3 => prop_oneof![place().prop_map(Step::Edit), place().prop_map(Step::SwitchBranch)],
        3 => prop_oneof![place().prop_map(Step::Pin), place().prop_map(Step::Exclude), Just(Step::PinNote)],
        2 => prop_oneof![Just("test/strict"), Just("test/small"), Just("test/large")].prop_map(Step::ChooseModel),
        2 => (place(), prop_oneof![Just(None), Just(Some("test/small"))]).prop_map(|(place, model)| Step::Regenerate(place, model)),
        1 => Just(Step::Restart),
    ]
}

/// A summarized chat moves to a larger model, and is expanded now and then.
fn steps_with_expansions() -> impl Strategy<Value = Vec<Step>> {
    let opening = [Step::Compact { set_aside: true }, Step::ChooseModel("test/large"), Step::Expand];
    let later =
        prop_oneof![5 => step(), 1 => Just(Step::Expand), 1 => Just(Step::Compact { set_aside: false })];
    proptest::collection::vec(later, 1..12).prop_map(move |later| [&opening[..], &later].concat())
}

fn start(protocol: Protocol) -> App {
    let setup = Setup::window(4096).model("small", 2048).model("large", 12_000).protocol(protocol);
    let app = setup
        .set("compaction.allow_new_context", true)
        .server(|config| config.models[0].reasons = true)
        .start();
    app.script(Reply::filling(0.8).for_summary().always());
    app
}

/// Does the step. Tags from `first_tag` on are unused.
fn perform(app: &App, chat: &Chat, step: &Step, first_tag: usize) -> Result<(), FailureCode> {
    let timeline = chat.timeline();
    let entry = |place: usize, wanted: &dyn Fn(&Entry) -> bool| {
        let entries: Vec<&Entry> = timeline.iter().filter(|entry| entry.spoken && wanted(entry)).collect();
        entries.get(place % entries.len().max(1)).copied().ok_or(FailureCode::NotFound)
    };
    let say = |tokens: usize, replies: Vec<Reply>| {
        replies.into_iter().for_each(|reply| app.script(reply));
        chat.try_send(&tagged(first_tag, tokens))
    };
    let result = match *step {
        Step::Say { tokens, reply_tokens } => {
            say(tokens, vec![Reply::text(tagged(first_tag + 1, reply_tokens))])
        }
        Step::SayWithTools => say(30, vec![search_history("river"), read_messages(1, 20)]),
        Step::SayWithFile { paragraphs } => {
            let file =
                app.folder.write_outside("notes.txt", document(first_tag + 1..first_tag + 1 + paragraphs));
            let id = chat.ask("attach_file", json!({"path": file}))["id"].take();
            chat.attempt("send", json!({"text": tag(first_tag), "attachments": [id], "wait": true}))
        }
        Step::ModelStartsFresh => say(30, vec![Reply::calling("new_context", json!({}))]),
        Step::StreamBreaks => {
            say(30, vec![Reply { break_after: Some(5), ..Reply::text(tagged(first_tag + 1, 30)) }])
        }
        Step::SummarizerFails { tokens } => say(tokens, vec![Reply::text("").for_summary().always()]),
        Step::Compact { set_aside } => chat.attempt("compact", json!({"set_aside": set_aside})),
        Step::Redo => chat.attempt("redo_summary", json!({})),
        Step::EditSummary => {
            let divider =
                chat.dividers().into_iter().find(|divider| divider.in_force).ok_or(FailureCode::NotFound)?;
            chat.attempt("edit_summary", json!({"checkpoint": divider.id, "summary": "My granite summary."}))
        }
        Step::Undo => chat.attempt("undo_checkpoint", json!({})),
        Step::Expand => chat.attempt("expand", json!({})),
        Step::FreshStart => chat.attempt("fresh_start", json!({})),
        Step::Edit(place) => {
            let replacing = entry(place, &|entry| entry.role == Role::User)?.id;
            chat.attempt("send", json!({"text": tagged(first_tag, 40), "attachments": [], "replacing": replacing, "wait": true}))
        }
        Step::Regenerate(place, model) => chat.attempt(
            "regenerate",
            json!({"entry": entry(place, &|entry| entry.role == Role::Assistant)?.id, "model": model, "wait": true}),
        ),
        Step::SwitchBranch(place) => {
            let branch = &entry(place, &|entry| !entry.branch.is_null())?.branch;
            chat.attempt(
                "reveal_entry",
                json!({"entry": branch["previous"].as_i64().or(branch["next"].as_i64())}),
            )
        }
        Step::Pin(place) => {
            let entry = entry(place, &|_| true)?;
            chat.attempt("pin_entry", json!({"entry": entry.id, "pinned": !entry.pinned}))
        }
        Step::Exclude(place) => {
            let entry = entry(place, &|_| true)?;
            chat.attempt("exclude_entry", json!({"entry": entry.id, "excluded": entry.state != Excluded}))
        }
        Step::PinNote => chat.attempt("pin_note", json!({"text": tagged(first_tag, 12)})),
        Step::ChooseModel(model) => chat.attempt("choose_model", json!({"model": model})),
        Step::Restart => {
            app.restart();
            chat.attempt("open_session", json!({}))
        }
    };
    app.provider().clear_script();
    app.script(Reply::filling(0.8).for_summary().always());
    result.map(drop).map_err(|failure| failure.code)
}

/// The next request shows exactly what the timeline says that it does.
fn check_next_request(chat: &Chat) {
    let opened = match chat.attempt("open_session", json!({})) {
        Err(failure) => return assert_eq!(failure.code, FailureCode::BudgetExceeded),
        Ok(opened) => opened,
    };
    let timeline = chat.timeline();
    assert_eq!(chat.open()["used_tokens"], opened["used_tokens"]);
    assert!(chat.timeline() == timeline, "reopening is idempotent");

    let prompt = chat.preview("Hm");
    // Only a draft that overflows is shown with a slice, in place of the summary that sending would write.
    let meter = chat.meter("Hm");
    let overflows = number(&meter["used_tokens"]) > number(&meter["usable_tokens"]);
    let fewest_verbatim = usize::from(!(overflows && chat.compaction_is_due("Hm")));
    // A tool's result may quote any message, so only what is said counts here.
    let said = prompt
        .messages
        .iter()
        .filter(|message| message.answers.is_none())
        .map(|message| message.text.as_str());
    let request = said.chain([prompt.system.as_str()]).collect::<Vec<_>>().join("\n");
    let request = request.replace(prompt.tagged("recalled").unwrap_or("\0"), "");
    let quoting = timeline.iter().any(|entry| entry.role == Role::Tool && entry.state == Verbatim)
        && prompt.tools.is_empty();
    for entry in
        timeline.iter().filter(|entry| entry.spoken && entry.text.len() > 8 && entry.text.starts_with("zq"))
    {
        let copies = request.matches(&entry.text[..9]).count();
        let allowed = match (entry.state, entry.role) {
            _ if quoting => 0..=usize::MAX,
            (Excluded, _) => 0..=0,
            _ if entry.pinned => 1..=1,
            (Verbatim, _) => fewest_verbatim..=1,
            (Summarized | SetAside, Role::User) => 0..=1,
            _ => 0..=0,
        };
        assert!(
            allowed.contains(&copies),
            "{:.8} is {:?}, and is sent {copies} times",
            entry.text,
            entry.state
        );
    }
}

fn check_invariants(protocol: Protocol, imported_tokens: usize, steps: &[Step]) {
    let app = start(protocol);
    let chat = app.import(&history(imported_tokens, 80));
    // Admission may slice before a step is refused, which is not the refusal's doing.
    chat.open();
    for (number, step) in steps.iter().enumerate() {
        let (before, passes) = (chat.timeline(), app.passes().len());
        let result = perform(&app, &chat, step, 1000 + 100 * number);
        let after = chat.timeline();
        let said = |timeline: &[Entry]| {
            timeline.iter().map(|entry| (entry.id, entry.text.clone())).collect::<Vec<_>>()
        };

        match (step, result) {
            (Step::Edit(_) | Step::Regenerate(..) | Step::SwitchBranch(_), Ok(())) => {}
            (Step::StreamBreaks, Err(FailureCode::BrokenStream)) | (_, Ok(())) => {
                assert!(said(&after).starts_with(&said(&before)), "the transcript never shrinks");
            }
            (_, Err(code)) => {
                use FailureCode::*;
                let refusals =
                    [NotFound, InvalidInput, NothingToCompact, CompactionFailed, PinTooLarge, BudgetExceeded];
                assert!(refusals.contains(&code), "{step:?} failed with {code:?}");
                let turn = matches!(
                    step,
                    Step::Say { .. }
                        | Step::SayWithTools
                        | Step::SayWithFile { .. }
                        | Step::SummarizerFails { .. }
                );
                assert!(!turn || code == BudgetExceeded, "{step:?} is stuck with {code:?}");
                assert!(
                    after == before || matches!(step, Step::ChooseModel(_) | Step::Undo),
                    "a refusal writes nothing"
                );
            }
        }

        let asked = after.iter().rfind(|entry| entry.role == Role::User && entry.text.starts_with("zq"));
        if let (Step::Regenerate(..), Ok(()), Some(asked)) =
            (step, result, asked.filter(|asked| asked.state != Excluded))
        {
            assert!(app.last_turn().prompt.text().contains(&asked.text[..8]), "the question is in view");
        }

        let mut bought = app.passes()[passes..].to_vec();
        bought.retain(|pass| !pass.reply.is_empty());
        let read: String = bought.iter().map(|pass| pass.prompt.tagged("conversation").unwrap()).collect();
        let quotes_tools = after.iter().any(|entry| entry.role == Role::Tool);
        let same_branch = said(&after).starts_with(&said(&before))
            && !matches!(step, Step::Undo | Step::Exclude(_) | Step::SwitchBranch(_) | Step::ChooseModel(_));
        for (position, entry) in
            after.iter().enumerate().filter(|(_, entry)| entry.spoken && entry.text.starts_with("zq"))
        {
            let copies = read.matches(&entry.text[..8]).count();
            let folded_now = entry.state == Summarized
                && before.get(position).is_none_or(|entry| entry.state != Summarized);
            assert!(quotes_tools || copies <= 1, "{:.8} reached the summarizer {copies} times", entry.text);
            assert!(
                !(same_branch && folded_now) || copies >= 1,
                "{:.8} is summarized, and was never read",
                entry.text
            );
        }
        chat.assert_each_message_has_one_state();
        check_next_request(&chat);
        app.assert_nothing_was_refused();
    }
}

/// What the person sees of an entry, without the ids that a database gives out.
fn as_seen(entry: Entry) -> String {
    let dividers: Vec<Divider> =
        entry.dividers.iter().map(|divider| Divider { id: 0, ..divider.clone() }).collect();
    let files: Vec<_> =
        entry.attachments.iter().map(|file| [&file["name"], &file["blob"], &file["tokens"]]).collect();
    let Entry { role, text, reasoning, state, pinned, ending, branch, .. } = &entry;
    format!(
        "{:?}",
        (role, text, reasoning, state, pinned, ending, &branch["number"], &branch["count"], files, dividers)
    )
}

/// The chat is deleted for good and imported again, since what was learned of a model stays with the computer.
fn check_round_trip(protocol: Protocol, imported_tokens: usize, steps: &[Step]) {
    let app = start(protocol);
    let chat = app.import(&history(imported_tokens, 80));
    send_with(&chat, "A picture.", &[picture(&app, "red.png")]);
    for (number, step) in steps.iter().enumerate() {
        perform(&app, &chat, step, 1000 + 100 * number).ok();
    }
    let seen = |chat: &Chat| {
        let draft = format!("What came after {} and {}?", tag(1), tag(1000));
        let mut preview = chat.attempt("preview", json!({"text": draft, "attachments": []}));
        for recalled in preview.iter_mut().flat_map(|preview| preview["recalled"].as_array_mut().unwrap()) {
            (recalled["session"], recalled["entry"]) = (Value::Null, Value::Null);
        }
        (chat.timeline().into_iter().map(as_seen).collect::<Vec<_>>(), preview)
    };
    let before = seen(&chat);
    let path = app.folder.outside("export.json");
    chat.ask("export", json!({"format": "json", "path": path}));
    chat.ask("shelve_session", json!({"shelf": "trash"}));
    app.ask("empty_trash", json!({}));
    app.change_setting("model", "test/strict");
    assert_eq!(seen(&app.import_file(&path)), before);
}

pub fn config(cases: u32) -> Config {
    Config {
        cases: if std::env::var_os("THROUGHLINE_TEST_SLOW").is_some() { 4 * cases } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn the_invariants_hold_after_every_step(
        protocol in proptest::sample::select(&Protocol::ALL[..]),
        imported_tokens in 200..6000_usize,
        steps in proptest::collection::vec(step(), 1..25),
    ) {
        check_invariants(protocol, imported_tokens, &steps);
    }

    #[test]
    fn expansions_keep_the_invariants(imported_tokens in 3000..14_000_usize, steps in steps_with_expansions()) {
        check_invariants(Protocol::OpenaiChat, imported_tokens, &steps);
    }

    #[test]
    fn expansions_survive_an_export(imported_tokens in 3000..14_000_usize, steps in steps_with_expansions()) {
        check_round_trip(Protocol::OpenaiChat, imported_tokens, &steps);
    }

    #[test]
    fn json_export_and_import_give_the_same_timeline_and_the_same_next_request(
        protocol in proptest::sample::select(&Protocol::ALL[..]),
        imported_tokens in 200..6000_usize,
        steps in proptest::collection::vec(step(), 1..15),
    ) {
        check_round_trip(protocol, imported_tokens, &steps);
    }
}
