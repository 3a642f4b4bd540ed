//! Hands events to listeners, and keeps the warnings that a later listener must still hear.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use throughline_context::SessionId;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::locked::locked;
use crate::api::{Event, Notice};

#[derive(Clone, Default)]
pub struct Events(Arc<Mutex<Listeners>>);

/// What a kept event is about. A later one about the same replaces it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum About {
    Chat(SessionId),
    Repair,
    Backup,
}

#[derive(Default)]
struct Listeners {
    senders: Vec<UnboundedSender<Event>>,
    kept: HashMap<About, Event>,
}

impl Listeners {
    fn send(&mut self, event: &Event) {
        self.senders.retain(|sender| sender.send(event.clone()).is_ok());
    }
}

impl Events {
    pub fn subscribe(&self) -> UnboundedReceiver<Event> {
        let (sender, receiver) = unbounded_channel();
        let mut listeners = locked(&self.0);
        for event in listeners.kept.values() {
            drop(sender.send(event.clone()));
        }
        listeners.senders.push(sender);
        receiver
    }

    pub fn publish(&self, event: Event) {
        locked(&self.0).send(&event);
    }

    pub fn publish_and_keep(&self, about: About, event: Event) {
        let mut listeners = locked(&self.0);
        listeners.send(&event);
        listeners.kept.insert(about, event);
    }

    pub fn forget(&self, about: &About) {
        locked(&self.0).kept.remove(about);
    }

    pub fn forget_chat(&self, session: &SessionId) {
        self.forget(&About::Chat(session.clone()));
    }

    pub fn forget_every_chat(&self) {
        locked(&self.0).kept.retain(|about, _| !matches!(about, About::Chat(_)));
    }

    pub fn notify(&self, session: &SessionId, notice: Notice) {
        self.publish(Event::Notice { session: Some(session.clone()), notice });
    }

    /// A notice about the library, which may come before anyone listens.
    pub fn notify_and_keep(&self, about: About, notice: Notice) {
        self.publish_and_keep(about, Event::Notice { session: None, notice });
    }
}
