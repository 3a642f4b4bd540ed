//! Estimates of money, in US dollars, and of time.

use throughline_context::{FoldSize, Usage};
use throughline_models::{Model, ModelView};

use crate::api::FoldEstimate;

const PER_MILLION: f64 = 1e-6;
const LONG_CACHE_WRITE_FACTOR: f64 = 2.0;
pub const USUAL_REPLY_TOKENS: u32 = 500;
/// From this cost for one message on, a memory limit is offered.
const EXPENSIVE_SEND: f64 = 0.25;

/// None for a model with no known price.
pub fn of_usage(model: &ModelView, usage: Usage) -> Option<f64> {
    let long = model.long_price.filter(|long| usage.input_tokens > long.above_tokens);
    let price = long.map(|long| long.price).or(model.price)?;
    let fresh = usage.input_tokens.saturating_sub(usage.cache_read_tokens + usage.cache_write_tokens);
    let parts = [
        (fresh, price.input),
        (usage.cache_read_tokens, price.cache_read),
        (usage.cache_write_tokens.saturating_sub(usage.long_cache_write_tokens), price.cache_write),
        (usage.long_cache_write_tokens, price.input * LONG_CACHE_WRITE_FACTOR),
        (usage.output_tokens, price.output),
    ];
    Some(parts.iter().map(|&(tokens, price)| f64::from(tokens) * price * PER_MILLION).sum())
}

/// A model elsewhere whose price is not known may well have one.
pub fn charges(model: &ModelView) -> bool {
    model.price.map_or(!model.provider.on_this_computer, |price| price.input > 0.0)
}

/// Supposes that nothing is cached, since a cache lasts only minutes.
pub fn of_next_message(model: &ModelView, used: u32) -> Option<f64> {
    of_usage(model, Usage { input_tokens: used, output_tokens: USUAL_REPLY_TOKENS, ..Usage::default() })
}

/// A limit that would keep each message at the lower price, and at about half of what counts as expensive.
pub fn memory_limit_to_offer(model: &ModelView, used: u32) -> Option<u32> {
    let affordable = (EXPENSIVE_SEND / 2.0 / (model.price?.input * PER_MILLION)) as u32;
    let affordable = model.long_price.map_or(affordable, |long| affordable.min(long.above_tokens));
    let limit = (affordable / 1_000 * 1_000).max(16_000);
    (of_next_message(model, used)? >= EXPENSIVE_SEND && limit < used).then_some(limit)
}

pub fn of_fold(size: FoldSize, model: &Model) -> FoldEstimate {
    // Tokens a second where nothing was measured. Writing is an order slower than reading, or more.
    let (reading, writing) = if model.view.provider.on_this_computer {
        let reading = model.reading_tokens_per_second.unwrap_or(200.0);
        (reading, (reading / 10.0).clamp(3.0, 60.0))
    } else {
        (5_000.0, 60.0)
    };
    let (input, output) = (size.input_tokens as f64, size.output_tokens as f64);
    FoldEstimate {
        steps: size.passes,
        minutes: ((input / reading + output / writing) / 60.0).ceil() as u32,
        cost: model.view.price.map(|price| (input * price.input + output * price.output) * PER_MILLION),
    }
}
