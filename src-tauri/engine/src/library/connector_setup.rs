//! Requests that add, mend and remove connectors, which the `connectors` crate serves.

use throughline_connectors::{
    ConnectorDraft, ConnectorError, ConnectorView, Connectors, NewConnector, read_pasted,
};
use throughline_models::{KeyPlace, Permission};

use crate::api::{Cause, Event, Failure, Result};
use crate::ground::events::Events;
use crate::ground::work::WorkList;

pub struct ConnectorSetup {
    pub connectors: Connectors,
    pub work: WorkList,
    pub events: Events,
}

impl ConnectorSetup {
    pub async fn list_connectors(&self) -> Result<Vec<ConnectorView>> {
        Ok(self.connectors.views())
    }

    pub async fn read_connectors(&self, text: String) -> Result<Vec<ConnectorDraft>> {
        read_pasted(&text).map_err(|problem| failure(problem.into()))
    }

    pub async fn add_connector(&self, connector: NewConnector) -> Result<String> {
        self.connectors.add(connector).await.map_err(failure)
    }

    pub async fn start_connector(&self, connector: String) -> Result<()> {
        match self.work.closing().run_until_cancelled(self.connectors.tools(&connector)).await {
            Some(Err(error @ ConnectorError::Unknown { .. })) => Err(failure(error)),
            _ => Ok(()),
        }
    }

    pub async fn stop_connector(&self, connector: String) -> Result<()> {
        self.connectors.stop(&connector).await;
        Ok(())
    }

    pub async fn set_connector_secret(
        &self,
        connector: String,
        name: String,
        value: String,
        key_place: KeyPlace,
    ) -> Result<()> {
        self.connectors.set_secret(&connector, &name, &value, key_place).await.map_err(failure)
    }

    pub async fn set_tool_permission(
        &self,
        connector: String,
        tool: String,
        permission: Permission,
    ) -> Result<()> {
        Ok(self.connectors.set_permission(&connector, &tool, permission).await?)
    }

    pub async fn sign_in_to_connector(&self, connector: String, farewell: String) -> Result<KeyPlace> {
        let signing_in = async {
            let sign_in = self.connectors.sign_in(&connector, farewell).await?;
            self.events.publish(Event::SignInPage { address: sign_in.address.clone() });
            sign_in.finished().await
        };
        self.work.closing().run_until_cancelled(signing_in).await.ok_or(Cause::Cancelled)?.map_err(failure)
    }

    pub async fn sign_out_of_connector(&self, connector: String) -> Result<()> {
        self.connectors.sign_out(&connector).await.map_err(failure)
    }

    pub async fn remove_connector(&self, connector: String) -> Result<()> {
        self.connectors.remove(&connector).await.map_err(failure)
    }
}

fn failure(error: ConnectorError) -> Failure {
    match error {
        ConnectorError::Models { error } => error.into(),
        ConnectorError::Stopped => Cause::Cancelled.into(),
        error => Cause::Connector { error }.into(),
    }
}
