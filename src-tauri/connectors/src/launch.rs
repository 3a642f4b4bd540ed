//! What a connector's settings say to start or contact, and the secrets that go with it.

use std::collections::BTreeMap;

use serde_json::json;
use sha2::{Digest, Sha256};
use throughline_models::{ConnectorSettings, Models};
use url::Url;

use crate::ConnectorError;

/// The one secret that is neither a variable nor a header.
pub(crate) const CLIENT_SECRET: &str = "client_secret";
/// Shorter values, such as `true`, are switches, and hiding them would garble what is said.
const SHORTEST_SECRET: usize = 8;

#[derive(Clone)]
pub(crate) struct Launch {
    pub name: String,
    pub settings: ConnectorSettings,
    /// Changes with what is launched, and not with permissions.
    pub key: String,
}

impl Launch {
    pub fn new(name: &str, settings: ConnectorSettings) -> Self {
        let ConnectorSettings { command, args, env, url, headers, secrets, signed_in, .. } = &settings;
        let key = digest(&json!([command, args, env, url, headers, secrets, signed_in]).to_string());
        Self { name: name.to_owned(), settings, key }
    }

    pub fn named(models: &Models, name: &str) -> Result<Self, ConnectorError> {
        match models.settings().connectors.get(name) {
            Some(settings) => Ok(Self::new(name, settings.clone())),
            None => Err(ConnectorError::Unknown { connector: name.to_owned() }),
        }
    }

    /// With the program or the origin in it, a changed one finds no secret.
    pub fn account(&self, secret: &str) -> String {
        let origin = self.address().map(|address| address.origin().ascii_serialization());
        let receiver = origin.or(self.settings.command.clone()).unwrap_or_default();
        format!("{secret} of the connector {} at {receiver}", self.name)
    }

    pub fn address(&self) -> Option<Url> {
        self.settings.url.as_ref()?.parse().ok()
    }

    pub async fn secrets(&self, models: &Models) -> Result<Secrets, ConnectorError> {
        let mut secrets = BTreeMap::new();
        for name in &self.settings.secrets {
            let value = models.secret(&self.account(name)).await?;
            let value = value.ok_or_else(|| ConnectorError::SecretMissing { name: name.clone() })?;
            secrets.insert(name.clone(), value);
        }
        Ok(Secrets(secrets))
    }
}

/// By name.
#[derive(Clone)]
pub(crate) struct Secrets(pub BTreeMap<String, String>);

impl Secrets {
    pub fn fill(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, value) in &self.0 {
            text = text.replace(&reference(name), value);
        }
        text
    }

    /// Programs and servers quote keys in their complaints, a header's without its `Bearer`.
    pub fn hide(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for value in self.0.values() {
            for secret in [value.as_str()].into_iter().chain(value.split_whitespace()) {
                if secret.len() >= SHORTEST_SECRET {
                    text = text.replace(secret, "•••");
                }
            }
        }
        text
    }
}

/// How `args` and `url` stand for a secret.
pub(crate) fn reference(name: &str) -> String {
    format!("${{{name}}}")
}

pub(crate) fn digest(text: &str) -> String {
    Sha256::digest(text)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
