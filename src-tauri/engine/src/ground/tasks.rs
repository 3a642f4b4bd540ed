//! Runs work on threads of its own, and lets closing wait for it.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::RwLock;
use tokio::task::JoinHandle;

const CLOSING_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Tasks {
    runtime: Handle,
    /// Each task holds a read guard.
    running: Arc<RwLock<()>>,
}

impl Tasks {
    pub fn on_this_runtime() -> Self {
        Self { runtime: Handle::current(), running: Arc::default() }
    }

    /// Each task has a thread of its own, so it may wait for the disk or count tokens without holding up another.
    pub fn spawn<T: Send + 'static>(&self, task: impl AsyncFnOnce() -> T + Send + 'static) -> JoinHandle<T> {
        let (runtime, running) = (self.runtime.clone(), Arc::clone(&self.running).try_read_owned());
        self.runtime.spawn_blocking(move || {
            let _running = running;
            runtime.block_on(task())
        })
    }

    pub async fn wait_for_all(&self) {
        drop(tokio::time::timeout(CLOSING_PATIENCE, self.running.write()).await);
    }
}
