//! Adding, changing and removing a provider.

use serde_json::Value;
use throughline_context::{ErrorClass, ProviderError};
use throughline_providers::{Endpoint, Key, Listing, Protocol, Service, Vendor};

use crate::keys::KeyOwner;
use crate::models::Provider;
use crate::settings::split_model;
use crate::settings_text::{Change, change};
use crate::trial::{candidates, is_misaddressed};
use crate::{
    Connected, Connection, KeyPlace, MissingModel, Models, ModelsError, ProviderSettings, Settings,
    SettingsProblem,
};

impl Models {
    /// Tests the server, the key and a model, and only then saves them. Sets the default model if there is none.
    pub async fn connect(&self, connection: Connection) -> Result<Connected, ModelsError> {
        let _alone = self.connecting.lock().await;
        let in_force = self.file.in_force();
        if let Some(problem) = in_force.problem {
            return Err(SettingsProblem::MendFirst { cause: Box::new(problem) }.into());
        }
        let settings = in_force.settings;
        let pasted =
            connection.key.as_deref().filter(|key| !key.trim().is_empty()).map(Key::new).transpose()?;
        let typed = endpoint_for(&connection)?;
        let likelier = with_v1(&typed);
        let earlier = match &connection.provider {
            Some(name) => Provider::named(&settings, name),
            None => likelier.iter().chain([&typed]).find_map(|endpoint| provider_at(&settings, endpoint)),
        };
        // A key stays with the server that it was given for.
        let kept = earlier.as_ref().filter(|earlier| {
            pasted.is_none() && earlier.endpoint.as_ref().is_some_and(|old| old.origin() == typed.origin())
        });
        let key = match kept.and_then(Provider::key_owner) {
            Some(owner) => self.keys.find(&owner).await?,
            None => pasted.clone(),
        };
        let typed_model = connection.model.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let places = listings(likelier.into_iter().chain([typed]), key, typed_model.is_some()).await?;

        let in_keychain = pasted.is_some() && connection.key_place == KeyPlace::Keychain;
        let mut places = places.into_iter().peekable();
        let (name, saved, endpoint, answered, passed_over) = loop {
            let (mut endpoint, listing) = places.next().expect("the last place ends the loop");
            let name =
                connection.provider.clone().or(earlier.as_ref().map(|earlier| earlier.name.to_owned()));
            let name = name.unwrap_or_else(|| free_name(&settings, service_name(listing.service, &endpoint)));
            let saved = ProviderSettings {
                kind: connection.kind,
                preset: (listing.service.vendor != Vendor::Other).then(|| listing.service.id.to_owned()),
                base_url: Some(endpoint.base_url().to_owned()),
                api_key_env: kept.and_then(|kept| kept.settings.api_key_env.clone()),
                key_in_keychain: in_keychain || kept.is_some_and(|kept| kept.settings.key_in_keychain),
                models: earlier.as_ref().map(|earlier| earlier.settings.models.clone()).unwrap_or_default(),
            };
            endpoint.service = listing.service;
            let provider = Provider { name: &name, settings: &saved, endpoint: Some(endpoint.clone()) };
            let in_use = settings
                .model
                .as_deref()
                .and_then(split_model)
                .filter(|&(own, id)| own == name && listing.models.iter().any(|listed| listed.id == id));
            let ids = candidates(&listing, typed_model.or(in_use.map(|(_, id)| id)));
            self.remember(&provider, listing);
            match self.first_to_answer(&provider, ids).await {
                Ok((answered, passed_over)) => {
                    self.notes.update(&provider.server(), |server| {
                        server.typed.extend(typed_model.map(Into::into))
                    });
                    break (name, saved, endpoint, answered, passed_over);
                }
                Err(ModelsError::Provider { error })
                    if places.peek().is_some() && is_misaddressed(&error) => {}
                Err(error) => return Err(error),
            }
        };
        if let Some(key) = pasted {
            self.keys.keep(&KeyOwner::new(&name, &saved, &endpoint), key, connection.key_place).await?;
        }
        self.file.edit(|_| provider_changes(&name, &saved))?;
        let has_moved =
            |old: &Provider| old.endpoint.as_ref().is_some_and(|old| old.origin() != endpoint.origin());
        if let Some(owner) = earlier.filter(has_moved).and_then(|earlier| earlier.key_owner()) {
            self.keys.forget(&owner).await;
        }
        if let Some(id) = answered {
            self.file
                .edit(|settings| default_if_none(settings, &format!("{name}/{id}")).into_iter().collect())?;
        }
        let settings = self.settings();
        let provider = Provider::named(&settings, &name).ok_or_else(|| not_connected(&name))?;
        Ok(Connected { models: self.choices(&provider), provider: name.clone(), passed_over })
    }

