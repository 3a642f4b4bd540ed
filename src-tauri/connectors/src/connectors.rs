//! The crate's one door, and what a turn needs of it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::{Map, Value};
use throughline_models::{Models, ModelsError, Permission};

use crate::cache::Cache;
use crate::launch::Launch;
use crate::slot::{Common, Slot};
use crate::{ConnectorError, Output, Tool};

/// After this long, a server may have forgotten the session.
const QUIET: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Connectors {
    pub(crate) common: Arc<Common>,
    slots: Arc<Mutex<HashMap<String, Arc<Slot>>>>,
}

impl Connectors {
    /// Starts nothing and reads nothing. `on_change` is called, on any thread, after a state or a list of tools changes.
    pub fn new(models: Models, data_dir: &Path, on_change: impl Fn() + Send + Sync + 'static) -> Self {
        let common = Common { models, cache: Cache::new(data_dir), on_change: Box::new(on_change) };
        Self { common: Arc::new(common), slots: Arc::default() }
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<String, Arc<Slot>>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn slot(&self, connector: &str) -> Arc<Slot> {
        let new = || Arc::new(Slot::new(Arc::clone(&self.common)));
        Arc::clone(self.slots().entry(connector.to_owned()).or_insert_with(new))
    }

    pub(crate) fn launch(&self, connector: &str) -> Result<Launch, ConnectorError> {
        Launch::named(&self.common.models, connector)
    }

    /// As last listed, denied ones too. Contacts nobody and writes nothing.
    pub fn known_tools(&self, connector: &str) -> Option<Arc<[Tool]>> {
        Some(self.common.cache.get(&self.launch(connector).ok()?)?.tools)
    }

    /// Starts the connector unless it is running. Dropping the future gives that up.
    pub async fn tools(&self, connector: &str) -> Result<Arc<[Tool]>, ConnectorError> {
        let launch = self.launch(connector)?;
        self.slot(connector).session(&launch).await?;
        Ok(self.common.cache.get(&launch).ok_or(ConnectorError::Stopped)?.tools)
    }

    /// Sends the call once, whatever the tool's permission. Dropping the future tells the connector to stop.
    pub async fn call(
        &self,
        connector: &str,
        tool: &str,
        arguments: Map<String, Value>,
    ) -> Result<Output, ConnectorError> {
        let (launch, slot) = (self.launch(connector)?, self.slot(connector));
        let mut session = slot.session(&launch).await?;
        // A call is never repeated, so a harmless request finds out whether the session is still good.
        let was_quiet = slot.status().last_heard.is_none_or(|heard| heard.elapsed() > QUIET);
        if launch.settings.url.is_some() && was_quiet && slot.relist(&session).await.is_err() {
            session.close().await;
            session = slot.session(&launch).await?;
        }
        let seconds = launch.settings.timeout_seconds;
        let answer =
            tokio::time::timeout(Duration::from_secs(seconds.into()), session.call(tool, arguments)).await;
        let outcome = answer.unwrap_or(Err(ConnectorError::TimedOut { seconds }));
        slot.status().last_heard = outcome.is_ok().then(Instant::now);
        slot.note_error(outcome.as_ref().err().cloned());
        outcome
    }

    pub async fn set_permission(
        &self,
        connector: &str,
        tool: &str,
        permission: Permission,
    ) -> Result<(), ModelsError> {
        self.common.models.edit_connector(connector, |settings| {
            settings.allow.retain(|name| name != tool);
            settings.deny.retain(|name| name != tool);
            match permission {
                Permission::Allow => settings.allow.push(tool.to_owned()),
                Permission::Deny => settings.deny.push(tool.to_owned()),
                Permission::Ask => {}
            }
        })
    }

    /// Stops each connector that the settings no longer launch in the way that it was.
    pub async fn follow_settings(&self) {
        let slots = self.slots().clone();
        for (name, slot) in slots {
            let key = slot.status().key.clone();
            if !key.is_empty() && self.launch(&name).ok().is_none_or(|launch| launch.key != key) {
                slot.status().key.clear();
                slot.stop().await;
            }
        }
    }

    /// Stops them all, and waits until their programs have ended.
    pub async fn close(&self) {
        let slots = self.slots().clone();
        join_all(slots.values().map(|slot| slot.stop())).await;
    }
}
