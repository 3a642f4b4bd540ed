//! Signing in to a connector in the person's browser. Only the person begins that, never a turn.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::time::Duration;

use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use rmcp::transport::auth::{
    AuthError, AuthorizationManager, CredentialStore, InMemoryCredentialStore, OAuthClientConfig,
};
use throughline_models::KeyPlace;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::credentials::{Credentials, Kept};
use crate::faults::Faults;
use crate::launch::{CLIENT_SECRET, Launch};
use crate::remote::is_on_this_computer;
use crate::{ConnectorError, Connectors, issuer};

const MINUTES: u32 = 10;
const CALLBACK: &str = "/callback";

/// A sign-in that waits for the browser. It goes on when this is dropped.
pub struct SignIn {
    /// To be opened in the browser.
    pub address: String,
    finishing: JoinHandle<Result<KeyPlace, ConnectorError>>,
}

impl SignIn {
    /// Says where the sign-in is kept.
    pub async fn finished(self) -> Result<KeyPlace, ConnectorError> {
        self.finishing.await.unwrap_or(Err(ConnectorError::Stopped))
    }
}

struct Attempt {
    launch: Launch,
    faults: Faults,
    manager: AuthorizationManager,
    tokens: InMemoryCredentialStore,
    client_secret: Option<String>,
    challenge: Option<String>,
    address: Url,
}

impl Connectors {
    /// `farewell` is what the browser shows when it has come back. Stopping the connector gives the sign-in up.
    pub async fn sign_in(&self, connector: &str, farewell: String) -> Result<SignIn, ConnectorError> {
        let (launch, slot) = (self.launch(connector)?, self.slot(connector));
        if launch.address().is_none() {
            return Err(ConnectorError::NoSignIn);
        }
        slot.interrupt();
        if slot.challenge.get().is_none() {
            // Its refusal says where to sign in.
            slot.session(&launch).await.ok();
        }
        let failed = |error: std::io::Error| ConnectorError::SignInFailed { detail: error.to_string() };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(failed)?;
        let redirect = format!("http://{}{CALLBACK}", listener.local_addr().map_err(failed)?);
        let faults =
            Faults { secrets: launch.secrets(&self.common.models).await?, challenge: slot.challenge.clone() };
        slot.status().key = launch.key.clone();
        let attempt = Box::pin(self.prepare(launch, faults, &redirect)).await;
        let attempt = attempt.inspect_err(|error| slot.note_error(Some(error.clone())))?;

        let address = attempt.address.to_string();
        slot.update(|status| status.signing_in = Some(address.clone()));
        let (connectors, interrupt) = (self.clone(), slot.status().interrupt.clone());
        let finishing = tokio::spawn(async move {
            let answer =
                interrupt.run_until_cancelled(browser_answer(listener, &attempt.address, farewell)).await;
            let outcome = match answer.ok_or(ConnectorError::Stopped)? {
                Ok(answer) => connectors.finish(attempt, answer).await,
                Err(error) => Err(error),
            };
            if let Err(error) = &outcome {
                slot.update(|status| (status.signing_in, status.last_error) = (None, Some(error.clone())));
            }
            outcome
        });
        Ok(SignIn { address, finishing })
    }

