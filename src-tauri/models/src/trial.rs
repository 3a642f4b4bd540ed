//! Proves, on connecting, that a model answers a request with the limits that a chat will ask for.

use futures::StreamExt;
use throughline_context::{ErrorClass, Prompt, ProviderCause, ProviderError, ReplyEvent};
use throughline_providers::Listing;

use crate::models::Provider;
use crate::{Model, Models, ModelsError, PassedOver};

const INSTRUCTIONS: &str = "This is a test of the connection.";
const QUESTION: &str = "Reply with only: OK";
/// A little over what those two take.
const TOKENS: u32 = 40;
/// Each refusal of the output limit or the window lowers it.
const MOST_REQUESTS: usize = 4;
const MOST_CANDIDATES: usize = 4;

/// The one that is wanted. Else the most suitable, then those of a free plan, then the rest.
pub(crate) fn candidates(listing: &Listing, wanted: Option<&str>) -> Vec<String> {
    if let Some(wanted) = wanted {
        return vec![wanted.to_owned()];
    }
    let mut ids: Vec<String> = listing.models.iter().map(|listed| listed.id.clone()).collect();
    if let (Some(others), Some(free)) = (ids.get_mut(1..), listing.service.free_model) {
        others.sort_by_key(|id| !id.contains(free));
    }
    ids.truncate(MOST_CANDIDATES);
    ids
}

pub(crate) fn is_misaddressed(error: &ProviderError) -> bool {
    matches!(error.cause, ProviderCause::WrongAddress { .. } | ProviderCause::NotAModelServer { .. })
}

impl Models {
    /// The first of `ids` that answers. If none does, the first one's refusal. A refusal costs nothing.
    pub(crate) async fn first_to_answer(
        &self,
        provider: &Provider<'_>,
        ids: Vec<String>,
    ) -> Result<(Option<String>, Option<PassedOver>), ModelsError> {
        let mut first: Option<(String, ProviderError)> = None;
        for id in ids {
            let Some(error) = self.refusal_of(provider, &id).await? else {
                let passed_over =
                    first.map(|(refused, error)| PassedOver { refused, error, answered: id.clone() });
                return Ok((Some(id), passed_over));
            };
            let is_of_this_model =
                matches!(error.class, ErrorClass::Quota | ErrorClass::UnknownModel | ErrorClass::Rejected)
                    && !is_misaddressed(&error);
            first.get_or_insert((id, error));
            if !is_of_this_model {
                break;
            }
        }
        first.map_or(Ok((None, None)), |(_, error)| Err(error.into()))
    }

    async fn refusal_of(
        &self,
        provider: &Provider<'_>,
        id: &str,
    ) -> Result<Option<ProviderError>, ModelsError> {
        self.probe(&self.resolve(provider, id)?).await;
        let mut refusal = None;
        for _ in 0..MOST_REQUESTS {
            let model = self.resolve(provider, id)?;
            // The person is told of the cost only where they give a key or an address.
            if model.target.facts.relayed == Some(true) {
                break;
            }
            refusal = first_word(&model).await.err();
            match &refusal {
                Some(error)
                    if matches!(error.class, ErrorClass::OutputLimitTooHigh | ErrorClass::Overflow) =>
                {
                    self.learn_refusal(&model, error, model.view.window)
                }
                _ => break,
            }
        }
        Ok(refusal)
    }
}

/// Hangs up on hearing it, so that next to nothing is written.
async fn first_word(model: &Model) -> Result<(), ProviderError> {
    let limit = model.view.max_output_tokens.min(model.view.window / 4);
    let mut events = model
        .stream(Prompt { tokens: TOKENS, ..Prompt::single(INSTRUCTIONS.into(), QUESTION.into(), limit) });
    while let Some(event) = events.next().await {
        if matches!(event?, ReplyEvent::Text(_) | ReplyEvent::Reasoning(_)) {
            break;
        }
    }
    Ok(())
}
