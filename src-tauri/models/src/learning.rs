//! What usage, counts and refusals teach about a model.

use std::time::Duration;

use throughline_context::{ErrorClass, ProviderCause, ProviderError, Tally, Usage};

use crate::model::Route;
use crate::notes::{Basis, Expiry, Limit, Passing, REFUSAL_LASTS};
use crate::settings_text::WINDOWS;
use crate::{Model, Models};

pub(crate) const LOWEST_WINDOW: u32 = 1024;
const LOWEST_OUTPUT: u32 = 64;
/// A cut is noticed only after it has spoiled a reply.
const CUT_LASTS: Duration = Duration::from_hours(30 * 24);
/// A server that reports less has not cut the request; it does not count at all.
const SMALLEST_CUT: u32 = 256;
/// A low count of such a request shows that the server leaves something out, such as what it had cached.
const TOO_SHORT_TO_CUT: std::ops::Range<u32> = 100..1000;
/// Under this, the time to the first word is mostly something other than reading.
const SHORTEST_TIMED_READ: u32 = 256;
const TIMED_READS: usize = 5;
/// Little can be made out in a smaller picture.
const SHORTEST_PICTURE_SIDE: u32 = 400;

/// What a request held.
#[derive(Clone, Copy, Default)]
pub struct SentPictures {
    pub count: u32,
    pub bytes: u32,
    /// Some were of messages before the one being answered.
    pub has_older: bool,
}

impl Models {
    /// Calibrates, and measures reading speed. Returns the lowered window if the server cut the request in silence.
    pub fn learn_usage(
        &self,
        model: &Model,
        sent: Tally,
        usage: Usage,
        time_to_first_output: Duration,
    ) -> Option<u32> {
        let reported = usage.input_tokens;
        let may_cut = matches!(&model.route, Route::Http(route) if route.service.may_cut_in_silence);
        let notes = self.notes.of(&model.server);
        let counts_truly = notes.models.get(&model.target.id).is_none_or(|notes| !notes.undercounts.lasts());
        if may_cut
            && counts_truly
            && reported >= SMALLEST_CUT
            && model.calibration.suggests_a_cut(sent, reported)
        {
            // What it read fits its window, and few servers have less than the least that we support.
            let fits = Some(reported.max(*WINDOWS.start()));
            return lower_window(model, fits, model.calibration.count_request(sent), CUT_LASTS);
        }
        model.note(|notes| {
            notes.calibration.learn(sent, reported);
            if TOO_SHORT_TO_CUT.contains(&sent.o200k) && (1..sent.o200k * 3 / 5).contains(&reported) {
                notes.undercounts = Expiry::after(CUT_LASTS);
            }
            let read = reported.saturating_sub(usage.cache_read_tokens);
            if read >= SHORTEST_TIMED_READ && !time_to_first_output.is_zero() {
                notes.reading_speeds.insert(0, f64::from(read) / time_to_first_output.as_secs_f64());
                notes.reading_speeds.truncate(TIMED_READS);
            }
        });
        None
    }

    pub fn learn_count(&self, model: &Model, sent: Tally, counted: u32) {
        model.note(|notes| notes.calibration.learn(sent, counted));
    }

    pub fn learn_refusal(&self, model: &Model, error: &ProviderError, refused_tokens: u32) {
        match error.class {
            ErrorClass::Overflow => {
                lower_window(model, error.context_limit, refused_tokens, REFUSAL_LASTS);
            }
            ErrorClass::OutputLimitTooHigh => {
                let asked = model.view.max_output_tokens.min(model.view.window / 4);
                let tokens = error.output_limit.unwrap_or(asked / 2).max(LOWEST_OUTPUT);
                model.note(|notes| lower(&mut notes.output_limit, tokens, model.output_basis, REFUSAL_LASTS));
            }
            ErrorClass::ToolsUnsupported => model.note(|notes| notes.no_tools = Expiry::after(REFUSAL_LASTS)),
            ErrorClass::PerMinuteCap => {
                if let Some(cap) = error.tokens_per_minute {
                    model.note(|notes| notes.tokens_per_minute = Passing::new(cap));
                }
            }
            ErrorClass::RateLimit
            | ErrorClass::Quota
            | ErrorClass::Key
            | ErrorClass::UnknownModel
            | ErrorClass::ServerDown
            | ErrorClass::BrokenStream
            | ErrorClass::Rejected => {}
        }
    }

    /// Whether the next request will hold fewer pictures, or smaller ones.
    pub fn learn_of_pictures(&self, model: &Model, error: &ProviderError, sent: SentPictures) -> bool {
        let smaller = model.pictures.side / 3 * 2;
        match error.cause {
            _ if sent.count == 0 => return false,
            ProviderCause::TooManyImages { most, .. } => {
                let most = most.filter(|&most| most < sent.count).unwrap_or(sent.count / 2);
                model.note(|notes| notes.most_pictures = Passing::new(most));
            }
            ProviderCause::BodyTooLarge { .. } if sent.has_older => {
                model.note(|notes| notes.most_picture_bytes = Passing::new(sent.bytes / 2));
            }
            ProviderCause::BodyTooLarge { .. } | ProviderCause::ImageTooLarge { .. }
                if smaller >= SHORTEST_PICTURE_SIDE =>
            {
                model.note(|notes| notes.longest_picture_side = Passing::new(smaller));
            }
            // So that the next message, at least, gets through.
            ProviderCause::ImageTooLarge { .. } if sent.has_older => {
                model.note(|notes| notes.most_picture_bytes = Passing::new(sent.bytes / 2));
            }
            _ => return false,
        }
        true
    }

    /// After a summary or title whose thinking took the room for its text. False once there is no more to give.
    pub fn learn_to_allow_for_thought(&self, model: &Model) -> bool {
        model.note(|notes| {
            notes.has_reasoned = true;
            if model.view.reasons {
                notes.thinks_long = Expiry::after(CUT_LASTS);
            }
        });
        !(model.view.reasons && model.thinks_long)
    }

    pub fn learn_how_it_thinks(&self, model: &Model, is_unmarked: bool) {
        if is_unmarked != model.thinks_unmarked {
            model.note(|notes| notes.thinks_unmarked = is_unmarked);
        }
    }
}

/// A stated limit is believed only if it explains the failure. Otherwise: three quarters of what was too long.
fn lower_window(model: &Model, stated: Option<u32>, too_long: u32, lasts: Duration) -> Option<u32> {
    let present = model.view.window;
    let believed = stated.filter(|limit| (*WINDOWS.start()..present).contains(limit));
    let tokens = believed.unwrap_or(too_long.min(present) / 4 * 3).max(LOWEST_WINDOW);
    model.note(|notes| lower(&mut notes.window_limit, tokens, model.window_basis, lasts));
    tracing::info!(model = model.view.model, from = present, to = tokens, "learned a smaller window");
    if tokens < present { Some(tokens) } else { None }
}

fn lower(limit: &mut Option<Limit>, tokens: u32, basis: Basis, lasts: Duration) {
    let tokens = limit.and_then(|limit| limit.under(basis)).map_or(tokens, |earlier| earlier.min(tokens));
    *limit = Some(Limit { tokens, basis, expiry: Expiry::after(lasts) });
}

/// The second slowest. One slow read may have waited for the model to load, and fast ones prove little, since Ollama
/// does not say how much it had cached.
pub(crate) fn reading_speed(speeds: &[f64]) -> Option<f64> {
    let mut speeds = speeds.to_vec();
    speeds.sort_by(f64::total_cmp);
    speeds.get(1).or(speeds.first()).copied()
}
