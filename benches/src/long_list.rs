//! The engine's targets for many chats, and for many pins.

use std::time::Instant;

use serde_json::{Value, json};
use throughline_engine::api::{Event, ExportFormat, Request};

use crate::Outcome;
use crate::bench::{Bench, median, milliseconds_since, report_ratio};
use crate::prose::Prose;

const TURNS: usize = 41;

pub async fn run(prose: &mut Prose) -> Outcome {
    list_update(prose).await?;
    let (many, few) = (import_pins(prose, 5_000).await?, import_pins(prose, 500).await?);
    report_ratio("Import of 5,000 pins", many, "ten times that of 500", 10.0 * few, 1.25);
    Ok(())
}

/// A whole turn, until its events are in the form in which they reach the screen. Those hold the list's update.
async fn list_update(prose: &mut Prose) -> Outcome {
    let mut libraries = Vec::new();
    for chats in [20_000, 200] {
        let bench = Bench::start(32_768, 2_048)?;
        let export: Value =
            (0..chats).map(|id| json!({"id": id.to_string(), "messages": prose.messages(2)})).collect();
        let session = bench.import(bench.file(&export)?).await?;
        // Or the daily one would be made during the turns.
        bench.engine.handle(Request::BackUpNow {}).await?;
        let events = bench.engine.subscribe();
        libraries.push((bench, session, events, Vec::new(), 0));
    }
    for _ in 0..TURNS {
        let question = prose.text(14);
        for (bench, session, events, times, bytes) in &mut libraries {
            let start = Instant::now();
            bench.send(session, question.clone()).await?;
            *bytes = 0;
            while let Ok(event) = events.try_recv() {
                let sent = serde_json::to_vec(&event)?;
                if matches!(event, Event::SessionsChanged { .. }) {
                    *bytes += sent.len();
                }
            }
            times.push(milliseconds_since(start));
        }
    }
    let [(.., many, many_bytes), (.., few, few_bytes)] = &libraries[..] else { unreachable!() };
    println!("  a turn's list update: {many_bytes} bytes at 20,000 chats, {few_bytes} at 200");
    report_ratio(
        "A turn with its list update at 20,000 chats",
        median(many.clone()),
        "at 200",
        median(few.clone()),
        2.0,
    );
    Ok(())
}

/// Half are messages and half are notes.
async fn import_pins(prose: &mut Prose, pins: usize) -> Outcome<f64> {
    let source = Bench::start(32_768, 2_048)?;
    source.import(source.file(&prose.messages(pins / 2).into())?).await?;
    let path = source.folder.path().join("own.json");
    let (sessions, format, labels) = (Vec::new(), ExportFormat::Json, Box::default());
    source
        .engine
        .handle(Request::Export { session: None, sessions, format, path: Some(path.clone()), labels })
        .await?;
    let mut export: Value = serde_json::from_slice(&std::fs::read(path)?)?;
    let both = |index| [json!({"entry": index}), json!({"note": format!("Note {index}")})];
    export["records"][0]["pins"] = (0..pins / 2).flat_map(both).collect();
    let bench = Bench::start(32_768, 2_048)?;
    let path = bench.file(&export)?;
    let start = Instant::now();
    bench.import(path).await?;
    Ok(milliseconds_since(start))
}
