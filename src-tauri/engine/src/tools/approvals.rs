//! Asking the person whether a call may run.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Map, Value};
use throughline_connectors::Connectors;
use throughline_context::{Action, StepEnd};
use throughline_models::Permission;
use tokio::sync::oneshot;

use crate::api::{Activity, Approval, Decision, Doubt, Result};
use crate::ground::locked::locked;
use crate::ground::work::Running;

#[derive(Clone)]
pub struct Approvals {
    pub connectors: Connectors,
    pub waiting: Arc<Mutex<HashMap<u32, Waiting>>>,
    /// The command line has nobody to ask.
    pub in_app: bool,
}

pub struct Waiting {
    action: Action,
    allowed: oneshot::Sender<bool>,
}

impl Approvals {
    /// Gives how the call ends, unless it may run. It waits for as long as the person takes.
    pub async fn ask(
        &self,
        running: &Running,
        action: &Action,
        arguments: &Map<String, Value>,
        doubt: Doubt,
    ) -> Option<StepEnd> {
        static ASKED: AtomicU32 = AtomicU32::new(0);
        if !self.in_app {
            return Some(StepEnd::NotAllowed);
        }
        let (id, (allowed, answer)) = (ASKED.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        locked(&self.waiting).insert(id, Waiting { action: action.clone(), allowed });
        let arguments = Value::Object(arguments.clone()).to_string();
        let approval = Approval { id, action: action.clone(), arguments, doubt };
        running.show(Activity::Asking { approval });
        let answer = running.cancel_token().run_until_cancelled(answer).await;
        locked(&self.waiting).remove(&id);
        running.show(Activity::Replying);
        match answer {
            Some(Ok(true)) if !running.is_cancelled() => None,
            Some(Ok(false)) => Some(StepEnd::Refused),
            _ => Some(StepEnd::NotRun),
        }
    }

    pub async fn decide(&self, id: u32, decision: Decision) -> Result<()> {
        let action = locked(&self.waiting).get(&id).map(|waiting| waiting.action.clone());
        if let (Decision::AlwaysAllow, Some(Action::UseConnector { connector, tool, .. })) =
            (decision, action)
        {
            self.connectors.set_permission(&connector, &tool, Permission::Allow).await?;
        }
        if let Some(waiting) = locked(&self.waiting).remove(&id) {
            waiting.allowed.send(decision != Decision::Refuse).ok();
        }
        Ok(())
    }
}
