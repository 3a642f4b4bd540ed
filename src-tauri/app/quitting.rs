//! The page saves what was being typed before the window closes, which ends the app.

use std::time::Duration;

use tauri::{Manager, Window, WindowEvent};

use crate::events::{ShellEvent, ShellEvents};

/// A page that is stuck must not keep the app open.
const PATIENCE: Duration = Duration::from_secs(5);

/// The page answers with `quit`.
pub fn let_the_page_save(window: &Window, event: &WindowEvent) {
    let WindowEvent::CloseRequested { api, .. } = event else { return };
    if !window.state::<ShellEvents>().send(ShellEvent::Quitting) {
        return;
    }
    api.prevent_close();
    let window = window.clone();
    tauri::async_runtime::spawn(async move {
        tokio::time::sleep(PATIENCE).await;
        quit(window)
    });
}

#[tauri::command]
pub fn quit(window: Window) -> tauri::Result<()> {
    window.destroy()
}
