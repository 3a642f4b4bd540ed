use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use flate2::write::GzEncoder;
use throughline_web::{Fetched, Fetcher, Url, WebError};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::mock::{IN_CHILD, Mock, run_with};

const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// Every name leads to the test's own servers.
const FETCHER: Fetcher =
    Fetcher { look_up: |_| Box::pin(async { vec![LOOPBACK] }), time: Duration::from_secs(60), megabytes: 1 };

async fn approved(url: Url) -> Result<Fetched, WebError> {
    FETCHER.fetch(&url, std::slice::from_ref(&url)).await
}

fn site() -> String {
    "127.0.0.1".into()
}

#[tokio::test]
async fn a_private_address_is_not_contacted_until_its_origin_is_approved() {
    let (server, other) = (Mock::always("Hello").await, Mock::always("").await);
    for url in [server.url("/a"), server.named("localhost", "/a"), server.named("news.example.org", "/a")] {
        let refused = Err(WebError::NotPublic { url: url.to_string() });
        assert_eq!(FETCHER.fetch(&url, &[]).await, refused);
        assert_eq!(FETCHER.fetch(&url, &[other.url("/a")]).await, refused);
    }
    assert!(server.received().is_empty());
    assert_eq!(FETCHER.fetch(&server.url("/a"), &[server.url("/b")]).await.unwrap().bytes, b"Hello");
}

#[tokio::test]
async fn each_hop_is_checked_and_gets_no_cookie_or_referrer() {
    let last = Mock::always([("content-type", "text/html; charset=koi8-r")]).await;
    for target in [last.url("/caf%C3%A9/"), last.named("news.example.org", "/caf%C3%A9/")] {
        let (location, before) = (format!("{target}#part"), last.received().len());
        let first = Mock::start(move |path| match path {
            "/a" => ([("set-cookie", "who=ann")], Redirect::to("b")).into_response(),
            _ => Redirect::permanent(&location).into_response(),
        })
        .await;
        assert_eq!(approved(first.url("/a")).await, Err(WebError::NotPublic { url: target.to_string() }));
        assert_eq!(last.received().len(), before);

        let fetched = FETCHER.fetch(&first.url("/a"), &[first.url("/"), target.clone()]).await.unwrap();
        assert_eq!((fetched.url, &*fetched.file_name), (target, "café"));
        assert_eq!(fetched.media_type, "text/html; charset=koi8-r");
        for request in first.received().into_iter().chain(last.received()) {
            assert!(!request.headers.contains_key("cookie") && !request.headers.contains_key("referer"));
        }
    }
}

