//! Why a provider refused. The order of the tests matters: many refusals borrow an overflow's words.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Overflow,
    OutputLimit,
    PerMinuteCap,
    RateLimit,
    DailyQuota,
    Billing,
    NotInPlan,
    PrivacySettings,
    Workspace,
    Key,
    UnknownModel,
    Tools,
    Images,
    TooManyImages,
    ImageTooLarge,
    BodyTooLarge,
    OutOfMemory,
    Busy,
    Redirect,
    WrongAddress,
    Other,
}

/// Each phrase is one or more pieces, parted by `…`, that appear in that order on one line.
type Phrases = &'static [&'static str];

const BILLING: Phrases = &[
    "insufficient_quota",
    "credit balance",
    "can only afford",
    "more credits",
    "insufficient credit",
    "insufficient balance",
    "insufficient funds",
    "prompt tokens limit exceeded",
    "key limit exceeded",
    "billing_",
    "billing hard limit",
    "payment required",
    "spending limit",
    "spend limit",
    "usage limit",
    "have any credits",
    "out of credits",
    "credits are depleted",
    "extra usage is required",
    "quota exceeded…limit: 0",
];
const DAILY: Phrases = &["perday", "per day", "per_day", "per-day", "daily limit", "daily quota"];
const NOT_IN_PLAN: Phrases = &[
    "tier_not_allowed",
    "not available…subscription tier",
    "model…not available…your plan",
    "model…not…in your plan",
];
const KEY: Phrases = &[
    "api_key_invalid",
    "invalid_api_key",
    "authentication_error",
    "unauthenticated",
    "unauthorized",
    "invalid…api key",
    "invalid…api-key",
    "incorrect api key",
    "api key not valid",
    "api key expired",
    "api key…invalid",
    "no auth credentials",
    "missing authentication",
    "authentication fail",
];
const RATE_LIMIT: Phrases = &[
    "rate limit",
    "rate_limit",
    "rate-limit",
    "ratelimit",
    "too many requests",
    "too_many_requests",
    "resource_exhausted",
    "resource has been exhausted",
    "throttl",
    "per minute",
    "tokens per min",
    "too many tokens, please wait",
];
const OVERFLOW: Phrases = &[
    "context_length_exceeded",
    "exceed_context_size",
    "context_window_exceeded",
    "contextwindowexceeded",
    "input_too_large",
    "model_max_prompt_tokens_exceeded",
    "tokens_limit_reached",
    "maximum context length",
    "maximum prompt length",
    "exceed…context length",
    "exceed…context window",
    "exceed…context size",
    "exceed…context limit",
    "context…exceed",
    "context…overflow",
    "longer than…context",
    "greater than…context length",
    "larger than…context",
    "longer than…model length",
    "context length of only",
    "context length is only",
    "too large for model",
    "prompt exceeds max length",
    "reached context length",
    "n_keep…n_ctx",
    "prompt is too long",
    "prompt too long",
    "input is too long",
    "input too long",
    "input exceeds…token",
    "input exceeds…length",
    "total tokens exceed",
    "total number of tokens…exceed",
    "input token…exceed",
    "input length…exceed",
    "prompt token count…exceed",
    "exceeded model token limit",
    "reduce the length of the messages",
    "range of input length",
    "inputs…max_new_tokens…must be <=",
    "inputs must have less than",
    "max_tokens must be at least 1, got -",
];
/// A gateway's own words for an overflow have one of each of these three.
const WHAT_IS_SENT: Phrases =
    &["prompt", "input", "context", "conversation", "history", "sequence", "tokens", "上下文", "输入"];
