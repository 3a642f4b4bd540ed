//! A loopback Hugging Face that holds one real model.

use std::path::Path;

use axum::body::Bytes;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::runtime::Runtime;

use crate::App;
use crate::real_server::model_file;

pub(crate) struct Hub {
    address: String,
    _runtime: Runtime,
}

impl Hub {
    /// `variable` names the model's folder. None, after saying so, where it is missing.
    pub fn start(variable: &str, more_files: &[&str]) -> Option<Self> {
        const FILES: [&str; 4] =
            ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];
        let folder = model_file(variable)?;
        let (mut routes, mut tree) = (Router::new(), Vec::new());
        for name in FILES.iter().chain(more_files) {
            let bytes = Bytes::from(std::fs::read(Path::new(&folder).join(name)).unwrap());
            let oid = format!("{:x}", Sha256::digest(&bytes));
            tree.push(
                json!({"type": "file", "path": name, "size": bytes.len(), "oid": oid, "lfs": {"oid": oid}}),
            );
            let path = format!("/{{owner}}/{{model}}/resolve/{{commit}}/{name}");
            routes = routes.route(&path, get(async move || bytes));
        }
        let info = json!({"sha": "0".repeat(40), "siblings": []});
        let routes = routes
            .route("/api/models/{owner}/{model}/revision/{commit}", get(async move || Json(info)))
            .route("/api/models/{owner}/{model}/tree/{commit}", get(async move || Json(tree)));
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, routes).into_future());
        Some(Self { address, _runtime: runtime })
    }
}

impl App {
    /// Runs a command that gets the model, and gives what it prints. From here on the engine can run models too.
    #[track_caller]
    pub(crate) fn cli_with(&self, hub: &Hub, arguments: &[&str]) -> Value {
        self.restart();
        self.runs_models.set(true);
        let output = self.command(arguments).arg("--json").env("HF_ENDPOINT", &hub.address).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).expect("one JSON value")
    }
}
