//! Fits the weights by which facts are chosen, and measures them on sentences that they were not fitted to.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use throughline_context::facts::{Class, FactKind, Sentence, Weights, sentences};
use throughline_local_pipe::Embedder;

use crate::Outcome;
use crate::bench::report_share;
use crate::conversations::{self, list, text};
use crate::vectors::KeptVectors;

/// Model-written and model-labelled, a sentence a line. A star marks a correction.
const EXAMPLES: [(Class, &str); 5] = [
    (Class::Instruction, include_str!("../facts/instruction.txt")),
    (Class::Preference, include_str!("../facts/preference.txt")),
    (Class::Detail, include_str!("../facts/detail.txt")),
    (Class::Introduction, include_str!("../facts/introduction.txt")),
    (Class::Other, include_str!("../facts/other.txt")),
];
const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src-tauri/context/src/facts/weights.txt");
const FOLDS: usize = 5;
const ROUNDS: usize = 20;
const FIRST_RATE: f32 = 0.6;
const SHRINKING: f32 = 0.2;
/// A prime, so that stepping by it takes each example once, with the classes mixed.
const STRIDE: usize = 7_919;

struct Example {
    text: &'static str,
    class: Class,
    changes: bool,
    vector: Vec<i8>,
}

pub async fn run(beam: Option<&Path>, write_weights: bool) -> Outcome {
    let mut kept = KeptVectors::open().await?;
    let mut examples = Vec::new();
    for (class, lines) in EXAMPLES {
        for line in lines.lines() {
            let text = line.trim_start_matches("* ");
            examples.push(Example { text, class, changes: text != line, vector: kept.vector(text).await? });
        }
    }
    let mut weights = Weights::fitted().clone();
    if write_weights {
        weights = fit(&examples.iter().collect::<Vec<_>>());
        std::fs::write(WEIGHTS_FILE, as_text(&weights)?)?;
    }
    cross_validate(&examples);
    match beam {
        Some(path) => measure_on_beam(path, &weights, &mut kept).await,
        None => Ok(()),
    }
}

/// Logistic regression, by gradient descent.
fn fit(examples: &[&Example]) -> Weights {
    let mut weights = Weights { model: Embedder::MODEL.to_owned(), ..Weights::default() };
    let mut centre = vec![0.0; Embedder::WIDTH];
    let mut uses: BTreeMap<String, u32> = BTreeMap::new();
    for example in examples {
        for (mean, number) in centre.iter_mut().zip(weights.direction(&example.vector)) {
            *mean += number / examples.len() as f32;
        }
        Weights::words(example.text).into_iter().for_each(|word| *uses.entry(word).or_default() += 1);
    }
    uses.retain(|_, count| *count > 1);
    let first_word = weights.features("", &examples[0].vector).len();
    weights.centre = centre;
    weights.rows = vec![Default::default(); first_word + uses.len()];
    weights.row_of_word = uses.into_keys().zip(first_word..).collect();

    let features: Vec<_> = examples.iter().map(|it| weights.features(it.text, &it.vector)).collect();
    for round in 0..ROUNDS {
        let rate = FIRST_RATE * (1.0 - round as f32 / ROUNDS as f32);
        for step in 0..examples.len() {
            let index = (step * STRIDE + round) % examples.len();
            let Example { class, changes, .. } = *examples[index];
            let mut errors = weights.chances(&features[index]);
            errors[class as usize] -= 1.0;
            let change = &mut errors[Class::Change as usize];
            let is_fact = !matches!(class, Class::Introduction | Class::Other);
            *change = if is_fact { *change - f32::from(changes) } else { 0.0 };
            for &(row, value) in &features[index] {
                weights.rows[row]
                    .iter_mut()
                    .zip(errors)
                    .for_each(|(weight, error)| *weight -= rate * error * value);
            }
        }
        weights.rows.iter_mut().flatten().for_each(|weight| *weight *= 1.0 - rate * SHRINKING);
    }
    weights
}

fn as_text(weights: &Weights) -> Outcome<String> {
    let numbers =
        |row: &[f32], places| row.iter().map(|it| format!("{it:.places$}")).collect::<Vec<_>>().join(" ");
    let mut text = format!("{}\n{}\n", weights.model, numbers(&weights.centre, 4));
    let dots = std::iter::repeat_n(".", weights.rows.len() - weights.row_of_word.len());
    for (word, row) in dots.chain(weights.row_of_word.keys().map(String::as_str)).zip(&weights.rows) {
        writeln!(text, "{word} {}", numbers(row, 2))?;
    }
    Ok(text)
}

fn cross_validate(examples: &[Example]) {
    let mut taken_for = Vec::new();
    for fold in 0..FOLDS {
        let others = examples.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
        let weights = fit(&others.map(|(_, example)| example).collect::<Vec<_>>());
        for Example { text, class, vector, .. } in examples.iter().skip(fold).step_by(FOLDS) {
            let sentence = Sentence { bytes: 0..text.len(), leads_on: false, is_whole: true };
            let found = weights.facts_in(text, &[sentence], std::slice::from_ref(vector));
            taken_for.push((*class, found.first().map(|found| (found.kind != FactKind::Detail, found.sure))));
        }
    }
    for (class, _) in EXAMPLES {
        let of_class: Vec<_> =
            taken_for.iter().filter(|(own, _)| *own == class).map(|(_, taken)| *taken).collect();
        let share = |is_counted: fn(bool, bool) -> bool| {
            let counted = of_class.iter().flatten().filter(|(stands, sure)| is_counted(*stands, *sure));
            counted.count() as f64 / of_class.len() as f64
        };
        println!(
            "{class:?}, {} examples: {:.3} taken for an instruction or preference, {:.3} surely; {:.3} for a detail",
            of_class.len(),
            share(|stands, _| stands),
            share(|stands, sure| stands && sure),
            share(|stands, _| !stands),
        );
    }
}

/// BEAM's instructions are messages of their own, and all start with the same word.
async fn measure_on_beam(path: &Path, weights: &Weights, kept: &mut KeptVectors) -> Outcome {
    let (mut instructions, mut instructions_found, mut others) = (0, 0, 0);
    let mut others_taken: Vec<FactKind> = Vec::new();
    for conversation in conversations::read(path)?.1 {
        for message in list(&conversation.export).filter(|message| message["role"] == "user") {
            let message = text(&message["content"]);
            let (sentences, mut vectors) = (sentences(message), Vec::new());
            for sentence in &sentences {
                vectors.push(kept.vector(&message[sentence.bytes.clone()]).await?);
            }
            let mut kinds =
                weights.facts_in(message, &sentences, &vectors).into_iter().map(|found| found.kind);
            if message.starts_with("Always ") {
                instructions += 1;
                instructions_found += u32::from(kinds.any(|kind| kind == FactKind::Instruction));
            } else {
                others += sentences.iter().filter(|sentence| sentence.is_whole).count();
                others_taken.extend(kinds);
            }
        }
    }
    let found = f64::from(instructions_found) / f64::from(instructions);
    report_share(&format!("BEAM's {instructions} instructions, found"), found, 0.9);
    let share = |kind| others_taken.iter().filter(|taken| **taken == kind).count() as f64 / others as f64;
    report_share(
        &format!("Its {others} other sentences, not taken for one"),
        1.0 - share(FactKind::Instruction),
        0.9,
    );
    println!("  preferences: {:.3}; details: {:.3}", share(FactKind::Preference), share(FactKind::Detail));
    Ok(())
}
