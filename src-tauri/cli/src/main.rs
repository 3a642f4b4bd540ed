//! `throughline-cli`: the app's own door, for scripts.

mod arguments;
mod commands;
mod connectors;
mod files;
mod meaning;
mod notices;
mod output;
mod projects;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use serde_json::json;
use throughline_engine::api::{Cause, Failure, Request, SettingsProblem};
use throughline_engine::{Engine, EngineOptions, start_logging};

use crate::arguments::Arguments;
use crate::output::Output;

fn main() -> ExitCode {
    throughline_local_model::serve_if_child();
    throughline_engine::serve_if_reader();
    let (json, outcome) = match Arguments::try_parse() {
        Ok(arguments) => (arguments.json, run(arguments)),
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            (true, Err(Cause::Arguments { detail: error.to_string().trim().to_owned() }.into()))
        }
        Err(error) => {
            drop(error.print());
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    // A reader that has seen enough, such as `head`, is no failure.
    let print = |line: &dyn std::fmt::Display| drop(writeln!(std::io::stdout(), "{line}"));
    match outcome {
        Ok(outputs) => {
            for output in outputs {
                if json {
                    print(&output.json);
                } else if !output.text.is_empty() {
                    print(&output.text);
                }
            }
            ExitCode::SUCCESS
        }
        Err(failure) => {
            if json {
                let Failure { code, message, detail, figures, .. } = failure;
                print(
                    &json!({ "error": { "code": code, "message": message, "detail": detail, "figures": figures } }),
                );
            } else {
                eprintln!(
                    "{failure}{}",
                    failure.detail.iter().map(|detail| format!("\n{detail}")).collect::<String>()
                );
            }
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn run(arguments: Arguments) -> Result<Vec<Output>, Failure> {
    let options = EngineOptions::new(arguments.data_dir);
    let _logging = start_logging(&options.data_dir);
    let engine = Engine::open(options)?;
    let mut settings = engine.handle(Request::ReadSettings {}).await?;
    if let Ok(problem) = serde_json::from_value::<SettingsProblem>(settings["problem"].take()) {
        eprintln!("{problem}");
    }
    let mut events = engine.subscribe();
    let mut command = std::pin::pin!(commands::run(&engine, arguments.command));
    let mut notices = notices::Notices::default();
    let outcome = loop {
        tokio::select! {
            outcome = &mut command => break outcome,
            Some(event) = events.recv() => notices.show(event),
        }
    };
    engine.shut_down().await;
    while let Ok(event) = events.try_recv() {
        notices.show(event);
    }
    outcome
}
