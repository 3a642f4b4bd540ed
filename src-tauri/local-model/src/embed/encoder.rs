//! A text of any length to one vector. Texts are read one at a time, so none depends on its neighbours.

use std::path::Path;

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use throughline_context::{LocalCause, ModelFlaw};
use throughline_local_pipe::shelf::Installed;

use crate::header::Header;
use crate::llama::{self, Depth};
use crate::{Result, pipe};

/// The most tokens read at once, which holds a passage. llama.cpp sets 0.7 MB aside for each.
const WINDOW: u32 = 384;
/// The tokens before and after a text.
const MARKS: usize = 2;
/// llama.cpp splits words with `std::regex`, which takes stack for each letter and overflows on a long word.
const MOST_BYTES_TOKENIZED: usize = 1024;

pub struct Encoder {
    model: &'static LlamaModel,
    context: LlamaContext<'static>,
}

pub fn inspect(file: &Path) -> Result<Installed, ModelFlaw> {
    let footprint = Header::read(file)?.footprint();
    load(file)?;
    let (file_bytes, memory_bytes) = (footprint.weight_bytes, footprint.memory_bytes());
    Ok(Installed { picked: None, file_bytes, memory_bytes, licence: None, window: WINDOW, reasons: false })
}

fn load(file: &Path) -> Result<LlamaModel, ModelFlaw> {
    llama::load(file, Depth::Weights).map_err(|detail| ModelFlaw::NotLoaded { detail })
}

impl Encoder {
    pub fn open(file: &Path, threads: usize) -> Result<Self> {
        let model = Header::read(file).and_then(|_| load(file)).map_err(|cause| {
            LocalCause::DownloadedFileUnusable { path: file.display().to_string(), cause }
        })?;
        // The context borrows the model, and both last as long as the process.
        let model: &'static LlamaModel = Box::leak(Box::new(model));
        let context = llama::embedding_context(model, WINDOW, threads)
            .map_err(|detail| LocalCause::OutOfMemory { window: WINDOW, detail })?;
        Ok(Self { model, context })
    }

    /// A text that is longer than the window is read in even pieces, and their vectors are averaged.
    pub fn embed(&mut self, text: &str) -> Result<Vec<i8>> {
        let tokens = self.tokenize(text)?;
        if tokens.is_empty() {
            return Ok(to_bytes(&self.read(&[])?));
        }
        let pieces = tokens.len().div_ceil(WINDOW as usize - MARKS);
        let mut sum = vec![0.0; self.model.n_embd() as usize];
        for piece in tokens.chunks(tokens.len().div_ceil(pieces)) {
            for (total, number) in sum.iter_mut().zip(self.read(piece)?) {
                *total += number;
            }
        }
        Ok(to_bytes(&sum))
    }

    fn tokenize(&self, mut text: &str) -> Result<Vec<LlamaToken>> {
        let (vocabulary, mut tokens) = (self.model.vocab(), Vec::new());
        while !text.is_empty() {
            if pipe::stopped() {
                return Err(LocalCause::ShutDown);
            }
            let (stretch, rest) = text.split_at(first_stretch(text));
            // With too little room, the wrapper does all the work twice.
            tokens.reserve(stretch.len());
            vocabulary.tokenize_into(stretch.as_bytes(), &mut tokens, false, false);
            text = rest;
        }
        Ok(tokens)
    }

    fn read(&mut self, piece: &[LlamaToken]) -> Result<Vec<f32>> {
        let vocabulary = self.model.vocab();
        let marked = [&[vocabulary.bos()], piece, &[vocabulary.eos()]].concat();
        let mut batch = LlamaBatch::new(marked.len(), 1);
        batch.add_sequence(&marked, 0, true).expect("the batch was made to this size");
        llama::with_cause(|| self.context.encode(&mut batch))
            .and_then(|()| llama::with_cause(|| self.context.embeddings_seq_ith(0).map(<[f32]>::to_vec)))
            .map_err(|detail| LocalCause::FailedAtWork { detail })
    }
}

/// How much of `text` to tokenize at once. It ends before a word's space, where the tokenizer splits anyway.
fn first_stretch(text: &str) -> usize {
    if text.len() <= MOST_BYTES_TOKENIZED {
        return text.len();
    }
    let most = &text[..text.floor_char_boundary(MOST_BYTES_TOKENIZED)];
    let mut spaces = most.rmatch_indices(' ').map(|(place, _)| place);
    spaces.find(|&place| most[..place].ends_with(|last: char| !last.is_whitespace())).unwrap_or(most.len())
}

fn to_bytes(vector: &[f32]) -> Vec<i8> {
    let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, number| largest.max(number.abs()));
    vector.iter().map(|number| (number / largest * f32::from(i8::MAX)).round() as i8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_ends_before_a_word_or_else_between_characters() {
        assert_eq!(first_stretch("short text"), 10);
        assert_eq!(first_stretch(&format!("one two   {}", "x".repeat(2000))), 7);
        assert_eq!(first_stretch(&format!(" {}", "語".repeat(2000))), 1 + 341 * 3);
        assert_eq!(first_stretch(&" ".repeat(2000)), MOST_BYTES_TOKENIZED);
    }

    #[test]
    fn the_largest_number_becomes_127_whatever_its_sign() {
        assert_eq!(to_bytes(&[0.5, -2.0, 0.0, 1.0]), [32, -127, 0, 64]);
        assert_eq!(to_bytes(&[0.0, 0.0]), [0, 0]);
    }
}