const SIZE: Phrases = &["length", "too long", "token", "长度", "过长"];
const EXCESS: Phrases = &[
    "exceed",
    "too long",
    "too large",
    "too many",
    "maximum",
    "limit",
    "less than",
    "more than",
    "longer than",
    "超",
    "过长",
];
/// These have lengths of their own, which no compaction shortens.
const PARTS: Phrases = &["tool", "function", "call_id", ".id", ".name", "image", "schema", "output"];
const OUTPUT_FIELDS: Phrases = &[
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "maxoutputtokens",
    "max_new_tokens",
    "max tokens",
];
const TOO_HIGH: Phrases = &[
    "too large",
    "too high",
    "at most",
    "less than",
    "<=",
    "range",
    "between",
    "exceed",
    "above maximum",
    "maximum allowed",
    "cannot be greater",
];
const TOOLS: Phrases = &[
    "not support tool",
    "not support function",
    "that support tool",
    "tools…not supported",
    "tool calling…not supported",
    "tool use…not supported",
    "function calling…not enabled",
    "function calling…not supported",
    "tool choice requires",
    "tools param requires",
    "unsupported param…tools",
    "unrecognized request argument…tools",
];
const IMAGES: Phrases = &[
    "not support image",
    "not support vision",
    "not support multimodal",
    "that support image",
    "image input…not supported",
    "image input…not enabled",
    "images…not supported",
    "image_url is only supported",
    "unknown variant image_url",
    "not a multimodal model",
    "required for image input",
];
const TOO_MANY_IMAGES: Phrases = &[
    "too many images",
    "too much media",
    "number of images",
    "images, exceeding",
    "at most…image(s)",
    "up to…images",
    "maximum of…images",
    "more than…images",
    "only one image",
];
const IMAGE_TOO_LARGE: Phrases = &[
    "image…too large",
    "image…too big",
    "image exceeds",
    "image size…exceed",
    "image dimensions…exceed",
    "image_too_large",
];
const UNKNOWN_MODEL: Phrases = &[
    "model_not_found",
    "model…not found",
    "model…does not exist",
    "model not exist",
    "model…decommissioned",
    "model…no longer available",
    "unknown model",
    "invalid model",
    "invalid_model",
    "not a valid model",
    "no such model",
    "no models loaded",
    "no endpoints found for",
];
const OUT_OF_MEMORY: Phrases = &["more system memory", "out of memory", "insufficient system resources"];
const BUSY: Phrases = &[
    "overloaded",
    "server busy",
    "unavailable",
    "at capacity",
    "server_error",
    "api_error",
    "internal error",
    "server error",
    "bad gateway",
    "loading model",
    "high demand",
];
/// llama-server reports a chat template's refusal as a 500, which no retry mends.
const TEMPLATE: Phrases = &["roles must alternate", "no user query found", "jinja exception"];

pub(super) fn says(words: &str, phrases: &[&str]) -> bool {
    let is_in = |line: &str, phrase: &str| {
        phrase.split('…').try_fold(line, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    };
    phrases.iter().any(|phrase| words.lines().any(|line| is_in(line, phrase)))
}

pub(super) fn cause(words: &str, status: Option<u16>) -> Cause {
    let says = |phrases: &[&str]| says(words, phrases);
    let asks_too_much = says(OUTPUT_FIELDS) && (says(TOO_HIGH) || says(&["tokens: …>"]));
    if says(&["request too large…per min", "request too large…tpm"]) {
        Cause::PerMinuteCap
    } else if says(BILLING) {
        Cause::Billing
    } else if says(DAILY) {
        Cause::DailyQuota
    } else if says(NOT_IN_PLAN) {
        Cause::NotInPlan
    } else if says(&["data policy", "guardrail restrictions"]) {
        Cause::PrivacySettings
    } else if says(&["anthropic-workspace-id", "not scoped to a workspace"]) {
        Cause::Workspace
    } else if says(&["exceeded your current quota"]) {
        // Gemini says the same of a limit that lifts within the minute.
        if says(&["perminute", "retrydelay", "retry in"]) { Cause::RateLimit } else { Cause::Billing }
    } else if says(KEY) {
        Cause::Key
    } else if says(RATE_LIMIT) || (status == Some(429) && !says(&["context"])) {
        Cause::RateLimit
    } else if says(&["context deadline exceeded"]) {
        Cause::Busy
    } else if says(TOO_MANY_IMAGES) {
        Cause::TooManyImages
    } else if says(IMAGE_TOO_LARGE) {
        Cause::ImageTooLarge
    } else if says(&["must be less than or equal to…context_window"]) {
        Cause::OutputLimit
    } else if says(OVERFLOW) {
        Cause::Overflow
    } else if asks_too_much {
        Cause::OutputLimit
    } else if says(TOOLS) {
        Cause::Tools
    } else if says(IMAGES) {
        Cause::Images
    } else if says(UNKNOWN_MODEL) || (says(&["not_found_error"]) && says(&["model"])) {
        Cause::UnknownModel
    } else if says(&[
        "request_too_large",
        "entity too large",
        "payload size exceeds",
        "payload too large",
        "request exceeds…bytes",
    ]) {
        Cause::BodyTooLarge
    } else if says(OUT_OF_MEMORY) {
        Cause::OutOfMemory
    } else if says(TEMPLATE) || says(&["moderation", "content_policy", "unsupported_country"]) {
        Cause::Other
    } else if says(WHAT_IS_SENT)
        && says(SIZE)
        && says(EXCESS)
        && !says(PARTS)
        && !matches!(status, Some(401..=404))
    {
        Cause::Overflow
    } else {
        match status {
            Some(300..=399) => Cause::Redirect,
            Some(401 | 403) => Cause::Key,
            Some(402) => Cause::Billing,
            Some(404 | 405 | 501) => Cause::WrongAddress,
            Some(413) => Cause::BodyTooLarge,
            Some(429) => Cause::RateLimit,
            Some(408 | 409 | 498 | 500..) => Cause::Busy,
            None | Some(200) if says(&["unexpected endpoint"]) => Cause::WrongAddress,
            None | Some(200) if says(BUSY) => Cause::Busy,
            _ => Cause::Other,
        }
    }
}
