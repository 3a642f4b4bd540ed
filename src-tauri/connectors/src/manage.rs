//! Adding, mending and removing a connector.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use throughline_models::{ConnectorSettings, KeyPlace};
use ts_rs::TS;

use crate::credentials::Credentials;
use crate::launch::{CLIENT_SECRET, Launch, reference};
use crate::{ConnectorDraft, ConnectorError, Connectors, PasteProblem};

/// A draft that the person has agreed to.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct NewConnector {
    pub draft: ConnectorDraft,
    /// By the text of each blank.
    pub filled: BTreeMap<String, String>,
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub key_place: KeyPlace,
}

impl NewConnector {
    /// The settings, and by name the secrets that stay out of them.
    fn split(self) -> Result<(ConnectorSettings, BTreeMap<String, String>), PasteProblem> {
        let ConnectorDraft { mut command, mut args, mut url, mut values, mut blanks, .. } = self.draft;
        let mut secrets = BTreeMap::new();
        // One may hold another, as `/path/to/notes/old` does `/path/to/notes`.
        blanks.sort_by_key(|blank| std::cmp::Reverse(blank.text.len()));
        for blank in blanks {
            let filling = self.filled.get(&blank.text).map_or("", |filling| filling.trim());
            if filling.is_empty() && !blank.is_optional {
                return Err(PasteProblem::Unfilled { blank: blank.text });
            }
            for text in values.values_mut().chain(&mut command) {
                *text = text.replace(&blank.text, filling);
            }
            let mut written = filling.to_owned();
            if blank.is_secret && args.iter().chain(&url).any(|text| text.contains(&blank.text)) {
                let name = format!("SECRET_{}", secrets.len() + 1);
                written = reference(&name);
                secrets.insert(name, filling.to_owned());
            }
            for text in args.iter_mut().chain(&mut url) {
                *text = text.replace(&blank.text, &written);
            }
        }
        let given = |text: Option<String>| Some(text?.trim().to_owned()).filter(|text| !text.is_empty());
        secrets.extend(values.into_iter().filter(|(_, value)| !value.is_empty()));
        secrets.extend(given(self.client_secret).map(|secret| (CLIENT_SECRET.to_owned(), secret)));
        let (names, client_id) = (secrets.keys().cloned().collect(), given(self.client_id));
        Ok((
            ConnectorSettings { command, args, url, secrets: names, client_id, ..Default::default() },
            secrets,
        ))
    }
}

impl Connectors {
    /// Saves it, and starts nothing. Gives its name.
    pub async fn add(&self, new: NewConnector) -> Result<String, ConnectorError> {
        let (name, place) = (new.draft.name.trim().to_owned(), new.key_place);
        if name.is_empty() {
            return Err(PasteProblem::NoName.into());
        }
        if self.launch(&name).is_ok() {
            return Err(PasteProblem::NameTaken { name }.into());
        }
        let (settings, secrets) = new.split()?;
        let (launch, models) = (Launch::new(&name, settings), &self.common.models);
        let saving = async {
            for (secret, value) in &secrets {
                models.keep_secret(&launch.account(secret), value, place).await?;
            }
            models.edit_connector(&name, |settings| *settings = launch.settings.clone())
        };
        if let Err(error) = saving.await {
            self.forget_secrets(&launch).await;
            return Err(error.into());
        }
        Ok(name)
    }

    /// Replaces one of its secrets, and stops it so that the next start has the new one.
    pub async fn set_secret(
        &self,
        connector: &str,
        name: &str,
        value: &str,
        place: KeyPlace,
    ) -> Result<(), ConnectorError> {
        let launch = self.launch(connector)?;
        if value.trim().is_empty() {
            return Err(PasteProblem::Unfilled { blank: name.to_owned() }.into());
        }
        self.common.models.keep_secret(&launch.account(name), value.trim(), place).await?;
        self.stop(connector).await;
        Ok(())
    }

    /// Also gives up a start or a sign-in. It starts again when next needed.
    pub async fn stop(&self, connector: &str) {
        self.slot(connector).stop().await;
    }

    /// With its secrets, its sign-in and what is known of its tools.
    pub async fn remove(&self, connector: &str) -> Result<(), ConnectorError> {
        let launch = self.launch(connector)?;
        self.common
            .models
            .change_setting(&["connectors".into(), connector.into()], serde_json::Value::Null)?;
        self.stop(connector).await;
        self.common.cache.forget(connector);
        self.forget_secrets(&launch).await;
        Ok(())
    }

    async fn forget_secrets(&self, launch: &Launch) {
        for secret in &launch.settings.secrets {
            self.common.models.forget_secret(&launch.account(secret)).await;
        }
        if launch.settings.signed_in {
            Credentials::of(launch, &self.common.models).forget().await;
        }
    }
}
