//! The engine as the app runs it, in a process of its own that a test can kill.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::cli::program;
use crate::{App, PATIENCE, Process};

pub struct Host {
    address: String,
    process: Mutex<Option<Process>>,
}

impl App {
    #[track_caller]
    pub fn start_host(&self) -> Host {
        let mut command = Command::new(program("test-host"));
        command.arg("--data-dir").arg(self.folder.data()).args(["--ui", ".", "--csp", "default-src 'none'"]);
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("http://").expect("the app starts").to_owned();
        Host { address, process: Mutex::new(Some(process)) }
    }
}

impl Host {
    /// The error is the failure, or null if the process ended first.
    pub fn attempt(&self, kind: &str, mut fields: Value) -> Result<Value, Value> {
        fields["type"] = json!(kind);
        let response = self.post(&fields.to_string()).map_err(|_| Value::Null)?;
        let (head, body) = response.split_once("\r\n\r\n").ok_or(Value::Null)?;
        let body = serde_json::from_str(body).map_err(|_| Value::Null)?;
        if head.starts_with("HTTP/1.1 200") { Ok(body) } else { Err(body) }
    }

    fn post(&self, body: &str) -> std::io::Result<String> {
        let mut stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let headers = "host: test\r\nconnection: close\r\ncontent-type: application/json";
        write!(
            stream,
            "POST /request HTTP/1.1\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        )?;
        let mut response = String::new();
        stream.read_to_string(&mut response).map(|_| response)
    }

    pub fn kill(&self) {
        self.process.lock().unwrap().take();
    }
}
