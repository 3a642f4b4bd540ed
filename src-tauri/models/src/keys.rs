//! Where keys come from: the environment, the system keychain, or memory until the app closes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use throughline_context::{ErrorClass, ProviderCause, ProviderError};
use throughline_providers::{Endpoint, Key, Service};

use crate::{KeyPlace, KeychainProblem, ModelsError, ProviderSettings};

const KEYCHAIN_SERVICE: &str = "Throughline";
/// Long enough for the person to unlock it.
const KEYCHAIN_TIMEOUT: Duration = Duration::from_secs(120);

/// A provider, and all that is needed to find its key.
#[derive(Clone)]
pub(crate) struct KeyOwner {
    provider: String,
    origin: String,
    service: &'static Service,
    variable: Option<String>,
    needs_key: bool,
    in_keychain: bool,
}

impl KeyOwner {
    pub fn new(provider: &str, settings: &ProviderSettings, endpoint: &Endpoint) -> Self {
        let needs_key = endpoint.service.is_hosted() && !endpoint.on_this_computer();
        Self {
            provider: provider.to_owned(),
            origin: endpoint.origin(),
            service: endpoint.service,
            variable: settings.api_key_env.clone().filter(|name| !name.is_empty()),
            needs_key,
            in_keychain: needs_key || settings.key_in_keychain,
        }
    }
}

pub(crate) struct Keys {
    data_dir: PathBuf,
    /// By account. Those from the keychain are here too, so that it is opened once.
    held: Mutex<HashMap<String, (Key, KeyPlace)>>,
}

impl Keys {
    pub fn new(data_dir: &Path) -> Self {
        Self { data_dir: data_dir.to_owned(), held: Mutex::default() }
    }

    /// With the origin in it, a changed address finds no key.
    fn account(&self, owner: &KeyOwner) -> String {
        format!("{} at {} for {}", owner.provider, owner.origin, self.data_dir.display())
    }

    fn held(&self) -> MutexGuard<'_, HashMap<String, (Key, KeyPlace)>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `endpoint` with its key, if it has one.
    pub async fn unlock(&self, owner: &KeyOwner, endpoint: &Endpoint) -> Result<Endpoint, ProviderError> {
        let mut endpoint = endpoint.clone();
        endpoint.key = self.find(owner).await?;
        Ok(endpoint)
    }

    pub async fn find(&self, owner: &KeyOwner) -> Result<Option<Key>, ProviderError> {
        let from_environment = owner.variable.as_ref().and_then(|name| std::env::var(name).ok());
        if let Some(key) = from_environment.filter(|key| !key.trim().is_empty()) {
            return Key::new(&key).map(Some);
        }
        let account = self.account(owner);
        if let Some((key, _)) = self.held().get(&account) {
            return Ok(Some(key.clone()));
        }
        let stored = if owner.in_keychain {
            keychain(account.clone(), |entry| entry.get_password()).await
        } else {
            Err(keyring::Error::NoEntry)
        };
        let cause = match (stored, &owner.variable) {
            (Ok(stored), _) => {
                let key = Key::new(&stored)?;
                self.held().insert(account, (key.clone(), KeyPlace::Keychain));
                return Ok(Some(key));
            }
            (Err(_), Some(variable)) => ProviderCause::KeyVariableEmpty { variable: variable.clone() },
            (Err(keyring::Error::NoEntry), None) if !owner.needs_key => return Ok(None),
            (Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore), None) => {
                ProviderCause::KeyNeeded { service: owner.service.name() }
            }
            (Err(_), None) => ProviderCause::KeychainLocked,
        };
        Err(ProviderError::new(ErrorClass::Key, cause))
    }

    pub async fn keep(&self, owner: &KeyOwner, key: Key, place: KeyPlace) -> Result<(), ModelsError> {
        let account = self.account(owner);
        if place == KeyPlace::Keychain {
            let secret = key.clone();
            keychain(account.clone(), move |entry| entry.set_password(secret.reveal())).await.map_err(
                |error| {
                    tracing::warn!(%error, "a key could not be put in the keychain");
                    ModelsError::NoKeychain { cause: KeychainProblem::KeyNotTaken }
                },
            )?;
        }
        self.held().insert(account, (key, place));
        Ok(())
    }

    /// After a refusal, since another process may have stored a new key.
    pub fn doubt(&self, owner: &KeyOwner) {
        let account = self.account(owner);
        self.held().retain(|held, (_, place)| *held != account || *place == KeyPlace::UntilClose);
    }

    pub async fn forget(&self, owner: &KeyOwner) {
        let account = self.account(owner);
        self.held().remove(&account);
        if owner.in_keychain
            && let Err(error) = keychain(account, |entry| entry.delete_credential()).await
            && !matches!(error, keyring::Error::NoEntry)
        {
            tracing::warn!(%error, "a key could not be taken out of the keychain");
        }
    }
}

/// On a thread of its own: the runtime would wait at exit for a blocking task stuck on an unlock prompt.
async fn keychain<T: Send + 'static>(
    account: String,
    action: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> keyring::Result<T> {
    let (done, outcome) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        done.send(keyring::Entry::new(KEYCHAIN_SERVICE, &account).and_then(action)).ok()
    });
    match tokio::time::timeout(KEYCHAIN_TIMEOUT, outcome).await {
        Ok(Ok(outcome)) => outcome,
        _ => Err(keyring::Error::NoStorageAccess("it did not answer".into())),
    }
}
