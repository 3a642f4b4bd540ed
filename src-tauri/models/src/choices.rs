//! The models that the person can choose from.

use std::time::Duration;

use futures::future::join_all;
use throughline_context::{ErrorClass, ProviderCause, ProviderError};
use throughline_providers::Listing;

use crate::models::Provider;
use crate::notes::Expiry;
use crate::settings::split_model;
use crate::{ModelChoice, Models, ProviderModels, WindowSource};

const PATIENCE: Duration = Duration::from_secs(10);

impl Models {
    /// With `refresh`, asks each provider; otherwise gives the last known lists.
    pub async fn list(&self, refresh: bool) -> Vec<ProviderModels> {
        let settings = self.settings();
        let providers: Vec<Provider> = Provider::all(&settings).collect();
        join_all(providers.iter().map(|provider| self.list_one(provider, refresh))).await
    }

    async fn list_one(&self, provider: &Provider<'_>, refresh: bool) -> ProviderModels {
        let notes = self.notes.of(&provider.server());
        let has_no_list = notes.listed.is_empty() && !notes.typed.is_empty();
        let problem =
            if refresh { self.ask_for_list(provider).await.err().filter(|_| !has_no_list) } else { None };
        ProviderModels { provider: provider.view(), models: self.choices(provider), problem }
    }

    async fn ask_for_list(&self, provider: &Provider<'_>) -> Result<(), ProviderError> {
        let (Some(endpoint), Some(owner)) = (&provider.endpoint, provider.key_owner()) else { return Ok(()) };
        let endpoint = self.keys.unlock(&owner, endpoint).await?;
        let listing = tokio::time::timeout(PATIENCE, endpoint.list()).await.map_err(|_| {
            ProviderError::new(
                ErrorClass::ServerDown,
                ProviderCause::NoList { service: endpoint.service.name() },
            )
        })?;
        self.remember(provider, listing?);
        Ok(())
    }

    pub(crate) fn remember(&self, provider: &Provider, listing: Listing) {
        self.notes.update(&provider.server(), |server| {
            for listed in &listing.models {
                if let Some(notes) = server.models.get_mut(&listed.id) {
                    notes.facts = listed.facts.or(notes.facts);
                    notes.unanswered = Expiry::default();
                }
            }
            server.service = Some(listing.service.id.to_owned());
            server.listed = listing.models;
        });
    }

    /// The most suitable first, then any that only the settings or the person have named.
    pub(crate) fn choices(&self, provider: &Provider) -> Vec<ModelChoice> {
        let mut ids: Vec<String> = match provider.endpoint {
            Some(_) => {
                self.notes.of(&provider.server()).listed.iter().map(|listed| listed.id.clone()).collect()
            }
            None => self
                .local
                .list()
                .models
                .into_iter()
                .filter(|model| model.installed)
                .map(|model| model.id)
                .collect(),
        };
        let settings = self.settings();
        let default =
            settings.model.as_deref().and_then(split_model).filter(|(name, _)| *name == provider.name);
        let typed = self.notes.of(&provider.server()).typed.clone();
        let named = provider.settings.models.keys().chain(&typed).map(String::as_str);
        for id in default.map(|(_, id)| id).into_iter().chain(named) {
            if !ids.iter().any(|listed| listed == id) {
                ids.push(id.to_owned());
            }
        }
        let views = ids.iter().filter_map(|id| self.resolve(provider, id).ok()).map(|model| model.view);
        views
            .map(|view| {
                let window = if view.window_source == WindowSource::Guess { None } else { Some(view.window) };
                ModelChoice { model: view.model, label: view.label, window, retires_at: view.retires_at }
            })
            .collect()
    }

    /// The connected models with at least this window: first those on this computer, then the usual provider's.
    pub fn with_window(&self, window: u32) -> Vec<ModelChoice> {
        let settings = self.settings();
        let usual = settings.model.as_deref().and_then(split_model).map(|(name, _)| name);
        let mut providers: Vec<Provider> = Provider::all(&settings).collect();
        providers.sort_by_key(|provider| (!provider.view().on_this_computer, Some(provider.name) != usual));
        providers
            .iter()
            .flat_map(|provider| self.choices(provider))
            .filter(|choice| choice.window >= Some(window))
            .collect()
    }
}
