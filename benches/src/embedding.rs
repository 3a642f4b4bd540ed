//! The embedding model against ONNX Runtime: the same weights, threads and texts, taking turns in one run.
//! Both are timed from outside, through a pipe, with their tokenizing.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use sysinfo::{ProcessRefreshKind, RefreshKind, System};
use throughline_local_pipe::{Embedder, computer};
use tokio_util::sync::CancellationToken;

use crate::Outcome;
use crate::bench::milliseconds_since;
use crate::prose::Prose;

const TARGET: f64 = 0.8;
const ROUNDS: usize = 5;
/// A round's name, how many texts it has, and about how many words each.
const KINDS: [(&str, usize, usize); 2] = [("passages", 10, 120), ("short messages", 40, 20)];

/// Tokens a second, in the best round: other work on the computer only ever slows one.
#[derive(Default)]
struct Speed {
    by_clock: f64,
    by_processor: f64,
}

pub async fn run(files: &Path, python: &Path) -> Outcome {
    let folder = tempfile::tempdir()?;
    let open = || std::env::current_exe().map(|program| Embedder::new(Some(program), folder.path()));
    open()?.install(drop, CancellationToken::new()).await?;
    time_questions(&open()?).await?;

    println!("Tokens a second, best of {ROUNDS} rounds: by the clock, then by processor time");
    println!(
        "{:<16}{:>8}{:>8}{:>8}{:>8}{:>8}{:>8}{:>8}",
        "", "threads", "ours", "ONNX", "ratio", "ours", "ONNX", "ratio"
    );
    let mut counts = vec![1, computer::threads()];
    counts.dedup();
    let mut lowest = f64::MAX;
    for threads in counts {
        let embedder = open()?.with_threads(threads);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/onnx/embed.py");
        let mut command = Command::new(python);
        command.arg(script).arg(files).arg(threads.to_string());
        let mut onnx = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        for (name, count, words) in KINDS {
            let mut prose = Prose::new();
            let texts: Vec<_> = (0..count).map(|_| prose.text(words)).collect();
            let [ours, theirs] = compare(&embedder, &mut onnx, &texts).await?;
            let cells = |ours: f64, theirs: f64| format!("{ours:>8.0}{theirs:>8.0}{:>8.2}", ours / theirs);
            let by_processor = cells(ours.by_processor, theirs.by_processor);
            println!("{name:<16}{threads:>8}{}{by_processor}", cells(ours.by_clock, theirs.by_clock));
            lowest = lowest.min(ours.by_clock / theirs.by_clock);
        }
        embedder.shut_down().await;
        // This closes its input first, which ends it.
        onnx.wait()?;
    }
    if lowest < TARGET {
        Err(format!("embedding is below {TARGET} times ONNX Runtime's speed").into())
    } else {
        Ok(())
    }
}

async fn time_questions(embedder: &Embedder) -> Outcome {
    for state in ["starting the child", "with the child running"] {
        let start = Instant::now();
        embedder.embed_question("Which colour did we pick for the room where we cook?").await?;
        println!("A question, {state}: {:.0} ms", milliseconds_since(start));
    }
    embedder.shut_down().await;
    Ok(())
}

async fn compare(embedder: &Embedder, onnx: &mut Child, texts: &[String]) -> Outcome<[Speed; 2]> {
    let answer = ask(onnx, texts)?;
    let tokens = answer["tokens"].as_f64().ok_or("ONNX Runtime counted no tokens")?;
    let theirs: Vec<Vec<i8>> = serde_json::from_value(answer["vectors"].clone())?;
    let mut ours = Vec::new();
    // As questions, so that both sides have the same priority.
    for text in texts {
        ours.push(embedder.embed_question(text).await?);
    }
    if ours.concat().iter().zip(theirs.concat()).any(|(ours, theirs)| ours.abs_diff(theirs) > 2) {
        return Err("the two sides give different vectors".into());
    }
    let mut speeds = [Speed::default(), Speed::default()];
    for _ in 0..ROUNDS {
        for (side, speed) in speeds.iter_mut().enumerate() {
            let (worked, start) = (children_worked_seconds()?, Instant::now());
            if side == 0 {
                for text in texts {
                    embedder.embed_question(text).await?;
                }
            } else {
                ask(onnx, texts)?;
            }
            speed.by_clock = speed.by_clock.max(tokens / start.elapsed().as_secs_f64());
            speed.by_processor = speed.by_processor.max(tokens / (children_worked_seconds()? - worked));
        }
    }
    Ok(speeds)
}

fn ask(onnx: &mut Child, texts: &[String]) -> Outcome<Value> {
    writeln!(onnx.stdin.as_mut().ok_or("no input")?, "{}", json!(texts))?;
    let mut line = String::new();
    BufReader::new(onnx.stdout.as_mut().ok_or("no output")?).read_line(&mut line)?;
    Ok(serde_json::from_str(&line).map_err(|_| "ONNX Runtime gave no answer")?)
}

fn children_worked_seconds() -> Outcome<f64> {
    let times = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    let system = System::new_with_specifics(RefreshKind::nothing().with_processes(times))?;
    let us = sysinfo::get_current_pid().ok();
    let children = system.processes().values().filter(|process| process.parent() == us);
    Ok(children.map(|child| child.accumulated_cpu_time() as f64 / 1000.0).sum())
}
