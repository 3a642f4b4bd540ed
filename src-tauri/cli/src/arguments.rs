//! The commands and flags. Once released, each keeps its meaning.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, Subcommand, ValueEnum};

/// Throughline's chats from a script. Safe to use while the app runs.
#[derive(Parser)]
#[command(name = "throughline-cli", version)]
pub struct Arguments {
    /// The data folder [default: THROUGHLINE_DATA_DIR, else the platform's]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Print JSON on standard output, failures too
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a chat
    New {
        /// The id of the project that it belongs to
        #[arg(long, value_name = "PROJECT")]
        project: Option<String>,
    },
    /// Start a chat that goes on from this one, and recalls from it
    Continue { id: String },
    /// Make, list and fill projects, whose chats recall from one another and from their files
    #[command(subcommand)]
    Project(ProjectCommand),
    /// List the connectors and their tools, and sign in to them
    #[command(subcommand)]
    Connector(ConnectorCommand),
    /// List the chats
    List,
    /// Import an export: a file, a folder or a zip
    Import { path: PathBuf },
    /// Check that a chat fits its model, and set old messages aside if it does not
    Open { id: String },
    /// Send a message and print the reply
    Send {
        id: String,
        /// The message, or - to read it from standard input
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Attach a file; may be repeated
        #[arg(long, value_name = "FILE")]
        attach: Vec<PathBuf>,
        /// Read the whole chat, files included, to answer it
        #[arg(long)]
        read_all: bool,
    },
    /// Answer the last message again, after a failure
    Retry { id: String },
    /// Summarize the older messages
    Compact {
        id: String,
        /// Also summarize the messages that were set aside
        #[arg(long)]
        set_aside: bool,
        /// What the summary should give most room to
        #[arg(long, value_name = "TEXT")]
        focus: Option<String>,
    },
    /// Bring back word for word as many messages as the model's window holds
    Expand { id: String },
    /// Print the instructions, preferences and details that the chat keeps from your messages
    Facts { id: String },
    /// Print the active branch with its dividers
    Timeline { id: String },
    /// Print the request that each draft would be sent in, without sending it
    Preview {
        id: String,
        /// Put -- before a draft that starts with a dash
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Keep a message in every request
    Pin { id: String, entry: i64 },
    /// Remove a message's pin
    Unpin { id: String, entry: i64 },
    /// Take back the newest checkpoint, or an expand made since
    Undo { id: String },
    /// Search every chat
    Search {
        #[arg(allow_hyphen_values = true)]
        query: String,
    },
    /// Embed every chat, so that recall also goes by meaning. Downloads the model for that if need be
    Index,
    /// Print a chat as a file, or all of them if no id is given
    Export {
        id: Option<String>,
        #[arg(long, value_enum, default_value = "json")]
        format: Format,
    },
    /// Download a model from Hugging Face for the built-in provider
    Download { model: String },
}

#[derive(Subcommand)]
pub enum ProjectCommand {
    /// Make a project
    New { name: String },
    /// List the projects
    List,
    /// Move chats into a project, or add files to it
    #[command(group(ArgGroup::new("what").required(true).multiple(true)))]
    Add {
        project: String,
        /// May be repeated
        #[arg(long, value_name = "ID", group = "what")]
        chat: Vec<String>,
        /// May be repeated
        #[arg(long, value_name = "PATH", group = "what")]
        file: Vec<PathBuf>,
    },
}

#[derive(Subcommand)]
pub enum ConnectorCommand {
    /// List the connectors of the settings, without starting any
    List,
    /// Start a connector, and list its tools
    Tools { name: String },
    /// Print the address at which to sign in, and wait until you have
    SignIn { name: String },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Json,
    Markdown,
    Html,
}
