//! The desktop shell: a window, its menus, one door to the engine and one channel back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod door;
mod events;
mod menu;
mod quitting;
#[cfg(target_os = "linux")]
mod webkit;
mod window;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use clap::Parser;
use tauri::{Manager, RunEvent};
use throughline_engine::EngineOptions;

use crate::door::Door;
use crate::events::ShellEvents;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// The folder that holds chats and settings
    #[arg(long, value_name = "DIR", env = "THROUGHLINE_DATA_DIR")]
    data_dir: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    throughline_local_model::serve_if_child();
    throughline_engine::serve_if_reader();
    #[cfg(target_os = "linux")]
    webkit::configure();

    let mut options = EngineOptions::new(Arguments::parse().data_dir);
    options.in_app = true;
    options.data_dir = std::path::absolute(&options.data_dir)?;
    let data_dir = options.data_dir.clone();
    let logging = throughline_engine::start_logging(&data_dir);

    let mut context = tauri::generate_context!();
    context.config_mut().identifier += &instance_suffix(&data_dir);
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::bring_forward(app)))
        .plugin(window::remembered_size(&data_dir))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_opener::Builder::new().open_js_links_on_click(false).build())
        .manage(Door::new(options))
        .manage(ShellEvents::default())
        .menu(menu::in_english)
        .on_menu_event(menu::chosen)
        .on_window_event(window::forward_drops)
        .on_window_event(quitting::let_the_page_save)
        .invoke_handler(tauri::generate_handler![
            door::request,
            events::subscribe,
            menu::label_menus,
            quitting::quit
        ])
        .setup(move |app| {
            door::open_early(app.handle().clone());
            #[cfg(target_os = "linux")]
            webkit::steady_the_caret();
            Ok(window::open(app.handle(), &data_dir)?)
        })
        .build(context)?;

    let status = app.run_return(|app, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(app.state::<Door>().close());
        }
    });
    drop(logging);
    std::process::exit(status)
}

/// The single-instance plugin goes by the identifier, so this allows one window per data folder.
fn instance_suffix(data_dir: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    data_dir.hash(&mut hasher);
    format!(".d{:x}", hasher.finish())
}
