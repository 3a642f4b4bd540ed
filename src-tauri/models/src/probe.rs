//! Asks the server about a model before a turn, where the answer may have changed.

use std::time::Duration;

use throughline_context::ErrorClass;
use throughline_providers::{Facts, Protocol, Vendor};

use crate::model::Route;
use crate::notes::{DAY, Expiry};
use crate::{Model, Models, ModelsError, WindowSource};

const PATIENCE: Duration = Duration::from_secs(2);
/// With nothing but a guess to fall back on, the answer is worth more.
const PATIENCE_WITHOUT_A_WINDOW: Duration = Duration::from_secs(8);
const AFTER_NO_ANSWER: Duration = Duration::from_mins(5);
/// Another program may take over a port at any time.
const LOCAL_FRESHNESS: Duration = Duration::from_hours(1);

impl Models {
    /// As `known`, after asking the server where that is worth it. A server that fails changes nothing.
    pub async fn refreshed(&self, model: &str) -> Result<Model, ModelsError> {
        self.probe(&self.known(model)?).await;
        self.known(model)
    }

    pub(crate) async fn probe(&self, known: &Model) {
        let Route::Http(route) = &known.route else { return };
        let id = &known.target.id;
        let notes = self.notes.of(&known.server).models.get(id).cloned().unwrap_or_default();
        let is_ollama = route.endpoint.protocol == Protocol::Ollama;
        let is_overridden = known.window_basis.overridden.is_some();
        // A server that people run themselves may have been restarted with another window.
        let tells_its_window = route.service.vendor != Vendor::Other || notes.facts.window.is_some();
        let may_have_changed = tells_its_window && !route.service.is_hosted() && !is_ollama && !is_overridden;
        if notes.unanswered.lasts() || (notes.fresh.lasts() && !may_have_changed) {
            return;
        }

        let Ok(endpoint) = route.unlocked().await else { return };
        let is_guess = known.view.window_source == WindowSource::Guess;
        let patience = if is_guess { PATIENCE_WITHOUT_A_WINDOW } else { PATIENCE };
        let fresh = Expiry::after(if route.service.is_hosted() { DAY } else { LOCAL_FRESHNESS });
        match tokio::time::timeout(patience, endpoint.describe(id)).await {
            Ok(Ok((service, facts))) => self.notes.update(&known.server, |server| {
                server.service = Some(service.id.to_owned());
                let notes = server.models.entry(id.clone()).or_default();
                // Another window would make Ollama load the model again.
                let fixed = if is_ollama { notes.facts.window } else { None };
                notes.facts = Facts { window: fixed, ..Facts::default() }.or(facts).or(notes.facts);
                notes.fresh = fresh;
            }),
            // It has no such API.
            Ok(Err(error)) if error.class == ErrorClass::Rejected => known.note(|notes| notes.fresh = fresh),
            // It may be starting up, and asking again costs as little as this did.
            Ok(Err(_)) if !is_overridden => {}
            Ok(Err(_)) | Err(_) => known.note(|notes| notes.unanswered = Expiry::after(AFTER_NO_ANSWER)),
        }
    }
}
