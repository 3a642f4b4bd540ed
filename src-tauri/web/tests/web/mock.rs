use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{IntoResponse, Response};
use throughline_web::Url;

#[derive(Clone)]
pub struct Received {
    pub method: Method,
    pub uri: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

/// A loopback server that keeps what it is sent.
pub struct Mock {
    pub port: u16,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Mock {
    /// `answer` is given the path.
    pub async fn start(answer: impl Fn(&str) -> Response + Clone + Send + Sync + 'static) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mock = Self { port: listener.local_addr().unwrap().port(), received: Arc::default() };
        let received = mock.received.clone();
        let router = Router::new().fallback(
            move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| async move {
                received.lock().unwrap().push(Received { method, uri: uri.to_string(), headers, body });
                answer(uri.path())
            },
        );
        tokio::spawn(async { axum::serve(listener, router).await });
        mock
    }

    pub async fn always(answer: impl IntoResponse + Clone + Send + Sync + 'static) -> Self {
        Self::start(move |_| answer.clone().into_response()).await
    }

    pub fn url(&self, path: &str) -> Url {
        self.named("127.0.0.1", path)
    }

    pub fn named(&self, host: &str, path: &str) -> Url {
        Url::parse(&format!("http://{host}:{}{path}", self.port)).unwrap()
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }
}

/// Runs an ignored test in a process of its own, since the environment is shared by all threads.
pub async fn run_with(test: &str, variables: &[(&str, &str)]) {
    let mut command = tokio::process::Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", test, "--ignored"]).env(IN_CHILD, "1").envs(variables.iter().copied());
    let output = command.output().await.unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("1 passed"), "{printed}");
}

pub const IN_CHILD: &str = "THROUGHLINE_TEST_CHILD";
