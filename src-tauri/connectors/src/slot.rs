//! One connector in this process: its session, if it has one, and how it is doing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use throughline_models::Models;
use tokio_util::sync::CancellationToken;

use crate::cache::Cache;
use crate::faults::Challenge;
use crate::launch::Launch;
use crate::session::Session;
use crate::{ConnectorError, ConnectorState};

/// Between two listings that a connector asks for, so that it cannot keep us busy.
const RELISTING_PAUSE: Duration = Duration::from_millis(250);

/// What all connectors use.
pub(crate) struct Common {
    pub models: Models,
    pub cache: Cache,
    pub on_change: Box<dyn Fn() + Send + Sync>,
}

#[derive(Clone, Default)]
pub(crate) struct Status {
    /// That of the launch which this is about.
    pub key: String,
    pub state: ConnectorState,
    pub last_error: Option<ConnectorError>,
    /// The address at which the person is signing in.
    pub signing_in: Option<String>,
    /// No keychain took the sign-in.
    pub signed_in_until_close: bool,
    pub last_heard: Option<Instant>,
    /// Ends a start or a sign-in that is under way.
    pub interrupt: CancellationToken,
}

pub(crate) struct Slot {
    common: Arc<Common>,
    /// Locked while one is opened or closed, so that there are never two.
    session: tokio::sync::Mutex<Option<Arc<Session>>>,
    status: Mutex<Status>,
    pub challenge: Challenge,
}

impl Slot {
    pub fn new(common: Arc<Common>) -> Self {
        Self {
            common,
            session: Default::default(),
            status: Mutex::default(),
            challenge: Challenge::default(),
        }
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update(&self, change: impl FnOnce(&mut Status)) {
        change(&mut self.status());
        (self.common.on_change)();
    }

    pub fn note_error(&self, error: Option<ConnectorError>) {
        if self.status().last_error != error {
            self.update(|status| status.last_error = error);
        }
    }

    /// The open session, whose tools are in the cache. Starts one if need be.
    pub async fn session(self: &Arc<Self>, launch: &Launch) -> Result<Arc<Session>, ConnectorError> {
        let interrupt = self.status().interrupt.clone();
        let mut current = self.session.lock().await;
        if let Some(session) = &*current {
            if session.is_open() && session.launch.key == launch.key {
                return Ok(Arc::clone(session));
            }
            session.close().await;
        }
        *current = None;
        self.update(|status| {
            (status.state, status.last_error) = (ConnectorState::Starting, None);
            status.key = launch.key.clone();
        });
        let _starting = Starting(self);
        let started =
            interrupt.run_until_cancelled(self.start(launch)).await.ok_or(ConnectorError::Stopped)?;
        let session = started.inspect_err(|error| self.status().last_error = Some(error.clone()))?;
        self.status().state = ConnectorState::Running;
        tokio::spawn(follow(Arc::downgrade(self), Arc::downgrade(&session)));
        Ok(Arc::clone(current.insert(session)))
    }

    async fn start(&self, launch: &Launch) -> Result<Arc<Session>, ConnectorError> {
        let session =
            Box::pin(Session::open(launch.clone(), &self.common.models, self.challenge.clone())).await?;
        if let Err(error) = self.relist(&session).await {
            session.close().await;
            return Err(error);
        }
        Ok(Arc::new(session))
    }

    pub async fn relist(&self, session: &Session) -> Result<(), ConnectorError> {
        let listing = session.list().await?;
        self.status().last_heard = Some(Instant::now());
        if self.common.cache.put(&session.launch, listing) {
            (self.common.on_change)();
        }
        Ok(())
    }

    pub fn interrupt(&self) {
        let mut status = self.status();
        std::mem::take(&mut status.interrupt).cancel();
        status.signing_in = None;
    }

    pub async fn stop(&self) {
        self.interrupt();
        let mut current = self.session.lock().await;
        if let Some(session) = current.take() {
            session.close().await;
        }
        self.update(|status| (status.state, status.last_error) = (ConnectorState::Stopped, None));
    }
}

/// Tells how a start went, even one that was dropped halfway.
struct Starting<'a>(&'a Slot);

impl Drop for Starting<'_> {
    fn drop(&mut self) {
        self.0.update(|status| {
            if status.state == ConnectorState::Starting {
                status.state = ConnectorState::Stopped;
            }
        });
    }
}

/// Keeps the tools and the state in step with a session, without keeping it alive.
async fn follow(slot: Weak<Slot>, session: Weak<Session>) -> Option<()> {
    let (tools_changed, mut ended) =
        session.upgrade().map(|session| (Arc::clone(&session.tools_changed), session.ended.clone()))?;
    let reason = loop {
        tokio::select! {
            reason = &mut ended => break reason,
            () = tools_changed.notified() => {}
        }
        {
            let (slot, session) = (slot.upgrade()?, session.upgrade()?);
            if let Err(error) = slot.relist(&session).await
                && session.is_open()
            {
                slot.note_error(Some(error));
            }
        }
        tokio::time::sleep(RELISTING_PAUSE).await;
    };
    let slot = slot.upgrade()?;
    let mut current = slot.session.lock().await;
    current.take_if(|current| Arc::as_ptr(current) == session.as_ptr())?;
    slot.update(|status| {
        status.state = ConnectorState::Stopped;
        if reason != ConnectorError::Stopped {
            status.last_error = Some(reason);
        }
    });
    Some(())
}
