use std::path::Path;

use tauri::plugin::TauriPlugin;
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, DragDropEvent, Manager, Url, WebviewWindowBuilder, Window, WindowEvent, Wry};
use tauri_plugin_window_state::StateFlags;

use crate::events::{ShellEvent, ShellEvents};

pub fn open(app: &AppHandle, data_dir: &Path) -> tauri::Result<()> {
    let mut window = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false);
    // Without a usable data folder the window must still open, to say so.
    let storage = data_dir.join("webview");
    if std::fs::create_dir_all(&storage).is_ok() {
        window = window.data_directory(storage);
    }
    window.build().map(drop)
}

/// Windows serves the embedded assets from a made-up host, the other systems from a scheme.
fn is_own_page(url: &Url) -> bool {
    let origin = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == origin && matches!(url.path(), "" | "/")
}

pub fn remembered_size(data_dir: &Path) -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new()
        .with_state_flags(StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED)
        .with_filename(data_dir.join("window.json").to_string_lossy())
        .build()
}

pub fn bring_forward(app: &AppHandle) {
    for window in app.webview_windows().values() {
        if let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
            tracing::warn!(%error, "the window did not come forward");
        }
    }
}

pub fn close(app: &AppHandle) {
    for window in app.webview_windows().values() {
        if let Err(error) = window.close() {
            tracing::warn!(%error, "the window did not close");
        }
    }
}

pub fn forward_drops(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(drag) = event else { return };
    window.state::<ShellEvents>().send(match drag {
        DragDropEvent::Enter { paths, .. } => ShellEvent::FilesOver { over: !paths.is_empty() },
        DragDropEvent::Leave => ShellEvent::FilesOver { over: false },
        DragDropEvent::Drop { paths, .. } => ShellEvent::FilesDropped { paths: paths.clone() },
        _ => return,
    });
}