    async fn prepare(
        &self,
        launch: Launch,
        faults: Faults,
        redirect: &str,
    ) -> Result<Attempt, ConnectorError> {
        let failed = |error: AuthError| faults.of_sign_in(&error);
        let server = launch.address().ok_or(ConnectorError::NoSignIn)?;
        let (challenge, tokens) = (faults.challenge.get(), InMemoryCredentialStore::new());
        let (mut manager, metadata) =
            issuer::discover(&server, challenge.as_deref()).await.map_err(failed)?;
        manager.set_credential_store(tokens.clone());

        // A server that asks for more should not lose what it was granted before.
        let mut scopes = manager.select_initial_scopes(&[]).await;
        if launch.settings.signed_in
            && let Some(kept) = Credentials::of(&launch, &self.common.models).read().await?
        {
            scopes.retain(|scope| !kept.tokens.granted_scopes.contains(scope));
            scopes.extend(kept.tokens.granted_scopes);
        }
        let scopes: Vec<&str> = scopes.iter().map(String::as_str).collect();
        let client = match &launch.settings.client_id {
            Some(id) => {
                let mut client = OAuthClientConfig::new(id, redirect);
                client.client_secret = faults.secrets.0.get(CLIENT_SECRET).cloned();
                client
            }
            None if metadata.registration_endpoint.is_some() => {
                manager.register_client("Throughline", redirect, &scopes).await.map_err(failed)?
            }
            None => return Err(ConnectorError::ClientIdNeeded),
        };
        let client_secret = client.client_secret.clone();
        manager.configure_client(client).map_err(failed)?;
        let address = manager.get_authorization_url(&scopes).await.map_err(failed)?;
        // The server chose this address, and the system would hand one of another scheme to any program.
        let is_safe =
            |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && is_on_this_computer(url));
        let Some(address) = address.parse().ok().filter(is_safe) else {
            return Err(ConnectorError::SignInFailed { detail: "the page for it does not use HTTPS".into() });
        };
        Ok(Attempt { launch, faults, manager, tokens, client_secret, challenge, address })
    }

    async fn finish(
        &self,
        attempt: Attempt,
        answer: HashMap<String, String>,
    ) -> Result<KeyPlace, ConnectorError> {
        let Attempt { launch, faults, manager, tokens, client_secret, challenge, .. } = attempt;
        let failed = |error: AuthError| faults.of_sign_in(&error);
        let field = |name| answer.get(name).map(String::as_str);
        let (Some(code), Some(state)) = (field("code"), field("state")) else {
            let reason = field("error_description").or(field("error")).unwrap_or("no code came back");
            return Err(ConnectorError::SignInFailed { detail: faults.detail(reason) });
        };
        manager.exchange_code_for_token_with_issuer(code, state, field("iss")).await.map_err(failed)?;
        let tokens = tokens.load().await.map_err(failed)?.ok_or(ConnectorError::SignInNeeded)?;

        let credentials = Credentials::of(&launch, &self.common.models);
        let mut kept = Kept { tokens, client_secret, challenge, place: KeyPlace::Keychain };
        if credentials.write(&kept).await.is_err() {
            kept.place = KeyPlace::UntilClose;
            credentials.write(&kept).await?;
        }
        let slot = self.slot(&launch.name);
        slot.stop().await;
        slot.update(|status| {
            status.key.clear();
            status.signed_in_until_close = kept.place == KeyPlace::UntilClose;
        });
        self.common.models.edit_connector(&launch.name, |settings| settings.signed_in = true)?;
        // Its state says how that went.
        self.tools(&launch.name).await.ok();
        Ok(kept.place)
    }

    pub async fn sign_out(&self, connector: &str) -> Result<(), ConnectorError> {
        let launch = self.launch(connector)?;
        self.slot(connector).stop().await;
        self.common.models.edit_connector(connector, |settings| settings.signed_in = false)?;
        Credentials::of(&launch, &self.common.models).forget().await;
        Ok(())
    }
}

/// The query with which the browser comes back from `address`. Any page could call the port, but lacks the state.
async fn browser_answer(
    listener: TcpListener,
    address: &Url,
    farewell: String,
) -> Result<HashMap<String, String>, ConnectorError> {
    let state = address.query_pairs().find(|(name, _)| name == "state").map(|(_, state)| state.into_owned());
    let (answered, mut answers) = mpsc::channel(1);
    let callback = move |Query(query): Query<HashMap<String, String>>| async move {
        if query.get("state") != state.as_ref() {
            return Err(StatusCode::BAD_REQUEST);
        }
        answered.try_send(query).ok();
        Ok(farewell)
    };
    let over = CancellationToken::new();
    let serving = axum::serve(listener, Router::new().route(CALLBACK, get(callback)));
    tokio::spawn(serving.with_graceful_shutdown(over.clone().cancelled_owned()).into_future());
    let _over = over.drop_guard();
    let answer = tokio::time::timeout(Duration::from_mins(MINUTES.into()), answers.recv()).await;
    answer.ok().flatten().ok_or(ConnectorError::SignInTimedOut { minutes: MINUTES })
}
