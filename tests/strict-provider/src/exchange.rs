//! One request to a model, from its body to its verdict and answer.

use std::collections::HashSet;
use std::sync::Arc;

use axum::response::Response;

use crate::prompt::sign;
use crate::protocol::{Answer, Refusal, ollama};
use crate::state::{Shared, State};
use crate::tokens::{count_tokens, scaled, unrelated_text};
use crate::{
    Config, Fault, Model, Progress, Protocol, Purpose, Record, Reply, Usage, Verdict, judge, rules, stream,
};

const SHORTEST_CACHED_PREFIX: u32 = 1024;

/// A request that is well formed, and for a model that exists.
struct Reading {
    model: Model,
    token_parts: Vec<u32>,
    prefixes: Vec<u64>,
}

pub(crate) fn check_key(config: &Config, record: &Record) -> Result<(), Fault> {
    let needs_key = record.protocol != Protocol::Ollama && config.api_key.is_some();
    if needs_key && record.key != config.api_key { Err(Fault::Key) } else { Ok(()) }
}

fn read(config: &Config, record: &mut Record) -> Result<Reading, Fault> {
    check_key(config, record)?;
    record.prompt = record.protocol.parse(&record.body).map_err(Fault::Invalid)?;
    if record.generates() {
        record.purpose = record.prompt.purpose();
    }
    let model = config.model(&record.model).ok_or(Fault::UnknownModel)?.clone();
    let token_parts = record.prompt.token_parts(model.token_scale);
    let prefixes = record.prompt.prefixes(&model.id);
    record.input_tokens = token_parts.iter().sum();
    record.window = match record.protocol {
        Protocol::Ollama => ollama::loaded_window(&record.body, &model),
        _ => model.window,
    };
    judge::check(record.protocol, &model, &record.prompt, &prefixes).map_err(Fault::Invalid)?;
    Ok(Reading { model, token_parts, prefixes })
}

/// Gives the number of tokens that the model reads.
fn admit(config: &Config, record: &mut Record, reading: &Reading) -> Result<u32, Fault> {
    let ollama = record.protocol == Protocol::Ollama;
    record.protocol.check_generation(&record.body, &reading.model).map_err(Fault::Invalid)?;
    rules::check(&config.rules, &reading.model, record)?;
    let output = record.prompt.max_output_tokens.unwrap_or(0);
    if let Some(limit) = reading.model.max_output_tokens.filter(|&limit| output > limit && !ollama) {
        return Err(Fault::OutputLimit { limit });
    }
    if let Some(limit) = config.tokens_per_minute.filter(|&limit| record.input_tokens + output > limit) {
        return Err(Fault::PerMinuteCap { limit });
    }
    let cuts = config.cut_silently || (ollama && record.body["truncate"] != false);
    let reserves_output = !(ollama || record.protocol == Protocol::Gemini || config.llama_server || cuts);
    if record.input_tokens + if reserves_output { output } else { 0 } <= record.window {
        return Ok(record.input_tokens);
    }
    if !cuts {
        return Err(Fault::Overflow { limit: record.window });
    }
    record.verdict = Verdict::CutSilently;
    let mut read = record.input_tokens;
    for oldest in &reading.token_parts[1..reading.token_parts.len() - 1] {
        if read > record.window {
            read -= oldest;
        }
    }
    Ok(if read > record.window { record.window / 2 } else { read })
}

/// Gives the tokens read from the cache and written to it. Anthropic caches only up to a marker.
fn use_cache(cache: &mut HashSet<u64>, record: &Record, reading: &Reading) -> (u32, u32) {
    let tokens_before = |index: usize| reading.token_parts[..=index].iter().sum::<u32>();
    let worth_caching = |tokens: &u32| *tokens >= SHORTEST_CACHED_PREFIX;
    let at_breakpoints = reading.model.caches_at_breakpoints;
    let messages = &record.prompt.messages;
    let is_marked = |count: usize| {
        count > 0 && (messages[count - 1].cache_marker || (at_breakpoints && count == messages.len()))
    };
    let hit = (0..=messages.len())
        .rfind(|&count| cache.contains(&reading.prefixes[count]) && (!at_breakpoints || is_marked(count)));
    let read = hit.map(tokens_before).filter(worth_caching).unwrap_or(0);
    if record.protocol != Protocol::Anthropic && !at_breakpoints {
        cache.extend(&reading.prefixes);
        return (read, 0);
    }
    let mut marked = 0;
    for count in (0..=messages.len()).filter(|&count| is_marked(count)) {
        cache.insert(reading.prefixes[count]);
        marked = count;
    }
    let stored = Some(tokens_before(marked)).filter(|tokens| marked > 0 && worth_caching(tokens));
    (read, stored.unwrap_or(0).saturating_sub(read))
}

