use serde::{Deserialize, Serialize};
use throughline_context::Timestamp;

/// What a server or the catalog says of a model. `None` is "not said".
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub window: Option<u32>,
    pub output_limit: Option<u32>,
    pub tools: Option<bool>,
    pub vision: Option<bool>,
    pub reasons: Option<bool>,
    /// Anthropic: whether it decides for itself how long to think, or must be given a budget.
    pub thinks_adaptively: Option<bool>,
    /// Ollama: the least and the most that it can be asked to think.
    pub levels: Option<(Level, Level)>,
    pub retires_at: Option<Timestamp>,
    pub rates: Option<Rates>,
    pub long_rates: Option<LongRates>,
    /// A local server passes its requests on to a hosted one.
    pub relayed: Option<bool>,
}

/// The levels of thinking that Ollama names, in order. `Off` and `On` are its `false` and `true`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    None,
    Minimal,
    Low,
    On,
    Medium,
    High,
    Xhigh,
    Max,
}

/// US dollars per million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub input: f64,
    pub output: f64,
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
}

/// What the whole of a request costs once its prompt is longer than `above_tokens`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LongRates {
    pub above_tokens: u32,
    pub rates: Rates,
}

impl Facts {
    /// Fills the gaps from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            window: self.window.or(other.window),
            output_limit: self.output_limit.or(other.output_limit),
            tools: self.tools.or(other.tools),
            vision: self.vision.or(other.vision),
            reasons: self.reasons.or(other.reasons),
            thinks_adaptively: self.thinks_adaptively.or(other.thinks_adaptively),
            levels: self.levels.or(other.levels),
            retires_at: self.retires_at.or(other.retires_at),
            rates: self.rates.or(other.rates),
            // One price list is never mixed with another.
            long_rates: if self.rates.is_some() { self.long_rates } else { other.long_rates },
            relayed: self.relayed.or(other.relayed),
        }
    }
}
