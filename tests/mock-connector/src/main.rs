//! A connector for tests, on standard input and output. Its one argument is a `Config` as JSON.
//!
//! The log gets a line of JSON for each of these:
//! `{"event":"start","pid"}`, `{"event":"call","tool","arguments"}` and `{"event":"cancel"}`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

const TOOLS_IN_A_PAGE: usize = 50;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    log: Option<PathBuf>,
    tools: Vec<Tool>,
    /// Adds `filler_1` and so on.
    filler_tools: usize,
    /// Stays after its input has ended.
    lingers: bool,
    /// Exits unless the first request is `initialize`, as some older servers do.
    insists_on_initialize: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tool {
    name: String,
    description: Option<String>,
    schema: Option<Value>,
    /// Unset: the call's arguments, as JSON.
    text: Option<String>,
    repeat: Option<usize>,
    /// A PNG in base64.
    picture: Option<String>,
    delay_ms: u64,
    is_error: bool,
    /// `true` or a code: exits instead of answering.
    exit: Value,
    /// Answers with the value of this variable.
    variable: Option<String>,
    /// The name of a tool that is listed once this one has been called.
    reveals: Option<String>,
}

fn main() {
    let argument = std::env::args().nth(1).unwrap_or_else(|| "{}".into());
    let mut config: Config = serde_json::from_str(&argument).expect("the argument is a Config");
    config.tools.extend((1..=config.filler_tools).map(filler));
    config.log(json!({ "event": "start", "pid": std::process::id() }));
    for (number, line) in std::io::stdin().lines().map_while(Result::ok).enumerate() {
        let message: Value = serde_json::from_str(&line).expect("a line is JSON");
        if config.insists_on_initialize && number == 0 && message["method"] != "initialize" {
            std::process::exit(1);
        }
        config.serve(&message);
    }
    if config.lingers {
        std::thread::sleep(Duration::from_secs(120));
    }
}

fn filler(number: usize) -> Tool {
    let description =
        format!("Looks up a record in ledger number {number}, and returns what is written there.");
    let record = json!({ "type": "string", "description": "The name of the record to look up." });
    Tool {
        name: format!("filler_{number}"),
        description: Some(description),
        schema: Some(json!({ "type": "object", "properties": { "record": record } })),
        ..Tool::default()
    }
}

fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    writeln!(std::io::stdout().lock(), "{message}").ok();
}

impl Config {
    fn log(&self, event: Value) {
        let Some(path) = &self.log else { return };
        let mut file = File::options().create(true).append(true).open(path).expect("the log opens");
        file.write_all(format!("{event}\n").as_bytes()).expect("the log takes a line");
    }

    fn serve(&mut self, message: &Value) {
        let (id, params) = (&message["id"], &message["params"]);
        match message["method"].as_str().unwrap_or_default() {
            "initialize" => send(json!({ "id": id, "result": {
                "protocolVersion": "2025-11-25",
                "capabilities": { "tools": { "listChanged": true } },
                "serverInfo": { "name": "mock-connector", "version": "1" },
            }})),
            "tools/list" => send(json!({ "id": id, "result": self.page(params["cursor"].as_str()) })),
            "tools/call" => self.call(id.clone(), params),
            "notifications/cancelled" => self.log(json!({ "event": "cancel" })),
            _ if id.is_null() => {}
            _ => send(json!({ "id": id, "error": { "code": -32601, "message": "Method not found" } })),
        }
    }

    fn page(&self, cursor: Option<&str>) -> Value {
        let start = cursor.map_or(0, |cursor| cursor.parse().expect("the cursor is ours"));
        let definition = |tool: &Tool| {
            let schema = tool.schema.clone().unwrap_or(json!({ "type": "object" }));
            json!({ "name": tool.name, "description": tool.description, "inputSchema": schema })
        };
        let tools: Vec<Value> = self.tools[start..].iter().take(TOOLS_IN_A_PAGE).map(definition).collect();
        let mut page = json!({ "tools": tools });
        if start + TOOLS_IN_A_PAGE < self.tools.len() {
            page["nextCursor"] = (start + TOOLS_IN_A_PAGE).to_string().into();
        }
        page
    }

    fn call(&mut self, id: Value, params: &Value) {
        let arguments = params["arguments"].clone();
        self.log(json!({ "event": "call", "tool": params["name"], "arguments": arguments }));
        let Some(tool) = self.tools.iter().find(|tool| params["name"] == *tool.name).cloned() else {
            return send(json!({ "id": id, "error": { "code": -32602, "message": "Unknown tool" } }));
        };
        if let Some(name) = tool.reveals.clone() {
            self.tools.push(Tool { name, ..Tool::default() });
            send(json!({ "method": "notifications/tools/list_changed" }));
        }
        std::thread::spawn(move || send(json!({ "id": id, "result": tool.run(&arguments) })));
    }
}

impl Tool {
    fn run(self, arguments: &Value) -> Value {
        std::thread::sleep(Duration::from_millis(self.delay_ms));
        let variable = self.variable.map(|name| std::env::var(name).unwrap_or_default());
        let text = self.text.or(variable).unwrap_or_else(|| arguments.to_string());
        if self.exit == true || self.exit.is_number() {
            eprintln!("Giving up: {text}");
            std::process::exit(self.exit.as_i64().unwrap_or(1) as i32);
        }
        let mut content = vec![json!({ "type": "text", "text": text.repeat(self.repeat.unwrap_or(1)) })];
        if let Some(data) = self.picture {
            content.push(json!({ "type": "image", "mimeType": "image/png", "data": data }));
        }
        json!({ "content": content, "isError": self.is_error })
    }
}
