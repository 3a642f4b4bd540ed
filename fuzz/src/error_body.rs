//! Any refusal gets a class and a sentence.

use throughline_context::ErrorClass;
use throughline_providers::classify;

pub fn check(bytes: &[u8]) -> bool {
    let body = String::from_utf8_lossy(bytes);
    let errors = [None, Some(400), Some(429)].map(|status| classify(status, &body));
    for error in &errors {
        assert!(error.to_string().ends_with('.'));
        assert!(error.context_limit.is_none() || error.class == ErrorClass::Overflow);
    }
    errors[0].class != ErrorClass::Rejected
}
