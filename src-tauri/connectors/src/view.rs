//! What the person is shown of each connector.

use serde::Serialize;
use throughline_models::{KeyPlace, Permission};
use ts_rs::TS;

use crate::launch::Launch;
use crate::slot::Status;
use crate::{ConnectorError, Connectors, Tool, UnfitTool};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ConnectorView {
    pub name: String,
    pub state: ConnectorState,
    pub last_error: Option<ConnectorError>,
    /// The address at which the person is signing in just now.
    pub signing_in: Option<String>,
    /// Where its sign-in is kept, if it has one.
    pub signed_in: Option<KeyPlace>,
    /// Unset until they have been listed.
    pub tools: Option<Vec<ConnectorTool>>,
    pub unfit_tools: Vec<UnfitTool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConnectorState {
    #[default]
    Stopped,
    Starting,
    Running,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ConnectorTool {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub permission: Permission,
}

impl Connectors {
    /// Contacts nobody.
    pub fn views(&self) -> Vec<ConnectorView> {
        let settings = self.common.models.settings();
        settings.connectors.iter().map(|(name, own)| self.view(Launch::new(name, own.clone()))).collect()
    }

    fn view(&self, launch: Launch) -> ConnectorView {
        let mut status = self.slot(&launch.name).status().clone();
        let place = if status.signed_in_until_close { KeyPlace::UntilClose } else { KeyPlace::Keychain };
        if status.key != launch.key {
            status = Status::default();
        }
        let listing = self.common.cache.get(&launch);
        let shown = |tool: &Tool| ConnectorTool {
            name: tool.name.clone(),
            title: tool.title.clone(),
            description: tool.spec.description.clone(),
            permission: launch.settings.permission(&tool.name),
        };
        let is_signed_in =
            launch.settings.signed_in && status.last_error != Some(ConnectorError::SignInNeeded);
        ConnectorView {
            state: status.state,
            last_error: status.last_error,
            signing_in: status.signing_in,
            signed_in: is_signed_in.then_some(place),
            tools: listing.as_ref().map(|listing| listing.tools.iter().map(shown).collect()),
            unfit_tools: listing.map(|listing| listing.unfit).unwrap_or_default(),
            name: launch.name,
        }
    }
}
