//! The one list of work that is running in this process: for its progress, for cancelling, and for giving way.

use std::sync::{Arc, Mutex};

use throughline_context::SessionId;
use throughline_models::Model;
use tokio_util::sync::CancellationToken;

use super::events::Events;
use super::locked::locked;
use crate::api::{Activity, Event, LibraryWork, PartialReply};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Work {
    /// Whatever holds the chat's claim.
    Chat(SessionId),
    /// Waiting to send a chat's queued messages.
    Queue(SessionId),
    Preparing {
        session: SessionId,
        on_this_computer: bool,
    },
    Title(SessionId),
    Import,
    Download(String),
    Connect,
    /// Emptying the trash, restoring or repairing.
    Library,
    Upkeep,
    /// Giving passages their vectors.
    Embedding,
}

impl Work {
    pub fn session(&self) -> Option<&SessionId> {
        match self {
            Self::Chat(session)
            | Self::Queue(session)
            | Self::Preparing { session, .. }
            | Self::Title(session) => Some(session),
            Self::Import
            | Self::Download(_)
            | Self::Connect
            | Self::Library
            | Self::Upkeep
            | Self::Embedding => None,
        }
    }

    /// Nobody asked for it, so it gives way to a restore or a repair.
    pub fn is_background(&self) -> bool {
        matches!(self, Self::Preparing { .. } | Self::Title(_) | Self::Upkeep | Self::Embedding)
    }

    /// It needs the processor, or the database to itself.
    fn goes_before_embedding(&self) -> bool {
        match self {
            Self::Chat(_) | Self::Import | Self::Library | Self::Upkeep => true,
            Self::Preparing { on_this_computer, .. } => *on_this_computer,
            Self::Queue(_) | Self::Title(_) | Self::Download(_) | Self::Connect | Self::Embedding => false,
        }
    }

    pub fn is_preparing(&self, chat: &SessionId) -> bool {
        matches!(self, Self::Preparing { session, .. } if session == chat)
    }
}

#[derive(Clone)]
pub struct WorkList {
    items: Arc<Mutex<Vec<Item>>>,
    events: Events,
    closing: CancellationToken,
}

struct Item {
    work: Work,
    signals: Arc<Signals>,
    activity: Option<Activity>,
    reply: Option<PartialReply>,
    library_work: Option<LibraryWork>,
}

pub struct Signals {
    pub cancel: CancellationToken,
    pub ended: CancellationToken,
}

/// A place on the list, until it is dropped.
pub struct Running {
    list: WorkList,
    signals: Arc<Signals>,
}

impl WorkList {
    pub fn new(events: Events) -> Self {
        Self { items: Arc::default(), events, closing: CancellationToken::new() }
    }

    /// Cancelled once the engine closes, and all work with it.
    pub fn closing(&self) -> &CancellationToken {
        &self.closing
    }

    pub fn begin(&self, work: Work) -> Running {
        self.add(&mut locked(&self.items), work)
    }

    /// None if the same work is running already, and has not been cancelled.
    pub fn begin_once(&self, work: Work) -> Option<Running> {
        let mut items = locked(&self.items);
        if items.iter().any(|item| item.work == work && !item.signals.cancel.is_cancelled()) {
            return None;
        }
        Some(self.add(&mut items, work))
    }

    /// Waits for all work that goes first, and is cancelled when more of that begins. None once the engine closes.
    pub async fn begin_embedding(&self) -> Option<Running> {
        while !self.closing.is_cancelled() {
            let ahead = {
                let mut items = locked(&self.items);
                match items.iter().find(|item| item.work.goes_before_embedding()) {
                    Some(item) => item.signals.ended.clone(),
                    None => return Some(self.add(&mut items, Work::Embedding)),
                }
            };
            self.closing.run_until_cancelled(ahead.cancelled()).await;
        }
        None
    }

    fn add(&self, items: &mut Vec<Item>, work: Work) -> Running {
        if work.goes_before_embedding() {
            for item in items.iter().filter(|item| item.work == Work::Embedding) {
                item.signals.cancel.cancel();
            }
        }
        let signals =
            Arc::new(Signals { cancel: self.closing.child_token(), ended: CancellationToken::new() });
        items.push(Item {
            work,
            signals: Arc::clone(&signals),
            activity: None,
            reply: None,
            library_work: None,
        });
        Running { list: self.clone(), signals }
    }

    pub fn find(&self, matches: impl Fn(&Work) -> bool) -> Vec<Arc<Signals>> {
        let items = locked(&self.items);
        items.iter().filter(|item| matches(&item.work)).map(|item| Arc::clone(&item.signals)).collect()
    }

