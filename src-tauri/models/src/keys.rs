//! Where keys come from: the environment, the system keychain, or memory until the app closes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use throughline_context::{ErrorClass, ProviderCause, ProviderError};
use throughline_providers::{Endpoint, Key, Service};

use crate::{KeyPlace, KeychainProblem, Models, ModelsError, ProviderSettings};

const KEYCHAIN_SERVICE: &str = "Throughline";
/// Long enough for the person to unlock it.
const KEYCHAIN_TIMEOUT: Duration = Duration::from_secs(120);
/// Windows keeps 2,560 bytes in an entry, which a sign-in outgrows. A character takes up to four.
const ENTRY_CHARACTERS: usize = if cfg!(windows) { 640 } else { usize::MAX };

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
    held: Mutex<HashMap<String, (String, KeyPlace)>>,
}

impl Keys {
    pub fn new(data_dir: &Path) -> Self {
        Self { data_dir: data_dir.to_owned(), held: Mutex::default() }
    }

    /// With the origin in it, a changed address finds no key.
    fn account(&self, owner: &KeyOwner) -> String {
        format!("{} at {} for {}", owner.provider, owner.origin, self.data_dir.display())
    }

    fn held(&self) -> MutexGuard<'_, HashMap<String, (String, KeyPlace)>> {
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
        let cause = match (self.read(self.account(owner), owner.in_keychain).await, &owner.variable) {
            (Ok(stored), _) => return Key::new(&stored).map(Some),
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
        self.write(self.account(owner), key.reveal(), place).await
    }

    /// After a refusal, since another process may have stored a new key.
    pub fn doubt(&self, owner: &KeyOwner) {
        self.let_go(&self.account(owner));
    }

    pub async fn forget(&self, owner: &KeyOwner) {
        self.delete(self.account(owner), owner.in_keychain).await;
    }

    async fn read(&self, account: String, in_keychain: bool) -> keyring::Result<String> {
        if let Some((secret, _)) = self.held().get(&account) {
            return Ok(secret.clone());
        }
        if !in_keychain {
            return Err(keyring::Error::NoEntry);
        }
        let secret = keychain(account.clone(), read_entries).await?;
        self.held().insert(account, (secret.clone(), KeyPlace::Keychain));
        Ok(secret)
    }

    async fn write(&self, account: String, secret: &str, place: KeyPlace) -> Result<(), ModelsError> {
        if place == KeyPlace::Keychain {
            let characters: Vec<char> = secret.chars().collect();
            keychain(account.clone(), move |account| write_entries(account, &characters)).await.map_err(
                |error| {
                    tracing::warn!(%error, "a key could not be put in the keychain");
                    ModelsError::NoKeychain { cause: KeychainProblem::KeyNotTaken }
                },
            )?;
        }
        self.held().insert(account, (secret.to_owned(), place));
        Ok(())
    }

    fn let_go(&self, account: &str) {
        self.held().retain(|held, (_, place)| held != account || *place == KeyPlace::UntilClose);
    }

    async fn delete(&self, account: String, in_keychain: bool) {
        self.held().remove(&account);
        if in_keychain && let Err(error) = keychain(account, |account| delete_entries(account, 0)).await {
            tracing::warn!(%error, "a key could not be taken out of the keychain");
        }
    }
}

/// Secrets other than providers' keys. An `account` should name where its secret is sent, so that a changed address
/// finds none.
impl Models {
    /// Opens the keychain, which may ask the person, unless the secret has been read or kept since launch.
    pub async fn secret(&self, account: &str) -> Result<Option<String>, ModelsError> {
        match self.keys.read(self.filed_as(account), true).await {
            Ok(secret) => Ok(Some(secret)),
            Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore) => Ok(None),
            Err(_) => Err(ModelsError::NoKeychain { cause: KeychainProblem::Locked }),
        }
    }

    pub async fn keep_secret(&self, account: &str, value: &str, place: KeyPlace) -> Result<(), ModelsError> {
        self.keys.write(self.filed_as(account), value, place).await
    }

    /// Makes the next reading go to the keychain, since another process may have stored a new secret.
    pub fn doubt_secret(&self, account: &str) {
        self.keys.let_go(&self.filed_as(account));
    }

    pub async fn forget_secret(&self, account: &str) {
        self.keys.delete(self.filed_as(account), true).await;
    }

    fn filed_as(&self, account: &str) -> String {
        format!("{account} for {}", self.keys.data_dir.display())
    }
}

fn entry(account: &str, part: usize) -> keyring::Result<keyring::Entry> {
    match part {
        0 => keyring::Entry::new(KEYCHAIN_SERVICE, account),
        _ => keyring::Entry::new(KEYCHAIN_SERVICE, &format!("{account}, part {}", part + 1)),
    }
}

fn read_entries(account: &str) -> keyring::Result<String> {
    let mut secret = entry(account, 0)?.get_password()?;
    let mut part = 1;
    while secret.chars().count() / part == ENTRY_CHARACTERS {
        match entry(account, part)?.get_password() {
            Err(keyring::Error::NoEntry) => break,
            more => secret += &more?,
        }
        part += 1;
    }
    Ok(secret)
}

fn write_entries(account: &str, secret: &[char]) -> keyring::Result<()> {
    let parts = secret.chunks(ENTRY_CHARACTERS);
    let count = parts.len();
    for (part, characters) in parts.enumerate() {
        entry(account, part)?.set_password(&String::from_iter(characters))?;
    }
    delete_entries(account, count)
}

fn delete_entries(account: &str, mut part: usize) -> keyring::Result<()> {
    loop {
        match entry(account, part)?.delete_credential() {
            Ok(()) => part += 1,
            Err(keyring::Error::NoEntry) => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

/// On a thread of its own: the runtime would wait at exit for a blocking task stuck on an unlock prompt.
async fn keychain<T: Send + 'static>(
    account: String,
    action: impl FnOnce(&str) -> keyring::Result<T> + Send + 'static,
) -> keyring::Result<T> {
    let (done, outcome) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || done.send(action(&account)).ok());
    match tokio::time::timeout(KEYCHAIN_TIMEOUT, outcome).await {
        Ok(Ok(outcome)) => outcome,
        _ => Err(keyring::Error::NoStorageAccess("it did not answer".into())),
    }
}
