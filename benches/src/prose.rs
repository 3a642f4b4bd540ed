//! Seeded text with the word frequencies of prose.

use serde_json::{Value, json};
use throughline_local_pipe::Embedder;

pub struct Prose {
    state: u64,
    /// Commonest first.
    pub words: Vec<String>,
}

impl Prose {
    /// The words are those that o200k has whole, whose order in it follows their frequency.
    pub fn new() -> Self {
        let tokenizer = tiktoken_rs::o200k_base_singleton();
        let tokens = (0..100_000).filter_map(|token| tokenizer.decode(&[token]).ok());
        let is_word = |word: &String| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let words =
            tokens.filter_map(|token| token.strip_prefix(' ').map(str::to_owned)).filter(is_word).collect();
        Self { state: 1, words }
    }

    /// From 0 up to 1.
    pub fn chance(&mut self) -> f64 {
        self.state =
            self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Between half of `about` words and one and a half times as many, by Zipf's law.
    pub fn text(&mut self, about: usize) -> String {
        let count = (about as f64 * (0.5 + self.chance())) as usize;
        let mut text = String::new();
        for index in 1..=count {
            let rank = (self.words.len() as f64).powf(self.chance()) as usize - 1;
            text.push_str(&self.words[rank]);
            text.push_str(if index % 12 == 0 { ". " } else { " " });
        }
        text.trim_end().to_owned()
    }

    /// Made up.
    pub fn vector(&mut self) -> Vec<i8> {
        (0..Embedder::WIDTH).map(|_| (self.chance() * 254.0 - 127.0) as i8).collect()
    }

    /// Short questions and longer answers, as OpenAI-style messages.
    pub fn messages(&mut self, count: usize) -> Vec<Value> {
        let message = |index: usize| {
            let (role, words) = if index.is_multiple_of(2) { ("user", 20) } else { ("assistant", 80) };
            json!({ "role": role, "content": self.text(words) })
        };
        (0..count).map(message).collect()
    }
}
