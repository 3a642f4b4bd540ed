//! What Claude makes with its tools for the person to read: artifacts, files, widgets and drafts.

use std::collections::HashSet;

use crate::import::gathered::Gathered;
use crate::import::markup::{file_name, language_of};
use crate::json::Json;

pub fn show_artifact(gathered: &mut Gathered, input: &Json) {
    let title = input.first_of(&["title", "id"]).filled().unwrap_or("Artifact");
    if let Some(content) = input["content"].filled() {
        gathered.show(title, language(input["type"].text(), input["language"].filled()), content);
    } else {
        show_change(gathered, title, input);
    }
}

pub fn language<'a>(media_type: &str, stated: Option<&'a str>) -> Option<&'a str> {
    stated.or(match media_type {
        "text/markdown" => None,
        "text/html" => Some("html"),
        "image/svg+xml" => Some("svg"),
        "application/vnd.ant.react" => Some("jsx"),
        "application/vnd.ant.mermaid" => Some("mermaid"),
        _ => Some(""),
    })
}

fn show_change(gathered: &mut Gathered, title: &str, input: &Json) {
    let Some(old) = input["old_str"].filled() else { return };
    let removed = old.lines().map(|line| format!("- {line}\n"));
    let added = input["new_str"].text().lines().map(|line| format!("+ {line}\n"));
    gathered.show(
        &format!("{title}, changed passage"),
        Some("diff"),
        &removed.chain(added).collect::<String>(),
    );
}

/// The names of the files whose text a chat has shown.
#[derive(Default)]
pub struct Written(HashSet<String>);

impl Written {
    /// Puts what the call made in the reply. False where it is some other call, which stays one.
    pub fn write_out(&mut self, gathered: &mut Gathered, call: &Json) -> bool {
        let input = &call["input"];
        let name = file_name(input["path"].text());
        match call["name"].text() {
            "create_file" if input["file_text"].filled().is_some() => {
                gathered.show(name, language_of(name), input["file_text"].text());
                self.0.insert(name.to_owned());
            }
            "str_replace" if input["old_str"].filled().is_some() => show_change(gathered, name, input),
            "present_files" if input["filepaths"].is_array() => {
                // One that a script made, such as a spreadsheet, is not in the export.
                for path in input["filepaths"].items() {
                    let name = file_name(path.text());
                    if !self.0.contains(name) {
                        gathered.attach(name, None);
                    }
                }
            }
            "visualize:show_widget" if input["widget_code"].filled().is_some() => {
                gathered.show(
                    input["title"].filled().unwrap_or("Widget"),
                    Some("html"),
                    input["widget_code"].text(),
                );
            }
            "message_compose_v1" if input["variants"].item(0)["body"].filled().is_some() => {
                for draft in input["variants"].items() {
                    let title = draft.first_of(&["subject", "label"]).filled().unwrap_or("Draft");
                    gathered.show(title, None, draft["body"].text());
                }
            }
            _ => return false,
        }
        true
    }
}
