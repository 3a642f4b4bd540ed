//! Finds who signs people in to a connector.

use std::time::Duration;

use rmcp::transport::auth::{AuthError, AuthorizationManager, AuthorizationMetadata};
use url::Url;

use crate::remote;

const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) async fn discover(
    server: &Url,
    challenge: Option<&str>,
) -> Result<(AuthorizationManager, AuthorizationMetadata), AuthError> {
    let mut manager = AuthorizationManager::new(server.clone()).await?;
    let metadata = match manager.resolve_metadata_from_challenge(challenge).await {
        Ok(found) if found.source.is_discovered() || challenge.is_some() => found.metadata,
        Ok(_) => return Err(AuthError::NoAuthorizationSupport),
        Err(error) => match &error {
            AuthError::AuthorizationServerMismatch { expected_issuer, .. }
                if is_at(expected_issuer, server) =>
            {
                own_metadata(server).await.ok_or(error)?
            }
            _ => return Err(error),
        },
    };
    manager.set_metadata(metadata.clone());
    Ok((manager, metadata))
}

/// In the protocol of 2025-03-26, a server describes its issuer at its root, whatever the issuer's path. That is
/// believed of an issuer on the same origin, which the server could speak for anyway.
async fn own_metadata(server: &Url) -> Option<AuthorizationMetadata> {
    let place = server.join("/.well-known/oauth-authorization-server").ok()?;
    let response = remote::client(server).ok()?.get(place).timeout(PATIENCE).send().await.ok()?;
    let metadata: AuthorizationMetadata = response.json().await.ok()?;
    let endpoints = [metadata.issuer.as_ref()?, &metadata.authorization_endpoint, &metadata.token_endpoint];
    let is_own =
        endpoints.into_iter().chain(&metadata.registration_endpoint).all(|address| is_at(address, server));
    is_own.then_some(metadata)
}

fn is_at(address: &str, server: &Url) -> bool {
    Url::parse(address).is_ok_and(|address| address.origin() == server.origin())
}