    pub fn cancel(&self, matches: impl Fn(&Work) -> bool) {
        for item in locked(&self.items).iter().filter(|item| matches(&item.work)) {
            item.signals.cancel.cancel();
        }
    }

    /// A server on this computer does one thing at a time, and the person's own request goes first.
    pub fn give_way_to(&self, model: &Model, except: Option<&SessionId>) {
        if model.view.provider.on_this_computer {
            self.cancel(|work| {
                matches!(work, Work::Preparing { session, on_this_computer: true } if Some(session) != except)
            });
        }
    }

    fn of_chat<T>(&self, chat: &SessionId, read: impl FnOnce(&Item) -> Option<T>) -> Option<T> {
        read(
            locked(&self.items)
                .iter()
                .find(|item| matches!(&item.work, Work::Chat(session) if session == chat))?,
        )
    }

    pub fn activity(&self, chat: &SessionId) -> Option<Activity> {
        self.of_chat(chat, |item| item.activity.clone())
    }

    pub fn reply(&self, chat: &SessionId) -> Option<PartialReply> {
        self.of_chat(chat, |item| item.reply.clone())
    }

    pub fn holds(&self, chat: &SessionId) -> bool {
        self.of_chat(chat, |_| Some(())).is_some()
    }

    /// Whether the person can see work that nobody has stopped, in this chat or anywhere. It is not waited for.
    pub fn is_busy(&self, chat: Option<&SessionId>) -> bool {
        locked(&self.items).iter().any(|item| {
            let is_seen = item.activity.is_some() || item.work == Work::Import;
            is_seen && !item.signals.cancel.is_cancelled() && (chat.is_none() || item.work.session() == chat)
        })
    }
}

impl Running {
    pub fn cancel_token(&self) -> &CancellationToken {
        &self.signals.cancel
    }

    pub fn is_cancelled(&self) -> bool {
        self.signals.cancel.is_cancelled()
    }

    /// The event is published under the list's lock, so that listeners hear changes in their order.
    fn update(&self, change: impl FnOnce(&mut Item) -> Option<Event>) {
        let mut items = locked(&self.list.items);
        if let Some(event) =
            items.iter_mut().find(|item| Arc::ptr_eq(&item.signals, &self.signals)).and_then(change)
        {
            self.list.events.publish(event);
        }
    }

    pub fn show(&self, activity: Activity) {
        self.update(|item| {
            let Work::Chat(session) = &item.work else { return None };
            if item.activity.as_ref() == Some(&activity) {
                return None;
            }
            item.activity = Some(activity.clone());
            Some(Event::ActivityChanged { session: session.clone(), activity: Some(activity) })
        });
    }

    pub fn show_library_work(&self, work: LibraryWork) {
        self.update(|item| {
            let is_news = item.library_work.replace(work) != Some(work);
            is_news.then_some(Event::LibraryWorkChanged { work: Some(work) })
        });
    }

    /// Progress that each event tells in full.
    pub fn report(&self, progress: Event) {
        self.list.events.publish(progress);
    }

    pub fn stream(&self, position: u32, text: &str, reasoning: &str) {
        self.update(|item| {
            let reply =
                item.reply.get_or_insert_with(|| PartialReply { position, ..PartialReply::default() });
            reply.text.push_str(text);
            reply.reasoning.push_str(reasoning);
            reply.sequence += 1;
            let (session, sequence) = (item.work.session()?.clone(), reply.sequence);
            Some(Event::ReplyDelta {
                session,
                position,
                sequence,
                text: text.to_owned(),
                reasoning: reasoning.to_owned(),
            })
        });
    }

    /// The text so far has turned out to be reasoning. A number is skipped, so that listeners ask for the whole again.
    pub fn restream_as_reasoning(&self, position: u32) {
        self.update(|item| {
            let reply = item.reply.as_mut()?;
            reply.reasoning += &std::mem::take(&mut reply.text);
            reply.sequence += 1;
            None
        });
        self.stream(position, "", "");
    }

    pub fn end_stream(&self) {
        self.update(|item| {
            item.reply = None;
            None
        });
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut items = locked(&self.list.items);
        if let Some(index) = items.iter().position(|item| Arc::ptr_eq(&item.signals, &self.signals)) {
            let item = items.remove(index);
            if let (Work::Chat(session), Some(_)) = (item.work, item.activity) {
                self.list.events.publish(Event::ActivityChanged { session, activity: None });
            }
            if item.library_work.is_some() {
                let work = items.iter().find_map(|other| other.library_work);
                self.list.events.publish(Event::LibraryWorkChanged { work });
            }
        }
        self.signals.ended.cancel();
    }
}
