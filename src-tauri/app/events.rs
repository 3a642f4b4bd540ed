//! The one way from the engine and the native window to the UI.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use tauri::State;
use tauri::ipc::Channel;
use throughline_engine::api::{Event, Failure};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::door::Door;

/// Each batch costs a script evaluation in the web view, so at most one goes per frame.
const FRAME: Duration = Duration::from_millis(16);

/// Mirrored in `ui/src/api/tauri.ts`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ShellEvent {
    Menu { command: String },
    FilesOver { over: bool },
    FilesDropped { paths: Vec<PathBuf> },
    Quitting,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Engine(Event),
    Shell(ShellEvent),
}

/// Leads to the page that subscribed last. Replacing the sender ends the forwarding to an earlier one.
#[derive(Default)]
pub struct ShellEvents(Mutex<Option<UnboundedSender<ShellEvent>>>);

impl ShellEvents {
    /// Says whether a page listens.
    pub fn send(&self, event: ShellEvent) -> bool {
        let page = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        page.as_ref().is_some_and(|page| page.send(event).is_ok())
    }
}

#[tauri::command]
pub async fn subscribe(
    door: State<'_, Door>,
    shell: State<'_, ShellEvents>,
    channel: Channel<Vec<Message>>,
) -> Result<(), Failure> {
    let from_engine = door.engine().await?.subscribe();
    let (sender, from_shell) = unbounded_channel();
    *shell.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
    tauri::async_runtime::spawn(forward(from_engine, from_shell, channel));
    Ok(())
}

async fn forward(
    mut from_engine: UnboundedReceiver<Event>,
    mut from_shell: UnboundedReceiver<ShellEvent>,
    channel: Channel<Vec<Message>>,
) -> Option<()> {
    loop {
        let mut batch = vec![tokio::select! {
            event = from_engine.recv() => Message::Engine(event?),
            event = from_shell.recv() => Message::Shell(event?),
        }];
        batch.extend(std::iter::from_fn(|| from_engine.try_recv().ok()).map(Message::Engine));
        channel.send(batch).ok()?;
        tokio::time::sleep(FRAME).await;
    }
}
