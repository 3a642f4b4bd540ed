//! The numbers that a refusal states. Every pattern is for text from `Words::for_matching`.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

/// vLLM has reported a window of 3, so a limit outside this range is not believed.
const PLAUSIBLE_WINDOWS: std::ops::RangeInclusive<u32> = 2048..=20_000_000;
/// A reply with less room than this is not worth asking for.
const LEAST_OUTPUT: u32 = 64;

/// Alternatives, the most exact first. `#` stands for the number wanted, and `N` for any other.
struct Figure(Vec<Regex>);

impl Figure {
    fn new(patterns: &[&str]) -> Self {
        const NUMBER: &str = "[0-9]+(?:,[0-9]{3})*";
        let compile = |pattern: &&str| {
            let pattern = pattern.replace('N', NUMBER).replace('#', &format!("({NUMBER})"));
            Regex::new(&pattern).expect("a valid pattern")
        };
        Self(patterns.iter().map(compile).collect())
    }

    fn find(&self, words: &str) -> Option<u32> {
        self.0.iter().find_map(|pattern| pattern.captures(words)?[1].replace(',', "").parse().ok())
    }
}

pub(super) fn context_limit(words: &str) -> Option<u32> {
    static LIMIT: LazyLock<Figure> = LazyLock::new(|| {
        Figure::new(&[
            r"n_ctx[ =:(]+#",
            r"(?:max|maximum|available|allowed|models) (?:context|prompt|input|model|sequence) (?:length|size|window|limit)(?: is| of)?(?: only)?[ :(]+#",
            r"# (?:maximum context length|maximum\b)",
            r"context limit: N \+ N > #",
            r"(?:tokens allowed|allowed (?:input )?length(?: of)?|models max of|exceeds budget|max_model_len|max_total_tokens|token limit)[ =:(]+#",
            r"(?:context (?:length|window|size)|configured limit|exceeds the limit)(?: is| of)?(?: only)?[ :(]+#",
            r"(?:max_new_tokens must be <=|while limit is|must have less than|max size:) #",
            r"range of input length should be \[N, ?#",
            r"(?:limit|maximum|max)(?: is| of)?[ :=(]+# tokens",
        ])
    });
    LIMIT.find(words).filter(|limit| PLAUSIBLE_WINDOWS.contains(limit))
}

/// Many servers add the output limit to the prompt. Where the prompt alone fits, this is what is left.
pub(super) fn output_that_fits(words: &str, context_limit: u32) -> Option<u32> {
    // Not vLLM's "at least N input tokens", which only restates the limit.
    static PROMPT: LazyLock<Figure> = LazyLock::new(|| {
        Figure::new(&[
            r"context limit: # \+",
            r"\(# in (?:the|your) (?:messages|prompt)[,;] N (?:in|for) the completion",
            r"request has # input tokens",
        ])
    });
    static REQUESTED: LazyLock<Figure> = LazyLock::new(|| Figure::new(&[r"requested (?:about )?# tokens"]));
    static OUTPUT: LazyLock<Figure> = LazyLock::new(|| Figure::new(&[r"# in the (?:output|completion)"]));
    let prompt = PROMPT.find(words).or_else(|| REQUESTED.find(words)?.checked_sub(OUTPUT.find(words)?))?;
    context_limit.checked_sub(prompt).filter(|&left| left >= LEAST_OUTPUT)
}

/// In any language, a refusal for length states the size that was sent and a smaller limit.
pub(super) fn limit_beside(words: &str, sent: u32) -> Option<u32> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u:\b)[0-9]+(?:[,.][0-9]{3})*(?-u:\b)").expect("a valid pattern"));
    let numbers =
        NUMBER.find_iter(words).filter_map(|found| found.as_str().replace([',', '.'], "").parse().ok());
    let numbers: Vec<u32> = numbers.filter(|number| PLAUSIBLE_WINDOWS.contains(number)).collect();
    let [first, second] = numbers[..] else { return None };
    let (limit, counted) = (first.min(second), first.max(second));
    (limit < counted && (sent / 3 * 2..sent / 2 * 3).contains(&counted)).then_some(limit)
}

pub(super) fn most_images(words: &str) -> Option<u32> {
    static MOST: LazyLock<Figure> = LazyLock::new(|| {
        Figure::new(&[
            r"> #",
            r"(?:up to|at most|more than|maximum(?: allowed)?(?: of| is)?|max allowed is|limit(?: of| is)?):? #",
        ])
    });
    MOST.find(words)
}

/// OpenRouter's "can only afford 3919".
pub(super) fn affordable_output(words: &str) -> Option<u32> {
    static MOST: LazyLock<Figure> = LazyLock::new(|| Figure::new(&[r"can only afford #"]));
    MOST.find(words)
}

/// The prompt and the output limit together, as the provider counts them against its cap.
pub(super) fn requested_tokens(words: &str) -> Option<u32> {
    static REQUESTED: LazyLock<Figure> = LazyLock::new(|| Figure::new(&[r"requested:? #"]));
    REQUESTED.find(words)
}

pub(super) fn output_limit(words: &str) -> Option<u32> {
    static INCLUSIVE: LazyLock<Figure> = LazyLock::new(|| {
        Figure::new(&[
            r"tokens: N > #",
            r"(?:at most|less than or equal to|<=|maximum (?:allowed )?(?:value )?(?:of|is)|limit of|up to) #",
            r"\[N, ?#\]",
            r"between N and #",
            r"greater than (?:max_model_len=|max_total_tokens=)*#",
        ])
    });
    static EXCLUSIVE: LazyLock<Figure> = LazyLock::new(|| Figure::new(&[r"to # \(exclusive\)"]));
    INCLUSIVE
        .find(words)
        .or_else(|| EXCLUSIVE.find(words)?.checked_sub(1))
        .filter(|&limit| limit >= LEAST_OUTPUT)
}

pub(super) fn tokens_per_minute(words: &str) -> Option<u32> {
    static LIMIT: LazyLock<Figure> = LazyLock::new(|| {
        Figure::new(&[r"tpm\): limit:? #", r"# (?:input )?tokens per min", r"input_token_count, limit: #"])
    });
    LIMIT.find(words)
}

/// As in "try again in 1m3.5s", "retry after 20 seconds" and Gemini's `retryDelay`.
pub(super) fn wait(words: &str) -> Option<Duration> {
    static WAIT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?:(?:try again|retry) (?:in|after) |retrydelay=)(?:([0-9]+)h)?(?:([0-9]+)m)?([0-9.]+) ?(ms|s)",
        )
        .expect("a valid pattern")
    });
    let found = WAIT.captures(words)?;
    let part = |index| found.get(index).and_then(|part| part.as_str().parse::<f64>().ok()).unwrap_or(0.0);
    let unit = if &found[4] == "ms" { 0.001 } else { 1.0 };
    Duration::try_from_secs_f64(part(1) * 3600.0 + part(2) * 60.0 + part(3) * unit).ok()
}
