//! The mock connector, and a chat's calls as the window sees them.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::program;
use crate::real_server::model_file;
use crate::{App, Chat, eventually, list, number};

pub struct Connector {
    log: PathBuf,
}

impl App {
    /// `behaviour` is the mock's argument, without its log.
    pub fn add_connector(&self, name: &str, mut behaviour: Value, allow: &[&str]) -> Connector {
        let log = self.folder.outside(&format!("{name}.log"));
        behaviour["log"] = json!(log);
        let table =
            json!({"command": program("mock-connector"), "args": [behaviour.to_string()], "allow": allow});
        self.change_setting(&format!("connectors.{name}"), table);
        Connector { log }
    }

    /// One of those that `scripts/real-servers` installs. None, after saying so, where they are missing.
    pub fn add_real_connector(&self, name: &str, program: &str, args: Value) -> Option<()> {
        let env = json!({"PATH": model_file("THROUGHLINE_TEST_CONNECTORS")?});
        self.change_setting(
            &format!("connectors.{name}"),
            json!({"command": program, "args": args, "env": env}),
        );
        Some(())
    }
}

impl Connector {
    /// Each start, call and cancellation.
    pub fn log(&self) -> Vec<Value> {
        let text = std::fs::read_to_string(&self.log).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The names of the tools that it was asked to run.
    pub fn calls(&self) -> Vec<String> {
        let calls = self.log().into_iter().filter(|line| line["event"] == "call");
        calls.map(|line| crate::string(&line["tool"]).to_owned()).collect()
    }

    #[track_caller]
    pub fn wait_for_calls(&self, count: usize) {
        eventually("a call", || (self.calls().len() >= count).then_some(()));
    }
}

impl Chat<'_> {
    /// With no connector, the web.
    #[track_caller]
    pub fn switch(&self, connector: Option<&str>, on: bool) {
        self.ask("switch_tools", json!({"connector": connector, "on": on}));
    }

    #[track_caller]
    pub fn wait_for_approval(&self) -> Value {
        eventually("a question", || self.view()["summary"]["activity"].get("approval").cloned())
    }

    /// Answers the next question, and gives it.
    #[track_caller]
    pub fn decide(&self, decision: &str) -> Value {
        let approval = self.wait_for_approval();
        self.app.ask("decide", json!({"approval": approval["id"], "decision": decision}));
        let is_gone = || self.view()["summary"]["activity"]["approval"]["id"] != approval["id"];
        eventually("the question to go", || is_gone().then_some(()));
        approval
    }

    /// The timeline as it is drawn, with long texts cut.
    pub fn rows(&self) -> Vec<Value> {
        let count = number(&self.view()["length"]);
        list(&self.ask("timeline", json!({"from": 0, "count": count, "whole": false}))).to_vec()
    }

    pub fn steps(&self) -> Vec<Value> {
        self.rows().iter().flat_map(|row| list(&row["steps"]).to_vec()).collect()
    }

    pub fn step_ends(&self) -> Value {
        self.steps().iter().map(|step| step["end"].clone()).collect()
    }
}
