//! A loopback server that answers with fixed bytes, for shapes that the strict provider never sends.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

type Route = (&'static str, Vec<u8>);

pub struct Canned {
    pub address: String,
    heads: Arc<Mutex<Vec<String>>>,
}

/// `status` may be followed by header lines.
pub fn answer(status: &str, body: impl ToString) -> String {
    format!("HTTP/1.1 {status}\r\nconnection: close\r\n\r\n{}", body.to_string())
}

pub fn ok(body: impl ToString) -> String {
    answer("200 OK", body)
}

impl Canned {
    /// A route is a path, with or without its query. Answers for one route are given in turn, and the last stays.
    pub async fn start(routes: Vec<(&'static str, impl Into<Vec<u8>>)>) -> Self {
        let routes = routes.into_iter().map(|(path, answer)| (path, answer.into())).collect();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server =
            Self { address: format!("http://{}", listener.local_addr().unwrap()), heads: Arc::default() };
        let (heads, routes) = (server.heads.clone(), Arc::new(Mutex::new(routes)));
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(serve(socket, heads.clone(), routes.clone()));
            }
        });
        server
    }

    /// The request line and headers of each request so far.
    pub fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }
}

async fn serve(
    socket: TcpStream,
    heads: Arc<Mutex<Vec<String>>>,
    routes: Arc<Mutex<Vec<Route>>>,
) -> std::io::Result<()> {
    let mut socket = BufReader::new(socket);
    let mut head = String::new();
    while socket.read_line(&mut head).await? > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    socket.read_exact(&mut vec![0; length.unwrap_or(0)]).await?;
    let target = head.split(' ').nth(1).unwrap_or_default().to_owned();
    heads.lock().unwrap().push(head);
    let response = {
        let mut routes = routes.lock().unwrap();
        let matches = |path: &str| path == target || Some(path) == target.split('?').next();
        let places: Vec<usize> = (0..routes.len()).filter(|&place| matches(routes[place].0)).collect();
        match places[..] {
            [] => answer("404 Not Found", "").into_bytes(),
            [only] => routes[only].1.clone(),
            [first, ..] => routes.remove(first).1,
        }
    };
    socket.write_all(&response).await?;
    socket.shutdown().await
}
