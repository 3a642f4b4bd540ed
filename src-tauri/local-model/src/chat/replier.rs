//! Reads a prompt and writes the reply, keeping what it has read for the next turn.

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::sampling::LlamaSampler;
use llama_cpp_2::token::LlamaToken;
use throughline_context::{LocalCause, ReplyEvent, StopReason, Usage, Writing};
use throughline_local_pipe::protocol::{Outcome, ReplyOrder, Report, Trace};

use super::calls::Calls;
use super::model::{Encoded, Model};
use super::thoughts::{self, Thoughts};
use crate::llama::{self, BATCH};
use crate::{Result, pipe};

/// A prompt that leaves less than this, of the reply that it asks for, is an overflow.
const SHORTEST_USEFUL_REPLY: u32 = 256;

pub struct Replier {
    model: &'static Model,
    context: LlamaContext<'static>,
    window: u32,
    /// Exactly the tokens that the context holds.
    cached: Vec<LlamaToken>,
}

impl Replier {
    pub fn new(model: Model, window: u32) -> Result<Self> {
        // The context borrows the model, and both last as long as the process.
        let model: &'static Model = Box::leak(Box::new(model));
        let window = window.clamp(1, model.llama.n_ctx_train().max(1));
        let context = llama::context(&model.llama, window)
            .map_err(|detail| LocalCause::OutOfMemory { window, detail })?;
        Ok(Self { model, context, window, cached: Vec::new() })
    }

    pub fn reply(&mut self, turn: &ReplyOrder) -> Result<Outcome> {
        let Encoded { tokens, thoughts, calls } = self.model.encode(&turn.prompt)?;
        let input_tokens = tokens.len() as u32;
        let limit = output_limit(input_tokens, turn.prompt.max_output_tokens, turn.window.min(self.window))?;
        let reused = self.keep_shared_start(&tokens);
        if !self.read_prompt(&tokens[reused..])? {
            return Ok(Outcome::Done);
        }
        let sampler = if turn.traced {
            LlamaSampler::greedy()
        } else {
            sampler(&self.model.llama, turn.prompt.writing)
        };
        let Some((reply, ending)) = self.write(sampler, thoughts, calls, limit)? else {
            return Ok(Outcome::Done);
        };
        let (cache_read_tokens, output_tokens) = (reused as u32, reply.len() as u32);
        emit(ReplyEvent::Usage(Usage { input_tokens, cache_read_tokens, output_tokens, ..Usage::default() }));
        emit(ReplyEvent::Finished(ending));
        let ids = |tokens: Vec<LlamaToken>| tokens.into_iter().map(|token| token.0).collect();
        Ok(if turn.traced {
            Outcome::Traced(Trace { prompt: ids(tokens), reply: ids(reply) })
        } else {
            Outcome::Done
        })
    }

    fn keep_shared_start(&mut self, prompt: &[LlamaToken]) -> usize {
        let shared = self.cached.iter().zip(prompt).take_while(|(cached, wanted)| cached == wanted).count();
        // The last token is always read, since reading it is what predicts the reply's first.
        self.forget_from(shared.min(prompt.len().saturating_sub(1)));
        self.cached.len()
    }

    fn forget_from(&mut self, position: usize) {
        self.cached.truncate(position);
        if self.context.kv_cache_seq_rm(0, Some(position as u32), None).is_err() {
            // A recurrent model cannot be wound back.
            self.context.clear_kv_cache();
            self.cached.clear();
        }
    }

    /// False if it was stopped.
    fn read_prompt(&mut self, tokens: &[LlamaToken]) -> Result<bool> {
        let show = |done: usize| {
            if tokens.len() > BATCH {
                emit(ReplyEvent::Reading { done: done as u32, total: tokens.len() as u32 });
            }
        };
        for (index, batch) in tokens.chunks(BATCH).enumerate() {
            show(index * BATCH);
            if !self.read(batch)? {
                return Ok(false);
            }
        }
        show(tokens.len());
        Ok(true)
    }

    /// False if it was stopped.
    fn read(&mut self, tokens: &[LlamaToken]) -> Result<bool> {
        let mut batch = LlamaBatch::get_one(tokens)
            .map_err(|error| LocalCause::FailedAtWork { detail: error.to_string() })?;
        match llama::with_cause(|| self.context.decode(&mut batch)) {
            Ok(()) => self.cached.extend(tokens),
            Err(_) if pipe::stopped() => self.forget_stopped_batch(),
            Err(detail) => return Err(LocalCause::FailedAtWork { detail }),
        }
        Ok(!pipe::stopped())
    }

    fn forget_stopped_batch(&mut self) {
        let llama = &self.model.llama;
        // A recurrent state that was half updated is of no use.
        self.forget_from(if llama.is_recurrent() || llama.is_hybrid() { 0 } else { self.cached.len() });
    }

    /// `None` if it was stopped.
    fn write(
        &mut self,
        mut sampler: LlamaSampler,
        mut thoughts: Thoughts,
        mut calls: Calls,
        limit: usize,
    ) -> Result<Option<(Vec<LlamaToken>, StopReason)>> {
        let vocabulary = self.model.llama.vocab();
        // A token may hold part of a character, and the decoder keeps it until the rest comes.
        let mut decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
        let mut reply = Vec::new();
        let ending = loop {
            let token = sampler.sample(&self.context, -1);
            reply.push(token);
            if vocabulary.is_eog(token) {
                break StopReason::Complete;
            }
            let piece = vocabulary.token_to_piece(token, true, None);
            if !vocabulary.is_control(token) || thoughts::is_part_of_a_mark(&piece) || calls.is_mark(&piece) {
                let mut text =
                    String::with_capacity(decoder.max_utf8_buffer_length(piece.len()).unwrap_or(0));
                let _all_of_it = decoder.decode_to_string(&piece, &mut text, false);
                thoughts.push(&text, &mut |event| calls.push(event, &mut emit));
            }
            if reply.len() >= limit {
                break StopReason::CutOff;
            }
            if !self.read(&[token])? {
                return Ok(None);
            }
        };
        thoughts.finish(&mut |event| calls.push(event, &mut emit));
        calls.finish(ending, &mut emit);
        Ok(Some((reply, ending)))
    }
}

fn output_limit(input: u32, wanted: u32, window: u32) -> Result<usize> {
    let room = window.saturating_sub(input);
    if room < wanted.clamp(1, SHORTEST_USEFUL_REPLY) {
        return Err(LocalCause::NoRoomForReply { tokens: input, window });
    }
    Ok(room.min(wanted) as usize)
}

/// The publisher's settings where the file has them. No repetition penalty: a summary must repeat names.
fn sampler(model: &LlamaModel, writing: Writing) -> LlamaSampler {
    const RANDOM_SEED: u32 = u32::MAX;
    let setting = |name: &str, default: f32| {
        let published = model.meta_val_str(&format!("general.sampling.{name}")).ok();
        published.and_then(|value| value.parse().ok()).unwrap_or(default)
    };
    LlamaSampler::chain_simple([
        // First, so that the later steps sort tens of candidates rather than the whole vocabulary.
        LlamaSampler::top_k(setting("top_k", 40.0) as i32),
        LlamaSampler::top_p(setting("top_p", 0.95), 1),
        LlamaSampler::min_p(setting("min_p", 0.05), 1),
        LlamaSampler::temp(
            writing.temperature().map_or_else(|| setting("temp", 0.7), |chosen| chosen as f32),
        ),
        LlamaSampler::dist(RANDOM_SEED),
    ])
}

fn emit(event: ReplyEvent) {
    pipe::report(&Report::Reply(event));
}
