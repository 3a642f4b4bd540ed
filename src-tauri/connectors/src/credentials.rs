//! A connector's sign-in, in the keychain. It records its issuer, and is never shown to another.

use rmcp::transport::auth::{
    AuthError, AuthorizationManager, CredentialRefreshGuard, CredentialStore, OAuthClientConfig,
    StoredCredentials,
};
use serde::{Deserialize, Serialize};
use throughline_models::{KeyPlace, Models};

use crate::faults::Faults;
use crate::launch::Launch;
use crate::{ConnectorError, issuer};

const SIGN_IN: &str = "sign-in";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub tokens: StoredCredentials,
    pub client_secret: Option<String>,
    /// The one that led to the issuer.
    pub challenge: Option<String>,
    pub place: KeyPlace,
}

pub(crate) struct Credentials {
    models: Models,
    account: String,
}

impl Credentials {
    pub fn of(launch: &Launch, models: &Models) -> Self {
        Self { models: models.clone(), account: launch.account(SIGN_IN) }
    }

    /// What adds the sign-in to requests and renews it, if the connector has one.
    pub async fn restore(
        launch: &Launch,
        models: &Models,
        faults: &Faults,
    ) -> Result<Option<AuthorizationManager>, ConnectorError> {
        let (true, Some(address)) = (launch.settings.signed_in, launch.address()) else { return Ok(None) };
        let credentials = Self::of(launch, models);
        let Some(kept) = credentials.read().await? else { return Ok(None) };
        let restoring = async {
            let (mut manager, _) = issuer::discover(&address, kept.challenge.as_deref()).await?;
            manager.set_credential_store(credentials);
            if !manager.initialize_from_store().await? {
                return Ok(None);
            }
            let mut client = OAuthClientConfig::new(kept.tokens.client_id, address);
            client.client_secret = kept.client_secret;
            manager.configure_client(client)?;
            Ok(Some(manager))
        };
        restoring.await.map_err(|error| faults.of_sign_in(&error))
    }

    pub async fn read(&self) -> Result<Option<Kept>, ConnectorError> {
        Ok(self.models.secret(&self.account).await?.and_then(|text| serde_json::from_str(&text).ok()))
    }

    pub async fn write(&self, kept: &Kept) -> Result<(), ConnectorError> {
        Ok(self.models.keep_secret(&self.account, &serde_json::json!(kept).to_string(), kept.place).await?)
    }

    pub async fn forget(&self) {
        self.models.forget_secret(&self.account).await;
    }
}

fn store_error(error: ConnectorError) -> AuthError {
    AuthError::CredentialStoreError(error.to_string())
}

#[async_trait::async_trait]
impl CredentialStore for Credentials {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        Ok(self.read().await.map_err(store_error)?.map(|kept| kept.tokens))
    }

    async fn save(&self, tokens: StoredCredentials) -> Result<(), AuthError> {
        let kept = self.read().await.map_err(store_error)?.ok_or(AuthError::AuthorizationRequired)?;
        self.write(&Kept { tokens, ..kept }).await.map_err(store_error)
    }

    /// The library asks for this when the server names another issuer, as it also seems to during an outage. The
    /// sign-in is then not used, and the next one replaces it.
    async fn clear(&self) -> Result<(), AuthError> {
        Ok(())
    }

    /// The app and the command line share the sign-in, and the other may have renewed it.
    async fn acquire_refresh_guard(&self) -> Result<Option<CredentialRefreshGuard>, AuthError> {
        self.models.doubt_secret(&self.account);
        Ok(None)
    }
}
