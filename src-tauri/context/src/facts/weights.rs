//! Tells what a sentence does from its vector and its words. `scripts/bench facts --fit` makes `weights.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::sentences::LONGEST_CHARS;
use crate::recall::{folded, words};

/// What a word or a closing mark weighs beside a vector of length 1. The vector tells more of a sentence's
/// subject than of its form, and the words mend that in the languages that the examples have.
const WORD: f32 = 0.3;

static FITTED: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("weights.txt")));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Instruction,
    Preference,
    Detail,
    /// "Here is the letter:"
    Introduction,
    Other,
    /// A correction. Unlike the others, it excludes none of them.
    Change,
}

/// A number for each class.
pub type ByClass = [f32; 6];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    /// The embedding model that they suit.
    pub model: String,
    /// The examples' mean. All of the model's vectors are much alike until it is taken away.
    pub centre: Vec<f32>,
    /// One for each feature. The words' come last.
    pub rows: Vec<ByClass>,
    pub row_of_word: BTreeMap<String, usize>,
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn of_length_one(mut vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|number| *number /= length);
    vector
}

impl Weights {
    pub fn fitted() -> &'static Self {
        &FITTED
    }

    /// The model's name, the centre, and then a row a line, after its word or a dot.
    fn parse(text: &str) -> Self {
        let numbers =
            |row: &str| -> Vec<f32> { row.split(' ').map(|it| it.parse().expect("a number")).collect() };
        let mut lines = text.lines();
        let model = lines.next().expect("a model").to_owned();
        let mut weights = Self { model, centre: numbers(lines.next().expect("a centre")), ..Self::default() };
        for (word, row) in lines.filter_map(|line| line.split_once(' ')) {
            if word != "." {
                weights.row_of_word.insert(word.to_owned(), weights.rows.len());
            }
            weights.rows.push(numbers(row).try_into().expect("a number for each class"));
        }
        weights
    }

    /// All numbers are one word, and the first word counts again as such.
    pub fn words(text: &str) -> BTreeSet<String> {
        let spelling =
            |word: &str| if word.starts_with(char::is_numeric) { "0".into() } else { folded(word).into() };
        let all: Vec<String> = words(text).map(|(_, word)| spelling(word)).collect();
        all.first().map(|first| format!("^{first}")).into_iter().chain(all).collect()
    }

    pub fn direction(&self, vector: &[i8]) -> Vec<f32> {
        let mut direction = of_length_one(vector.iter().copied().map(f32::from).collect());
        direction.iter_mut().zip(&self.centre).for_each(|(number, centre)| *number -= centre);
        of_length_one(direction)
    }

    pub(super) fn likeness(&self, direction: &[f32], vector: &[i8]) -> f32 {
        dot(direction, &self.direction(vector))
    }

    /// Each with its row.
    pub fn features(&self, text: &str, vector: &[i8]) -> Vec<(usize, f32)> {
        let ends_in = |marks: &[char]| if text.ends_with(marks) { WORD } else { 0.0 };
        let length = text.chars().count() as f32 / LONGEST_CHARS as f32;
        let form = [ends_in(&['?', '？', '؟']), ends_in(&[':', '：']), length, 1.0];
        let known =
            Self::words(text).into_iter().filter_map(|word| Some((*self.row_of_word.get(&word)?, WORD)));
        self.direction(vector).into_iter().chain(form).enumerate().chain(known).collect()
    }

    pub fn chances(&self, features: &[(usize, f32)]) -> ByClass {
        let mut scores = ByClass::default();
        for &(row, value) in features {
            scores.iter_mut().zip(self.rows[row]).for_each(|(score, weight)| *score += weight * value);
        }
        let odds = scores.map(f32::exp);
        let (change, others) =
            (odds[Class::Change as usize], odds[..Class::Change as usize].iter().sum::<f32>());
        let mut chances = odds.map(|odds| odds / others);
        chances[Class::Change as usize] = change / (1.0 + change);
        chances
    }
}