fn compose(config: &Config, reply: &Reply, record: &Record, reading: &Reading, input: Usage) -> Answer {
    let scale = reading.model.token_scale;
    let limit = record.prompt.max_output_tokens.unwrap_or(record.window);
    let index = record.index;
    let text = match (&reply.text, reply.fill, record.purpose) {
        (Some(text), ..) => text.clone(),
        (_, Some(share), _) => unrelated_text((f64::from(limit) * share / scale) as u32),
        _ if !reply.tool_calls.is_empty() => String::new(),
        (.., Purpose::Summary) => format!("Summary {index}."),
        (.., Purpose::Notes) => "NONE".to_owned(),
        (.., Purpose::Title) => format!("Title {index}"),
        _ => format!("Reply {index}."),
    };
    let is_switched_off = record.body["think"] == false || record.body["thinking"]["type"] == "disabled";
    let habit = match reading.model.thinks_for {
        _ if is_switched_off => String::new(),
        0 if reading.model.reasons => "Let me think.".to_owned(),
        words => " well".repeat(words as usize),
    };
    let thought = reply.reasoning.as_deref().unwrap_or(&habit);

    let mut usage = input;
    let mut cut_off = reply.cut_off;
    let mut spent = 0;
    let mut within_limit = |text: &str| {
        let mut chunks = Vec::new();
        for word in words(text) {
            let tokens = count_tokens(word);
            if !reply.ignore_output_limit && scaled(spent + tokens, scale) > limit {
                cut_off = true;
                break;
            }
            spent += tokens;
            chunks.push(word.to_owned());
        }
        (chunks, scaled(spent, scale))
    };
    let (reasoning, text_chunks);
    (reasoning, usage.reasoning) = within_limit(thought);
    (text_chunks, usage.output) = within_limit(&text);

    let mut tool_calls = reply.tool_calls.clone();
    for (number, call) in tool_calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
        call.id = format!("call_{index}_{number}");
        usage.output += count_tokens(&call.arguments.to_string());
    }
    let whole_prompt = reading.prefixes[reading.prefixes.len() - 1];
    let signature =
        (!reasoning.is_empty()).then(|| sign(whole_prompt, record.protocol.signed_part(&reasoning.concat())));
    let model = record.model.clone();
    let call_signature = config.rules.signs_chat_calls.then(|| sign(0, &reading.model.id));
    let (finish_reason, declines) = (reply.finish_reason.clone(), reply.declines);
    Answer {
        index,
        model,
        reasoning,
        signature,
        text: text_chunks,
        tool_calls,
        cut_off,
        finish_reason,
        declines,
        call_signature,
        usage,
    }
}

/// Each word with the space before it, as a tokenizer cuts them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end)..end]).filter(|word| !word.is_empty())
}

pub(crate) fn refuse(config: &Config, record: &mut Record, fault: Fault) -> Response {
    if record.verdict != Verdict::ScriptedFailure {
        record.verdict = match fault {
            Fault::Overflow { .. } => Verdict::Overflow,
            Fault::Invalid(_) => Verdict::Invalid,
            _ => Verdict::Refused,
        };
    }
    record.reason = format!("{fault:?}");
    record.protocol.refuse(&Refusal {
        fault,
        model: &record.model,
        input: record.input_tokens,
        output: record.prompt.max_output_tokens.unwrap_or(0),
        llama_server: config.llama_server,
    })
}

pub(crate) fn generate(shared: &Arc<Shared>, mut record: Record) -> Response {
    let config = shared.lock().config.clone();
    let admitted =
        read(&config, &mut record).and_then(|reading| Ok((admit(&config, &mut record, &reading)?, reading)));
    shared.record(record, |state: &mut State, record| {
        let (input, reading) = match admitted {
            Ok(admitted) => admitted,
            Err(fault) => return refuse(&config, record, fault),
        };
        let reply = state.script.next(record.purpose);
        if let Some(fault) = reply.fail {
            record.verdict = Verdict::ScriptedFailure;
            return refuse(&config, record, fault);
        }
        if record.protocol == Protocol::Ollama {
            state.loaded.insert(record.model.clone(), record.window);
        }
        let (cache_read, cache_write) = match record.verdict {
            Verdict::CutSilently => (0, 0),
            _ => use_cache(&mut state.cached_prefixes, record, &reading),
        };
        let usage = Usage { input, cache_read, cache_write, ..Usage::default() };
        let answer = compose(&config, &reply, record, &reading, usage);
        record.usage = answer.usage;
        record.reply = answer.text.concat();
        record.progress = Progress::Streaming;
        stream::respond(shared, record, record.protocol.frames(&answer, &record.body), reply)
    })
}

/// Serves a count endpoint, which validates as the real request would.
pub(crate) fn count(
    shared: &Shared,
    mut record: Record,
    answer: impl FnOnce(&Record) -> Response,
) -> Response {
    let config = shared.lock().config.clone();
    record.purpose = Purpose::Count;
    let reading = read(&config, &mut record);
    shared.record(record, |_, record| match reading {
        Ok(_) => answer(record),
        Err(fault) => refuse(&config, record, fault),
    })
}
