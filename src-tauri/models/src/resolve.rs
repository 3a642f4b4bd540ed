//! Puts together what the settings, the server, the catalog and past refusals say of a model.

use throughline_providers::{Endpoint, Facts, Protocol, Rates, Service, Target};

use crate::keys::KeyOwner;
use crate::learning::LOWEST_WINDOW;
use crate::model::{HttpRoute, Route};
use crate::models::Provider;
use crate::notes::{Basis, ModelNotes, ServerNotes};
use crate::settings::split_model;
use crate::settings_text::WINDOWS;
use crate::{
    LongPrice, MissingModel, Model, ModelView, Models, ModelsError, PictureLimits, Price, WindowSource,
};

/// Below this, the tools' schemas take too much of the window.
const SMALLEST_WINDOW_FOR_TOOLS: u32 = 4096;
/// Given the history tools, Granite 350M searches the chat for what it knows, and then gives no answer.
/// Built-in models under this size make do with recall.
const SMALL_MODEL_BYTES: u64 = 2_000_000_000;
const LOCAL_OUTPUT: u32 = 4096;
const HOSTED_OUTPUT: u32 = 8192;
const REASONING_OUTPUT: u32 = 16_384;
/// Anthropic scales anything larger down to this.
const HOSTED_IMAGE_SIDE: u32 = 1568;
const LOCAL_IMAGE_SIDE: u32 = 1024;

/// A model before any override or learned limit.
struct Described {
    label: String,
    facts: Facts,
    window: u32,
    window_source: WindowSource,
    is_hosted: bool,
    is_small: bool,
    route: Route,
}

impl Models {
    /// What is known of `provider/id` without asking anybody. It writes nothing.
    pub fn known(&self, model: &str) -> Result<Model, ModelsError> {
        let in_force = self.file.in_force();
        let found =
            split_model(model).and_then(|(name, id)| Some((Provider::named(&in_force.settings, name)?, id)));
        let Some((provider, id)) = found else {
            return Err(match in_force.problem {
                Some(problem) => problem.into(),
                None => MissingModel::NotConnected { model: model.to_owned() }.into(),
            });
        };
        self.resolve(&provider, id)
    }

    pub(crate) fn resolve(&self, provider: &Provider, id: &str) -> Result<Model, ModelsError> {
        let server = provider.server();
        let server_notes = self.notes.of(&server);
        let notes = server_notes.models.get(id).cloned().unwrap_or_default();
        let overrides = provider.settings.models.get(id).cloned().unwrap_or_default();
        let Described { label, facts, window, window_source, is_hosted, is_small, route } =
            match &provider.endpoint {
                Some(endpoint) => self.on_server(provider, endpoint, id, &server_notes, &notes),
                None => self.built_in(id)?,
            };

        let window_basis = Basis { overridden: overrides.context_window, stated: Some(window) };
        let (loaded_window, source) = match overrides.context_window {
            Some(window) => (window, WindowSource::Override),
            None => (window.min(*WINDOWS.end()), window_source),
        };
        let (window, window_source) = match notes.window_limit.and_then(|limit| limit.under(window_basis)) {
            Some(learned) if (LOWEST_WINDOW..loaded_window).contains(&learned) => {
                (learned, WindowSource::Learned)
            }
            _ => (loaded_window, source),
        };

        let reasons = facts.reasons == Some(true) || notes.has_reasoned;
        let output_basis = Basis { overridden: overrides.max_output_tokens, stated: facts.output_limit };
        let learned_output = notes.output_limit.and_then(|limit| limit.under(output_basis));
        let own_output_limit =
            overrides.max_output_tokens.or(facts.output_limit).into_iter().chain(learned_output).min();
        let wanted_output = overrides.max_output_tokens.unwrap_or(match (reasons, is_hosted) {
            (true, _) => REASONING_OUTPUT,
            (false, true) => HOSTED_OUTPUT,
            (false, false) => LOCAL_OUTPUT,
        });

        let built_in = matches!(route, Route::BuiltIn(_));
        // No setting can give tools to a built-in model whose template has none.
        let has_unreadable_calls = built_in && facts.tools == Some(false);
        let tools =
            overrides.tools.unwrap_or(facts.tools.unwrap_or(true) && window >= SMALLEST_WINDOW_FOR_TOOLS);
        let vision = overrides.vision.unwrap_or(facts.vision.unwrap_or(true) && !notes.no_vision.lasts());
        let target = Target {
            id: id.to_owned(),
            loaded_window,
            facts: Facts { reasons: facts.reasons.or(notes.has_reasoned.then_some(true)), ..facts },
            concessions: notes
                .concessions
                .iter()
                .filter(|(_, expiry)| expiry.lasts())
                .map(|(it, _)| *it)
                .collect(),
            tokens_per_minute: notes.tokens_per_minute.get(),
        };
        let endpoint = provider.endpoint.as_ref();
        let usual_side = if is_hosted { HOSTED_IMAGE_SIDE } else { LOCAL_IMAGE_SIDE };
        let mut provider_view = provider.view();
        provider_view.on_this_computer &= facts.relayed != Some(true);
        let tools = tools && !has_unreadable_calls && !notes.no_tools.lasts();
        let view = ModelView {
            model: format!("{}/{id}", provider.name),
            label,
            provider: provider_view,
            built_in,
            window,
            window_source,
            max_output_tokens: wanted_output.min(own_output_limit.unwrap_or(u32::MAX)),
            tools,
            own_tools: tools && overrides.tools.unwrap_or(!is_small),
            vision: vision && !built_in,
            reasons,
            takes_thinking: endpoint.is_some_and(|endpoint| endpoint.takes_thinking(&target)),
            takes_writing: endpoint.is_none_or(|endpoint| endpoint.takes_temperature(&target)),
            retires_at: facts.retires_at,
            price: facts.rates.map(price),
            long_price: facts
                .long_rates
                .map(|long| LongPrice { above_tokens: long.above_tokens, price: price(long.rates) }),
        };
        Ok(Model {
            view,
            calibration: notes.calibration,
            own_output_limit,
            reading_tokens_per_second: crate::learning::reading_speed(&notes.reading_speeds),
            timed_once: notes.reading_speeds.len() == 1,
            pictures: PictureLimits {
                side: notes.longest_picture_side.get().unwrap_or(usual_side),
                count: notes.most_pictures.get(),
                bytes: notes.most_picture_bytes.get(),
            },
            thinks_long: notes.thinks_long.lasts(),
            thinks_unmarked: notes.thinks_unmarked,
            target,
            route,
            server,
            notes: self.notes.clone(),
            window_basis,
            output_basis,
        })
    }

