//! Prints what an import finds, one JSON object to a line: `show_import PATH [--count]`.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;

use serde_json::{Value, json};
use throughline_context::ChatRecord;
use throughline_interchange::{Found, import};

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let Some(path) = arguments.next() else {
        eprintln!("Usage: show_import PATH [--count]");
        return ExitCode::FAILURE;
    };
    let only_count = arguments.next().is_some_and(|flag| flag == "--count");
    let (mut chats, mut entries, mut skipped) = (0, 0, 0);
    let print = |line: Value| match writeln!(std::io::stdout(), "{line}") {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    let result = import(path.as_ref(), &mut |found| {
        match found {
            Found::Chat(chat) if only_count => (chats, entries) = (chats + 1, entries + chat.entries.len()),
            Found::Skipped { .. } if only_count => skipped += 1,
            Found::Chat(chat) => return print(described(&chat)),
            Found::Skipped { what, why } => {
                return print(json!({"skipped": what.to_string(), "why": why.to_string()}));
            }
            Found::Progress { .. } => {}
        }
        ControlFlow::Continue(())
    });
    if let Err(error) = result {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    if only_count {
        println!("{}", json!({"chats": chats, "entries": entries, "skipped": skipped}));
    }
    ExitCode::SUCCESS
}

fn described(chat: &ChatRecord) -> Value {
    let branch = chat.active_branch().into_iter().map(|index| &chat.entries[index]);
    let branch: Vec<Value> = branch
        .map(|entry| json!({"id": entry.source_id, "at": entry.created_at, "model": entry.model, "message": entry.message}))
        .collect();
    let checkpoints = chat.checkpoints.iter().map(|checkpoint| &checkpoint.epoch);
    let checkpoints: Vec<Value> =
        checkpoints.map(|epoch| json!({"cut": epoch.coverage.cut(), "summary": epoch.summary})).collect();
    json!({
        "source": chat.source,
        "title": chat.title,
        "instructions": chat.options.instructions,
        "entries": chat.entries.len(),
        "files": chat.blobs.len(),
        "checkpoints": checkpoints,
        "branch": branch,
    })
}
