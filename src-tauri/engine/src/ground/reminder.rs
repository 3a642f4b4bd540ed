use std::sync::Arc;

use tokio::sync::Notify;

/// Tells a task that sleeps that there is something to do. Several reminders count as one.
#[derive(Clone, Default)]
pub struct Reminder(Arc<Notify>);

impl Reminder {
    pub fn remind(&self) {
        self.0.notify_one();
    }

    pub async fn wait(&self) {
        self.0.notified().await;
    }
}
