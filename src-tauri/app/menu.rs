//! The native menus. Their words and shortcuts are the UI's own, and so is what each command does.

use std::collections::HashMap;

use serde::Deserialize;
use tauri::menu::{Menu, MenuEvent, MenuItem, MenuItemKind, PredefinedMenuItem, Submenu};
use tauri::{AppHandle, Manager, Wry};

use crate::events::{ShellEvent, ShellEvents};
use crate::window;

type Layout = &'static [(&'static str, &'static [&'static str])];

const CHAT: &[&str] = &[
    "focus-composer",
    "attach",
    "stop",
    "compact",
    "-",
    "jump-to-start",
    "jump-to-end",
    "jump-to-date",
    "-",
    "next-chat",
    "previous-chat",
];
const VIEW: &[&str] = &["toggle-sidebar", "toggle-memory", "-", "zoom-in", "zoom-out", "zoom-reset"];
const HELP: &[&str] = &["shortcuts", "report-problem"];

/// On macOS the editing keys work only through menu items. Elsewhere the web view has its own.
const MAC: Layout = &[
    ("app", &["about", "-", "settings", "-", "hide", "quit"]),
    ("file", &["new-chat", "-", "import", "export", "print", "-", "close"]),
    ("edit", &["undo", "redo", "-", "cut", "copy", "paste", "select-all", "-", "search", "find-in-chat"]),
    ("chat", CHAT),
    ("view", VIEW),
    ("window", &["minimize"]),
    ("help", HELP),
];
const ELSEWHERE: Layout = &[
    ("file", &["new-chat", "-", "import", "export", "print", "-", "quit"]),
    ("edit", &["search", "find-in-chat", "-", "settings"]),
    ("chat", CHAT),
    ("view", VIEW),
    ("help", HELP),
];

type ByName = HashMap<String, String>;

#[derive(Deserialize)]
pub struct Labels {
    menus: ByName,
    commands: ByName,
    standard: ByName,
}

/// The menus are in English until the page, which knows the person's language, has loaded.
pub fn in_english(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    build(app, &serde_json::from_str(include_str!("../../ui/src/text/native.json"))?)
}

/// Not `async`, so that it runs on the main thread, as GTK needs.
#[tauri::command]
pub fn label_menus(app: AppHandle, labels: Labels, right_to_left: bool) -> tauri::Result<()> {
    mirror(right_to_left);
    app.set_menu(build(&app, &labels)?).map(drop)
}

#[cfg(target_os = "linux")]
fn mirror(right_to_left: bool) {
    use gtk::TextDirection::{Ltr, Rtl};
    gtk::Widget::set_default_direction(if right_to_left { Rtl } else { Ltr });
}

/// There the system alone decides which way its menus run.
#[cfg(not(target_os = "linux"))]
fn mirror(_right_to_left: bool) {}

fn build(app: &AppHandle, labels: &Labels) -> tauri::Result<Menu<Wry>> {
    let shortcuts: ByName = serde_json::from_str(include_str!("../../ui/src/app/shortcuts.json"))?;
    let bar = Menu::new(app)?;
    for &(title, names) in if cfg!(target_os = "macos") { MAC } else { ELSEWHERE } {
        let menu = Submenu::new(app, labels.menus.get(title).map_or(title, String::as_str), true)?;
        for &name in names {
            menu.append(&match labels.commands.get(name) {
                Some(label) => {
                    MenuItemKind::MenuItem(MenuItem::with_id(app, name, label, true, shortcuts.get(name))?)
                }
                None => standard_item(app, name, labels.standard.get(name).map(String::as_str))?,
            })?;
        }
        bar.append(&menu)?;
    }
    Ok(bar)
}

fn standard_item(app: &AppHandle, name: &str, label: Option<&str>) -> tauri::Result<MenuItemKind<Wry>> {
    let item = match name {
        // GTK has no predefined Quit.
        "quit" => {
            let item = MenuItem::with_id(app, name, label.unwrap_or(name), true, Some("CmdOrCtrl+Q"));
            return item.map(MenuItemKind::MenuItem);
        }
        "about" => PredefinedMenuItem::about(app, label, None),
        "hide" => PredefinedMenuItem::hide(app, label),
        "close" => PredefinedMenuItem::close_window(app, label),
        "minimize" => PredefinedMenuItem::minimize(app, label),
        "undo" => PredefinedMenuItem::undo(app, label),
        "redo" => PredefinedMenuItem::redo(app, label),
        "cut" => PredefinedMenuItem::cut(app, label),
        "copy" => PredefinedMenuItem::copy(app, label),
        "paste" => PredefinedMenuItem::paste(app, label),
        "select-all" => PredefinedMenuItem::select_all(app, label),
        _ => PredefinedMenuItem::separator(app),
    };
    item.map(MenuItemKind::Predefined)
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    if event.id() == "quit" {
        return window::close(app);
    }
    app.state::<ShellEvents>().send(ShellEvent::Menu { command: event.id.0 });
}
