//! Error bodies in each provider's manner, with figures of our own.

use serde_json::json;
use throughline_context::ErrorClass::{self, *};
use throughline_context::{ProviderCause, ProviderError};
use throughline_providers::{classify, refuses_images};

/// The same words must give the same result in every envelope.
fn check(status: u16, message: &str, class: ErrorClass) -> ProviderError {
    let bare = classify(Some(status), message);
    assert_eq!(bare.class, class, "{message}");
    let wrapped = json!({ "error": { "message": message, "type": "invalid_request_error", "code": status } });
    for (status, body) in [
        (Some(status), json!({ "error": message })),
        (Some(status), json!({ "object": "error", "message": { "detail": [{ "msg": message }] } })),
        (Some(200), json!([wrapped])),
        (None, json!({ "error": wrapped.to_string() })),
    ] {
        assert_eq!(classify(status, &body.to_string()), bare, "{body}");
    }
    bare
}

#[test]
fn an_overflow_gives_its_limit_where_that_is_believable() {
    for (message, limit) in [
        (
            "This model's maximum context length is 32,768 tokens. However, your messages resulted in 40001 tokens.",
            Some(32_768),
        ),
        (
            "Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 300123 tokens.",
            Some(272_000),
        ),
        ("prompt is too long: 1000501 tokens > 1000000 maximum", Some(1_000_000)),
        ("The input token count exceeds the maximum number of tokens allowed 65536.", Some(65_536)),
        ("request (9001 tokens) exceeds the available context size (6144 tokens)", Some(6144)),
        (
            "The number of tokens to keep is greater than the context length (n_keep: 9001>= n_ctx: 6144).",
            Some(6144),
        ),
        ("the model is loaded with context length of only 6144 tokens", Some(6144)),
        ("Input length (9001) exceeds model's maximum context length (6144).", Some(6144)),
        ("The decoder prompt (length 9001) is longer than the maximum model length of 6144.", Some(6144)),
        ("You passed 9001 input tokens. However, the model's context length is only 6144 tokens", Some(6144)),
        ("The input (9001 tokens) is longer than the model's context length (6144 tokens).", Some(6144)),
        ("Prompt contains 9001 tokens, too large for model with 6144 maximum context length", Some(6144)),
        ("This model's maximum prompt length is 6144 but the request contains 9001 tokens.", Some(6144)),
        ("[input_too_large] The prompt (9001 tokens) exceeds budget (6144 tokens)", Some(6144)),
        ("Please reduce the length of the messages. Current length is 9001 while limit is 6144", Some(6144)),
        ("Input length (9001 tokens) exceeds the maximum allowed length (6144 tokens).", Some(6144)),
        ("total tokens exceeds the model's max of 6144", Some(6144)),
        ("the prompt length 9001 must less than the maximum input length 6144", Some(6144)),
        ("Too many tokens in this conversation (limit: 6144 tokens)", Some(6144)),
        ("输入内容过长", None),
        ("the input length exceeds the context length", None),
        ("prompt too long; exceeded max context length by 2857 tokens", None),
        ("max_tokens must be at least 1, got -2857.", None),
        ("This model's maximum context length is 7 tokens.", None),
        ("This model's maximum context length is 99999999999999 tokens.", None),
    ] {
        assert_eq!(check(400, message, Overflow).context_limit, limit, "{message}");
    }
}

#[test]
fn where_the_prompt_alone_fits_the_room_left_is_given() {
    for (message, left) in [
        ("input length and `max_tokens` exceed context limit: 5000 + 2000 > 6144", Some(1144)),
        (
            "maximum context length is 6144 tokens. However, you requested 7000 tokens (5000 in the messages, 2000 in the completion)",
            Some(1144),
        ),
        (
            "maximum context length is 6144 tokens. However, you requested about 7000 tokens (4000 of text input, 1000 of tool input, 2000 in the output)",
            Some(1144),
        ),
        (
            "'max_tokens' is too large: 2000. This model's maximum context length is 6144 tokens and your request has 5000 input tokens",
            Some(1144),
        ),
        (
            "maximum context length is 6144 tokens. However, you requested 2000 output tokens and your prompt contains at least 4145 input tokens",
            None,
        ),
        ("input length and `max_tokens` exceed context limit: 7000 + 2000 > 6144", None),
    ] {
        let error = check(400, message, Overflow);
        assert_eq!((error.context_limit, error.output_limit), (Some(6144), left), "{message}");
    }
}

#[test]
fn an_output_limit_is_not_a_window() {
    for message in [
        "max_tokens is too large: 9000. This model supports at most 2048 completion tokens.",
        "max_tokens: 9000 > 2048, which is the maximum allowed number of output tokens for this model",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 2048]",
        "`max_tokens` must be less than or equal to `2048`, the maximum value for `max_tokens` is less than the `context_window`",
        "it has a maxOutputTokens value of 9000 but the supported range is from 1 (inclusive) to 2049 (exclusive)",
    ] {
        let error = check(400, message, OutputLimitTooHigh);
        assert_eq!((error.output_limit, error.context_limit), (Some(2048), None), "{message}");
    }
}

