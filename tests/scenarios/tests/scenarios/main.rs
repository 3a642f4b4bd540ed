//! The product's promises, checked from outside: by what the person sees and what the server receives.

mod about_me;
mod across_chats;
mod admission;
mod answering_again;
mod attachments;
mod background;
mod branches;
mod changes;
mod chapters;
mod citations;
mod cli;
mod compaction;
mod conformance;
mod connector_calls;
mod connector_commands;
mod continued_chats;
mod continuing_replies;
mod damage;
mod dates;
mod editing_replies;
mod expanding;
mod facts;
mod failures;
mod figures;
mod fresh_start;
mod history_tools;
mod hosted;
mod importing_again;
mod instructions;
mod interchange;
mod kills;
mod long_chats;
mod long_results;
mod long_writes;
mod manner;
mod many_pictures;
mod meaning;
mod models;
mod odd_servers;
mod pages;
mod pairs;
mod pins;
mod processes;
mod projects;
mod properties;
mod queue;
mod reading_all;
mod real;
mod real_summarizer;
mod recall;
mod recall_budget;
mod recall_versions;
mod redone_summaries;
mod restoring;
mod retrying;
mod scans;
mod search;
mod settings;
mod shelves;
mod steering;
mod summarizer_faults;
mod summary_model;
mod summary_versions;
mod temporary;
mod thoughts;
mod waiting;
mod walls;
mod web;
mod windows;
mod wishes;

mod prelude {
    pub use scenarios::text::*;
    pub use scenarios::*;
    pub use serde_json::{Value, json};
    pub use strict_provider::{Fault, Progress, Protocol, Purpose, Reply, Verdict};
    pub use throughline_engine::api::CheckpointKind::*;
    pub use throughline_engine::api::MessageState::*;
    pub use throughline_engine::api::{Activity, BudgetFigures, Event, FailureCode, Figures, Notice, Role};

    /// An imported chat that takes this share of what the default model can use.
    pub fn chat_filling(app: &App, share: f64) -> Chat<'_> {
        let empty = app.new_chat().meter("");
        let tokens =
            f64::from(number(&empty["usable_tokens"])) * share - f64::from(number(&empty["used_tokens"]));
        // Each message of 60 tokens costs about four more in framing.
        app.import(&history(tokens as usize * 60 / 64, 60))
    }

    pub fn sorted(mut tags: Vec<usize>) -> Vec<usize> {
        tags.sort_unstable();
        tags
    }

    pub fn search_history(query: &str) -> Reply {
        Reply::calling("search_history", json!({"query": query}))
    }

    pub fn calling_all(names: &[&str]) -> Reply {
        let calls = names.iter().flat_map(|name| Reply::calling(name, json!({})).tool_calls);
        Reply { tool_calls: calls.collect(), ..Reply::default() }
    }

    /// The results in the last request.
    pub fn results_sent(app: &App) -> Vec<String> {
        let turn = app.last_turn();
        turn.prompt.messages.iter().filter(|it| it.answers.is_some()).map(|it| it.text.clone()).collect()
    }

    pub fn read_messages(from: u32, count: u32) -> Reply {
        Reply::calling("read_messages", json!({"from": from, "count": count}))
    }
}