#[tokio::test]
async fn a_name_is_looked_up_once_so_a_second_answer_cannot_lead_elsewhere() {
    static LOOKUPS: AtomicUsize = AtomicUsize::new(0);
    let counting = Fetcher {
        look_up: |name| {
            LOOKUPS.fetch_add(1, Ordering::Relaxed);
            (FETCHER.look_up)(name)
        },
        ..FETCHER
    };
    let url = Mock::always("Hello").await.named("news.example.org", "/");
    assert_eq!(counting.fetch(&url, std::slice::from_ref(&url)).await.unwrap().file_name, "news.example.org");
    assert_eq!(LOOKUPS.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn a_site_that_gives_no_page_is_named_with_the_reason() {
    let server = Mock::start(|path| match path {
        "/loop" => Redirect::to("/loop").into_response(),
        "/mail" => Redirect::to("mailto:ann@example.org").into_response(),
        status => StatusCode::from_bytes(&status.as_bytes()[1..]).unwrap().into_response(),
    })
    .await;
    let cases = [
        ("/loop", WebError::TooManyRedirects { site: site() }),
        ("/mail", WebError::BadRedirect { site: site() }),
        ("/302", WebError::BadRedirect { site: site() }),
        ("/404", WebError::NoSuchPage { site: site() }),
        ("/403", WebError::VisitRefused { site: site(), status: 403 }),
        ("/503", WebError::SiteFailed { site: site(), status: 503 }),
    ];
    for (path, error) in cases {
        assert_eq!(approved(server.url(path)).await, Err(error));
    }
}

#[tokio::test]
async fn the_limit_counts_unpacked_bytes() {
    for (size, fits) in [(1 << 20, true), ((1 << 20) + 1, false)] {
        let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&vec![b'a'; size]).unwrap();
        let packed = Mock::always(([("content-encoding", "gzip")], packer.finish().unwrap())).await;
        for server in [packed, Mock::always(vec![b'a'; size]).await] {
            let expected =
                if fits { Ok(size) } else { Err(WebError::TooLarge { site: site(), megabytes: 1 }) };
            assert_eq!(approved(server.url("/")).await.map(|it| it.bytes.len()), expected);
        }
    }
}

#[tokio::test]
async fn an_answer_that_stalls_is_given_up_and_its_connection_closed() {
    let listener = tokio::net::TcpListener::bind(LOOPBACK).await.unwrap();
    let url = Url::parse(&format!("http://{}/", listener.local_addr().unwrap())).unwrap();
    let server = tokio::spawn(async move {
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.read_u8().await.unwrap();
        socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nHalf").await.unwrap();
        drop(socket.read_to_end(&mut Vec::new()).await);
    });
    let impatient = Fetcher { time: Duration::from_secs(2), ..FETCHER };
    let outcome = impatient.fetch(&url, std::slice::from_ref(&url)).await;
    assert_eq!(outcome, Err(WebError::TooSlow { site: site(), seconds: 2 }));
    tokio::time::timeout(Duration::from_secs(60), server).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_file_has_the_name_that_its_server_gives() {
    let cases = [
        ("attachment; filename=\"../a; b.pdf\"", "a; b.pdf"),
        ("inline; filename=x.pdf; filename*=UTF-8''%E6%9D%B1%0A.pdf", "東.pdf"),
        ("inline", "get"),
    ];
    for (disposition, name) in cases {
        let server = Mock::always([("content-disposition", disposition)]).await;
        assert_eq!(approved(server.url("/files/get?id=1")).await.unwrap().file_name, name);
    }
}

#[tokio::test]
async fn a_proxy_is_asked_for_a_name_that_only_it_knows() {
    let proxy = Mock::always("By proxy").await;
    let address = proxy.url("").to_string();
    let direct = "direct.example.org";
    let variables =
        [("HTTP_PROXY", &*address), ("http_proxy", &address), ("NO_PROXY", direct), ("no_proxy", direct)];
    run_with("fetching::behind_a_proxy", &variables).await;
    let asked: Vec<_> = proxy.received().into_iter().map(|request| request.uri).collect();
    assert_eq!(asked, ["http://news.example.org/a"]);
}

#[tokio::test]
#[ignore = "the test above runs it, with its own server as the proxy"]
async fn behind_a_proxy() {
    if std::env::var_os(IN_CHILD).is_none() {
        return;
    }
    let blind = Fetcher { look_up: |_| Box::pin(async { Vec::new() }), ..FETCHER };
    let url = |text| Url::parse(text).unwrap();
    assert_eq!(blind.fetch(&url("http://news.example.org/a"), &[]).await.unwrap().bytes, b"By proxy");
    let unknown = blind.fetch(&url("http://direct.example.org/a"), &[]).await;
    assert_eq!(unknown, Err(WebError::NoSuchSite { site: "direct.example.org".into() }));

    let own = Mock::always("Direct").await;
    for url in [own.url("/"), own.named("news.example.org", "/")] {
        assert_eq!(FETCHER.fetch(&url, &[]).await, Err(WebError::NotPublic { url: url.to_string() }));
        assert_eq!(approved(url).await.unwrap().bytes, b"Direct");
    }
}
