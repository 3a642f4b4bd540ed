//! Real Ollama and real llama-server, on loopback, with a small real model named `strict`.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{Process, eventually};

const CHATML: &str = "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n";

pub struct RealServer {
    host: String,
    address: String,
    process: Process,
    home: TempDir,
    _turn: File,
}

#[expect(clippy::explicit_write)]
fn skip<T>(why: &str) -> Option<T> {
    assert!(std::env::var_os("CI").is_none(), "{why}, and CI may not skip");
    // Written past the test harness, which hides what a passing test prints.
    writeln!(std::io::stderr(), "SKIPPED: {why}").unwrap();
    None
}

pub(crate) fn model_file(variable: &str) -> Option<String> {
    std::env::var(variable).ok().or_else(|| skip(&format!("{variable} is not set")))
}

impl RealServer {
    pub const WINDOW: u32 = 2048;

    /// None, after saying so, where the program or the model is missing.
    pub fn llama_server() -> Option<Self> {
        Self::llama_server_with(model_file("THROUGHLINE_TEST_SMALL_GGUF")?.as_ref(), Self::WINDOW)
    }

    pub fn llama_server_with(model: &Path, window: u32) -> Option<Self> {
        Self::start("llama-server", "/health", |command, port| {
            command.arg("--model").arg(model).args([
                "--port",
                &port.to_string(),
                "--ctx-size",
                &window.to_string(),
            ]);
            command.args("--alias strict --host 127.0.0.1 --parallel 1 --jinja --seed 1 --temp 0".split(' '));
        })
    }

    pub fn ollama() -> Option<Self> {
        let model = model_file("THROUGHLINE_TEST_GGUF")?;
        let server = Self::start("ollama", "/api/version", |command, port| {
            command.arg("serve").env("OLLAMA_HOST", format!("127.0.0.1:{port}")).env("OLLAMA_NO_CLOUD", "1");
        })?;
        let recipe = server.home.path().join("Modelfile");
        let parameters = "PARAMETER stop \"<|im_end|>\"\nPARAMETER temperature 0";
        std::fs::write(&recipe, format!("FROM \"{model}\"\nTEMPLATE \"\"\"{CHATML}\"\"\"\n{parameters}\n"))
            .unwrap();
        let created = server.ollama_command(&["create", "strict", "--file"]).arg(recipe).output().unwrap();
        assert!(created.status.success(), "{created:?}");
        Some(server)
    }

    fn ollama_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("ollama");
        command.args(arguments).env("OLLAMA_HOST", &self.host).env("HOME", self.home.path());
        command
    }

    fn start(program: &str, ready_path: &str, configure: impl FnOnce(&mut Command, u16)) -> Option<Self> {
        // Two models at once would only slow each other down. A file also serves tests that run as processes.
        let turn = File::create(std::env::current_exe().unwrap().with_file_name("real-server.lock")).unwrap();
        turn.lock().unwrap();
        let home = TempDir::new().unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = Command::new(program);
        command.env("HOME", home.path()).env("OLLAMA_MODELS", home.path().join("models"));
        configure(command.stdout(Stdio::null()).stderr(Stdio::null()), port);
        let process = match command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return skip(&format!("{program} is not on PATH"));
            }
            spawned => Process(spawned.unwrap()),
        };
        let host = format!("127.0.0.1:{port}");
        eventually(program, || {
            let mut socket = TcpStream::connect(&host).ok()?;
            write!(socket, "GET {ready_path} HTTP/1.0\r\nHost: {host}\r\n\r\n").ok()?;
            let mut status = [0; 12];
            socket.read_exact(&mut status).ok()?;
            status.ends_with(b"200").then_some(())
        });
        Some(Self { address: format!("http://{host}"), host, process, home, _turn: turn })
    }

    pub fn address(&self) -> &str {
        &self.address
    }
}

impl Drop for RealServer {
    /// Ollama's runner would outlive a server that is killed outright.
    fn drop(&mut self) {
        let terminate = format!("kill {}", self.process.0.id());
        if Command::new("sh").args(["-c", &terminate]).status().is_ok_and(|status| status.success()) {
            self.process.0.wait().ok();
        }
    }
}
