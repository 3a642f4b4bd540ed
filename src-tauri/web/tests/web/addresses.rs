//! Pure: nothing here makes a request.

use throughline_web::{Url, WebError, address, links_in, looks_public};

fn links(text: &str) -> Vec<String> {
    links_in(text).into_iter().map(String::from).collect()
}

#[test]
fn private_and_special_addresses_are_not_public_however_they_are_spelled() {
    let hosts = "0.0.0.0 0 10.0.0.1 10.255.255.255 100.64.0.0 100.100.100.200 100.127.255.255 127.0.0.1 127.1 \
        2130706433 0x7f.1 0177.0.0.1 0x7f000001 127.0.0.1. %31%32%37.0.0.1 １２７。０。０。１ 168.63.129.16 \
        169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 \
        198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 \
        [::] [::1] [::10.0.0.1] [::ffff:127.0.0.1] [::ffff:a9fe:a9fe] [::ffff:0:10.0.0.1] [64:ff9b::10.0.0.1] \
        [64:ff9b:1::1] [100::1] [2001::1] [2001:1ff::1] [2001:db8::1] [2002:7f00:1::] [2002:c0a8:101::1] [3fff::1] \
        [5f00::1] [fc00::1] [fd00:ec2::254] [fe80::1] [fec0::1] [ff02::1] \
        localhost LOCALHOST. app.localhost printer printer. nas.local router.lan metadata.google.internal box.home.arpa";
    for host in hosts.split_whitespace() {
        assert!(!looks_public(&Url::parse(&format!("http://{host}/")).unwrap()), "{host}");
    }
    assert!(!looks_public(&Url::parse("ftp://example.org/").unwrap()));
}

#[test]
fn the_neighbours_of_special_ranges_are_public() {
    let hosts = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.0 172.15.255.255 172.32.0.0 \
        192.169.0.0 198.20.0.0 223.255.255.255 [2001:200::1] [2606:4700::1] [::ffff:11.0.0.1] [64:ff9b::11.0.0.1] \
        [2002:b00:1::] example.org example.org. local.example.org:8443 пример.рф";
    for host in hosts.split_whitespace() {
        assert!(looks_public(&Url::parse(&format!("https://{host}/")).unwrap()), "{host}");
    }
}

#[test]
fn a_link_is_found_without_the_sentence_around_it() {
    let texts = [
        "See https://example.org/a.",
        "(see https://example.org/a), or",
        "Is it HTTPS://EXAMPLE.org:443/a?!",
        "[this](https://example.org/a)and more",
        "[https://example.org/a](https://example.org/a \"title\")",
        "**https://example.org/a** _https://example.org/a_ `https://example.org/a` <https://example.org/a>",
        "href='https://example.org/a'x {\"text\":\"https://example.org/a\\nnext\"}",
        "The end.https://example.org/a#part",
        "https://example.org/a,https://example.org/a",
        "请看https://example.org/a，然后https://example.org/a这个页面。",
        "「example.org/a」と（https://example.org/a）とexample.org/aを読んで",
        "«https://example.org/a» https://example.org/a\u{a0}! https://example.org/a…",
        "اقرأ https://example.org/a، أو https://example.org/a؟",
    ];
    for text in texts {
        assert_eq!(links(text), ["https://example.org/a"], "{text}");
    }
    assert_eq!(
        links("[b](https://b.org)x https://a.org这个 b.org, (https://c.org/Acme,_Inc.) _https://d.org_"),
        ["https://b.org/", "https://a.org/", "https://c.org/Acme,_Inc.", "https://d.org/"]
    );
}

#[test]
fn a_found_link_equals_its_address() {
    let spellings = [
        "https://en.wikipedia.org/wiki/Mercury_(planet)",
        "https://ja.wikipedia.org/wiki/東京",
        "https://пример.рф/путь?q=да",
        "https://example.org/watch?v=a-b_&list[]=1#t=3",
        "https://example.org?q=it's",
        "http://localhost:8080/x",
        "http://[2606:4700::1]:81/x",
        "www.example.museum",
        "example.com",
        "example.org:8443/x?from=https://a.org",
        "youtu.be/abc_",
    ];
    for written in spellings {
        assert_eq!(links_in(&format!("Read {written}, please.")), [address(written).unwrap()], "{written}");
    }
    assert_eq!(address(" <example.org/a#b> ").unwrap().as_str(), "https://example.org/a");
}

#[test]
fn files_code_and_mail_are_not_links() {
    let text = "notes.md main.rs setup.py Node.js/React a.py/b.py Safari.app ASP.NET java.net.URL std.io v1.2.3 3.50/kg \
        e.g. and/or ann@example.com first.de@example.org src/example.com/x C:\\command.com self.net(x) müller.de \
        ftp://example.org/a file:///notes.org https://ann:secret@example.org/ https:// mailto:ann@example.org";
    assert_eq!(links(text), [""; 0]);
}

#[test]
fn only_web_addresses_without_credentials_are_taken() {
    for written in
        ["", "file:///a", "/a/b", "javascript:go()", "data:text/html,a", "ftp://example.org", "two words"]
    {
        assert_eq!(address(written), Err(WebError::NotAnAddress), "{written}");
    }
    for written in ["https://ann:secret@example.org", "example.com@example.org/a"] {
        assert_eq!(address(written), Err(WebError::HoldsCredentials), "{written}");
    }
    assert_eq!(
        address(&format!("example.org/{}", "a".repeat(9000))),
        Err(WebError::AddressTooLong { most: 8192 })
    );
}

/// A search that went back over the text would never end on these.
#[test]
fn a_megabyte_of_near_links_is_passed_over() {
    for piece in ["a.", "1.1:", "a.b://", "http://", "a.org/(", "a-", "http://東."] {
        let text = format!("{} example.org/end", piece.repeat(1_000_000 / piece.len()));
        assert_eq!(links(&text).last().unwrap(), "https://example.org/end", "{piece}");
    }
}