    fn on_server(
        &self,
        provider: &Provider,
        endpoint: &Endpoint,
        id: &str,
        server: &ServerNotes,
        notes: &ModelNotes,
    ) -> Described {
        let mut proved = endpoint.clone();
        proved.service = server.service.as_deref().and_then(Service::named).unwrap_or(endpoint.service);
        let service = proved.service;
        let listed = server.listed.iter().find(|listed| listed.id == id);
        let stated = notes.facts.or(listed.map(|listed| listed.facts).unwrap_or_default());
        let catalog = service.catalog(id).unwrap_or_default();
        let (window, window_source) = match (stated.window, catalog.window) {
            (Some(window), _) if endpoint.protocol == Protocol::Ollama => (window, WindowSource::Chosen),
            (Some(window), _) => (window, WindowSource::Server),
            (None, Some(window)) => (window, WindowSource::Catalog),
            (None, None) => (service.guessed_window, WindowSource::Guess),
        };
        let route = HttpRoute {
            endpoint: endpoint.clone(),
            service,
            owner: KeyOwner::new(provider.name, provider.settings, endpoint),
            keys: self.keys.clone(),
            can_count: proved.may_count() && !server.no_count.lasts(),
        };
        Described {
            label: listed.map_or(id, |listed| &listed.label).to_owned(),
            facts: stated.or(catalog).or(Facts { reasons: service.guessed_reasons, ..Facts::default() }),
            window,
            window_source,
            is_hosted: service.is_hosted(),
            is_small: false,
            route: Route::Http(route),
        }
    }

    fn built_in(&self, id: &str) -> Result<Described, ModelsError> {
        let local =
            self.local.known(id).ok_or_else(|| MissingModel::NotDownloaded { model: id.to_owned() })?;
        Ok(Described {
            label: local.label,
            facts: Facts { tools: Some(local.tools), reasons: Some(local.reasons), ..Facts::default() },
            window: local.window,
            window_source: WindowSource::Chosen,
            is_hosted: false,
            is_small: local.file_bytes < SMALL_MODEL_BYTES,
            route: Route::BuiltIn(self.local.clone()),
        })
    }
}

fn price(rates: Rates) -> Price {
    let Rates { input, output, cache_read, cache_write } = rates;
    Price {
        input,
        output,
        cache_read: cache_read.unwrap_or(input),
        cache_write: cache_write.unwrap_or(input),
    }
}
