//! The real `throughline-cli`, on an app's data folder.

use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

use crate::App;

/// A child process that ends with its handle.
pub struct Process(pub(crate) Child);

impl Process {
    /// Ends it at once, with no chance to tidy up. True if it had already succeeded.
    pub fn kill(mut self) -> bool {
        self.0.kill().ok();
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) fn program(name: &str) -> PathBuf {
    // A test's executable is in `deps`, one folder below the programs.
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(name);
    assert!(path.exists(), "run `cargo build --workspace` first");
    path
}

impl App {
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(program("throughline-cli"));
        command.env("THROUGHLINE_DATA_DIR", self.folder.data()).env("THROUGHLINE_DISCOVER", "");
        command.env("HF_ENDPOINT", "http://127.0.0.1:0");
        command.args(arguments).stdin(Stdio::null());
        command
    }

    pub fn spawn_cli(&self, arguments: &[&str]) -> Process {
        Process(
            self.command(arguments)
                .arg("--json")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn run_cli(&self, arguments: &[&str]) -> Output {
        self.command(arguments).arg("--json").output().unwrap()
    }

    /// What a command prints with `--json`.
    #[track_caller]
    pub fn cli_text(&self, arguments: &[&str]) -> String {
        let output = self.run_cli(arguments);
        assert!(output.status.success(), "{:?}: {output:?}", arguments.first());
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn cli(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.cli_text(arguments)).expect("one JSON value")
    }

    /// The `error` of a command that must fail.
    #[track_caller]
    pub fn cli_error(&self, arguments: &[&str]) -> Value {
        let output = self.run_cli(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments:?}: {output:?}");
        let error =
            serde_json::from_slice::<Value>(&output.stdout).expect("an error in JSON")["error"].take();
        assert!(error["code"].is_string() && !crate::string(&error["message"]).is_empty(), "{error}");
        error
    }
}