#[test]
fn look_alikes_never_compact() {
    let cap = "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9001, please reduce your message size";
    assert_eq!(check(413, cap, PerMinuteCap).tokens_per_minute, Some(6000));
    for (status, message, class) in [
        (
            429,
            "Rate limit reached on tokens per min (TPM): Limit 6000, Used 5000, Requested 2000.",
            RateLimit,
        ),
        (
            429,
            "This would exceed the limit of 20,000 input tokens per minute. Reduce the prompt length.",
            RateLimit,
        ),
        (429, "Your input tokens exceed what this tier may send just now.", RateLimit),
        (400, "Too many tokens, please wait before trying again.", RateLimit),
        (400, "Your credit balance is too low to access the API.", Quota),
        (
            402,
            "Add credits, or fewer max_tokens. You requested up to 9000 tokens, but can only afford 120.",
            Quota,
        ),
        (402, "Prompt tokens limit exceeded: 9001 > 6144.", Quota),
        (413, "<html><h1>413 Request Entity Too Large</h1></html>", Rejected),
        (500, "context deadline exceeded", ServerDown),
        (400, "API key not valid.", Key),
        (403, "Your input was flagged by moderation.", Rejected),
        (404, "model 'tiny' not found", UnknownModel),
        (404, "The model `x` does not exist or you do not have access to it.", UnknownModel),
        (404, "404 page not found", Rejected),
        (400, "library/tiny:latest does not support tools", ToolsUnsupported),
        (404, "No endpoints found that support tool use.", ToolsUnsupported),
        (500, "tools param requires --jinja flag", ToolsUnsupported),
        (500, "model requires more system memory (9.1 GiB) than is available (4.0 GiB)", Rejected),
        (500, "Conversation roles must alternate user/assistant", Rejected),
        (400, "Unsupported parameter: 'max_tokens' is not supported with this model.", Rejected),
        (400, "Invalid 'input[2].call_id': string too long. Expected a maximum length of 64.", Rejected),
        (400, "Input should be less than or equal to 2", Rejected),
        (529, "Overloaded", ServerDown),
    ] {
        assert_eq!(check(status, message, class).context_limit, None);
    }
}

#[test]
fn geminis_one_sentence_has_three_meanings() {
    let class = |details| {
        let error = json!({ "message": "You exceeded your current quota.", "status": "RESOURCE_EXHAUSTED", "details": details });
        classify(Some(429), &json!({ "error": error }).to_string()).class
    };
    assert_eq!(class(json!([{ "violations": [{ "quotaId": "InputTokensPerModelPerMinute" }] }])), RateLimit);
    assert_eq!(
        class(json!([{ "violations": [{ "quotaId": "RequestsPerDayPerProject" }] }, { "retryDelay": "9s" }])),
        Quota
    );
    assert_eq!(class(json!([])), Quota);
}

#[test]
fn an_upstream_error_is_found_inside_a_gateways() {
    let upstream =
        json!({ "error": { "message": "prompt is too long: 9001 tokens > 6144 maximum" } }).to_string();
    let body = json!({ "error": { "code": 502, "message": "Provider returned error", "metadata": { "raw": upstream } } });
    assert_eq!(classify(Some(200), &body.to_string()).context_limit, Some(6144));
}

#[test]
fn the_chat_quoted_in_a_refusal_does_not_decide_its_class() {
    let quoted = json!({ "detail": [{ "msg": "Field required", "input": { "message": "Why is my prompt too long?" } }] });
    let error = classify(Some(422), &quoted.to_string());
    assert_eq!((error.class, error.detail.as_str()), (Rejected, "Field required"));
}

#[test]
fn a_model_that_cannot_see_is_told_apart() {
    assert!(refuses_images(&check(500, "image input is not supported - hint: provide the mmproj", Rejected)));
    assert!(!refuses_images(&check(400, "The image is damaged.", Rejected)));
}

#[test]
fn a_huge_or_deep_body_gives_a_short_detail() {
    for body in ["é".repeat(1 << 19), "[".repeat(100_000), String::new()] {
        let error = classify(Some(400), &body);
        assert!(error.class == Rejected && error.detail.chars().count() <= 2000);
    }
}

#[test]
fn the_advice_fits_the_refusal() {
    for (status, message, advice) in [
        (429, "Your prepayment credits are depleted. RESOURCE_EXHAUSTED", "Check billing"),
        (429, "Rate limit exceeded: free-models-per-day.", "Try again tomorrow"),
        (
            429,
            "Rate limit reached on tokens per day (TPD): Limit 100000. Please try again in 1h7m12.5s.",
            "Try again in 68 min",
        ),
        (429, "You have exceeded 20 requests per day on Free Tier.", "Try again tomorrow"),
        (403, "tier_not_allowed", "your plan"),
        (
            404,
            "No endpoints available matching your guardrail restrictions and data policy.",
            "privacy settings",
        ),
        (400, "This API key is not scoped to a workspace.", "one workspace"),
        (400, "image exceeds 5 MB maximum: 6000000 bytes > 5242880 bytes", "a picture is too large"),
    ] {
        let told = classify(Some(status), message).to_string();
        assert!(told.contains(advice), "{message}: {told}");
    }
}

#[test]
fn a_limit_on_pictures_is_read() {
    for message in [
        "Too many images provided. This model supports up to 8 images",
        "Total number of images exceeds the maximum allowed of 8.",
        "Too much media: 0 document pages + 107 images > 8",
        "At most 8 image(s) may be provided in one prompt.",
        "Request contains 52 images, exceeding the maximum of 8 allowed per request",
    ] {
        let cause = check(400, message, Rejected).cause;
        assert!(matches!(cause, ProviderCause::TooManyImages { most: Some(8), .. }), "{message}: {cause:?}");
    }
}
