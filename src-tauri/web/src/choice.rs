//! The person's choice of a search service, and its key.

use serde::{Deserialize, Serialize};
use throughline_models::{KeyPlace, Models, SearchService, WebSettings};
use throughline_providers::Key;
use ts_rs::TS;

use crate::search::Searcher;
use crate::{Found, WebError, address, looks_public};

/// It says nothing about the person.
const TRIAL_QUERY: &str = "weather";

/// It has no `Debug`, so that the key cannot reach a log.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct SearchChoice {
    pub service: SearchService,
    /// Unset: the service's usual address.
    pub base_url: Option<String>,
    pub key: Option<String>,
    /// With no new key, the present one stays, if the service and its origin do.
    pub keep_key: bool,
    pub key_place: KeyPlace,
}

/// Asks the service of the settings.
pub async fn search(models: &Models, query: &str) -> Result<Vec<Found>, WebError> {
    let settings = models.settings();
    let mut searcher = searcher_of(&settings.web)?;
    searcher.key = present_key(models, &settings.web, &searcher).await?;
    let outcome = searcher.search(query).await;
    if let Err(WebError::KeyRefused { .. }) = outcome {
        models.doubt_secret(&account(&searcher));
    }
    outcome
}

/// Tries a key or an address with one search, and only then saves the choice. Choosing the default contacts nobody.
pub async fn choose_search(models: &Models, choice: SearchChoice) -> Result<(), WebError> {
    let old = models.settings().web.clone();
    let old_account = searcher_of(&old).ok().map(|searcher| account(&searcher));
    let base_url = choice.base_url.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(with_scheme);
    let mut new = WebSettings { search: Some(choice.service), base_url, ..WebSettings::default() };
    let mut searcher = searcher_of(&new)?;
    let stays = old_account == Some(account(&searcher));

    let pasted = choice.key.as_deref().filter(|key| !key.trim().is_empty()).map(key_from).transpose()?;
    if pasted.is_some() {
        (searcher.key, new.key_kept) = (pasted.clone(), true);
    } else if stays && choice.keep_key {
        searcher.key = present_key(models, &old, &searcher).await?;
        (new.api_key_env, new.key_kept) = (old.api_key_env, old.key_kept);
    }
    if choice.service != SearchService::Tavily || new.base_url.is_some() || searcher.key.is_some() {
        searcher.search(TRIAL_QUERY).await?;
    }
    if let Some(key) = pasted {
        models.keep_secret(&account(&searcher), key.reveal(), choice.key_place).await?;
    }
    models.save_search(&new)?;
    if let Some(account) = old_account
        && old.key_kept
        && !(stays && new.key_kept)
    {
        models.forget_secret(&account).await;
    }
    Ok(())
}

fn searcher_of(settings: &WebSettings) -> Result<Searcher, WebError> {
    Searcher::new(settings.search.unwrap_or_default(), settings.base_url.as_deref())
}

/// With the origin in it, a changed address finds no key.
fn account(searcher: &Searcher) -> String {
    format!("web search by {} at {}", searcher.service, searcher.url.origin().ascii_serialization())
}

async fn present_key(
    models: &Models,
    settings: &WebSettings,
    searcher: &Searcher,
) -> Result<Option<Key>, WebError> {
    if let Some(variable) = settings.api_key_env.as_ref().filter(|name| !name.is_empty()) {
        match std::env::var(variable) {
            Ok(key) if !key.trim().is_empty() => return key_from(&key).map(Some),
            _ if settings.key_kept => {}
            _ => return Err(WebError::KeyVariableEmpty { variable: variable.clone() }),
        }
    }
    if !settings.key_kept {
        return Ok(None);
    }
    let key = models.secret(&account(searcher)).await?;
    key_from(&key.ok_or(WebError::KeyGone { service: searcher.service })?).map(Some)
}

fn key_from(text: &str) -> Result<Key, WebError> {
    Key::new(text).map_err(|_| WebError::KeyMalformed)
}

/// People leave the scheme out. A private address means a server of their own, which seldom has a certificate.
fn with_scheme(typed: &str) -> String {
    if typed.contains("://") {
        return typed.to_owned();
    }
    let is_own = address(typed).is_ok_and(|url| !looks_public(&url));
    format!("{}://{typed}", if is_own { "http" } else { "https" })
}