    /// Also removes its key, and the default model if that is one of its own. No other provider takes its place unasked.
    pub async fn disconnect(&self, provider: &str) -> Result<(), ModelsError> {
        let _alone = self.connecting.lock().await;
        let owner =
            Provider::named(&self.settings(), provider).ok_or_else(|| not_connected(provider))?.key_owner();
        self.file.edit(|settings| {
            let mut changes = unname(settings, |name, _| name == provider);
            changes.push(change(&["providers", provider], Value::Null));
            changes
        })?;
        self.notes.forget(provider);
        if let Some(owner) = owner {
            self.keys.forget(&owner).await;
        }
        Ok(())
    }
}

fn not_connected(provider: &str) -> MissingModel {
    MissingModel::NoSuchProvider { provider: provider.to_owned() }
}

fn endpoint_for(connection: &Connection) -> Result<Endpoint, SettingsProblem> {
    let protocol = connection.kind.protocol().ok_or(SettingsProblem::NeedsNoConnection)?;
    let preset =
        connection.preset.as_deref().map(|id| Service::named(id).ok_or(SettingsProblem::UnknownService));
    let preset = preset.transpose()?.filter(|preset| preset.vendor != Vendor::Other);
    let address = match (connection.base_url.trim(), preset) {
        ("", Some(preset)) => preset.base_url.to_owned(),
        (typed, _) if typed.contains("://") => typed.to_owned(),
        // People leave out the scheme. A port, or a name with no domain, means a server of their own.
        (typed, _) => {
            let host = typed.split('/').next().unwrap_or(typed);
            let is_own = (host.contains(':') && !host.ends_with(":443")) || !host.contains('.');
            format!("{}://{typed}", if is_own { "http" } else { "https" })
        }
    };
    Endpoint::new(protocol, preset, Some(&address)).map_err(|cause| SettingsProblem::BadAddress { cause })
}

/// Servers print their address without the `/v1` that OpenAI's protocols expect.
fn with_v1(typed: &Endpoint) -> Option<Endpoint> {
    let is_bare = typed.base_url() == typed.origin() && !typed.service.is_hosted();
    if !is_bare || !matches!(typed.protocol, Protocol::Chat | Protocol::Responses) {
        return None;
    }
    Endpoint::new(typed.protocol, Some(typed.service), Some(&format!("{}/v1", typed.origin()))).ok()
}

/// The first of `endpoints` that lists its models. Where none does and a list is needless, each, with an empty one.
async fn listings(
    endpoints: impl Iterator<Item = Endpoint>,
    key: Option<Key>,
    list_is_needless: bool,
) -> Result<Vec<(Endpoint, Listing)>, ProviderError> {
    let (mut unlisted, mut endpoints) = (Vec::new(), endpoints.peekable());
    while let Some(mut endpoint) = endpoints.next() {
        endpoint.key = key.clone();
        match endpoint.test().await {
            Ok(listing) => return Ok(vec![(endpoint, listing)]),
            Err(_) if list_is_needless => {
                let listing = Listing { service: endpoint.service, models: Vec::new() };
                unlisted.push((endpoint, listing));
            }
            Err(error) if error.class == ErrorClass::Rejected && endpoints.peek().is_some() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(unlisted)
}

fn provider_at<'a>(settings: &'a Settings, endpoint: &Endpoint) -> Option<Provider<'a>> {
    Provider::all(settings)
        .find(|provider| provider.endpoint.as_ref().is_some_and(|own| own.is_same_server(endpoint)))
}

fn service_name(service: &Service, endpoint: &Endpoint) -> String {
    if service.vendor != Vendor::Other {
        return service.id.to_owned();
    }
    let address = if endpoint.on_this_computer() { None } else { url::Url::parse(endpoint.base_url()).ok() };
    let domain = address.as_ref().and_then(|address| address.domain());
    // `api.example.com` is called `example`.
    domain.and_then(|domain| domain.rsplit('.').take(2).last()).unwrap_or("server").to_owned()
}

pub(crate) fn free_name(settings: &Settings, wanted: String) -> String {
    let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted}-{number}")));
    names.find(|name| !settings.providers.contains_key(name)).unwrap_or_default()
}

/// Key by key, so that the provider's overrides and comments stay.
fn provider_changes(name: &str, provider: &ProviderSettings) -> Vec<Change> {
    let fields = serde_json::json!(provider);
    let keys = ["kind", "preset", "base_url", "api_key_env", "key_in_keychain"];
    keys.into_iter().map(|key| change(&["providers", name, key], fields[key].clone())).collect()
}

pub(crate) fn default_if_none(settings: &Settings, model: &str) -> Option<Change> {
    let default = settings.model.as_deref().and_then(split_model);
    let has_default = default.is_some_and(|(provider, _)| settings.providers.contains_key(provider));
    if has_default { None } else { Some(change(&["model"], model)) }
}

/// Removes the default model if `is_gone(provider, id)` holds of it. The summary model stays named, or the chat's
/// own would take its place unasked.
pub(crate) fn unname(settings: &Settings, is_gone: impl Fn(&str, &str) -> bool) -> Vec<Change> {
    match settings.model.as_deref().and_then(split_model) {
        Some((name, id)) if is_gone(name, id) => vec![change(&["model"], Value::Null)],
        _ => Vec::new(),
    }
}
