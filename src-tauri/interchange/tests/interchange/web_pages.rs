use encoding_rs::{KOI8_R, SHIFT_JIS, WINDOWS_1251};
use throughline_context::{Attachment, LeftOut};
use throughline_interchange::{AttachmentError, read_attachment, read_fetched};

use crate::pdf_maker::{at, pdf};

const PROSE: &str = "<p>The kettle is filled from the cold tap, since water that has stood in a tank tastes flat, \
                     and it is taken off the heat as soon as it boils.</p>";

fn fetched(media_type: &str, bytes: impl Into<Vec<u8>>) -> Result<Attachment, AttachmentError> {
    read_fetched("https://example.org/drinks/tea?page=2", media_type, "tea", bytes.into())
        .map(|(file, _)| file)
}

fn text(media_type: &str, bytes: impl Into<Vec<u8>>) -> String {
    fetched(media_type, bytes).unwrap().text().unwrap().trim().to_owned()
}

#[test]
fn a_page_gives_its_main_text_with_absolute_links_and_says_so() {
    let page = format!(
        r##"<title>How to make
        good tea</title><meta name="author" content="The kitchen"><nav><a href="/">Start</a></nav>
        <article>{}<h2 class="code-header">Amounts</h2><p><a href="/like"><i></i></a>Use 2.5 g for 10<sup>2</sup> ml, as with <a href="../coffee#top">coffee</a>
        and the other drinks that are described <a href="#below">below</a>.</p>
        <table><tr><th>Tea<th>Minutes<tr><td>Green<td>2<tr><td>Black<td>4</table></article><footer>Imprint</footer>"##,
        PROSE.repeat(5)
    );
    let file = fetched("text/html", page).unwrap();
    assert_eq!((&*file.name, &*file.media_type), ("How to make good tea", "text/html"));
    let text = file.text().unwrap();
    assert!(text.starts_with("# How to make good tea\nThe kitchen\nThe kettle"), "{text}");
    assert!(
        text.contains("## Amounts\nUse 2.5 g for 10² ml, as with coffee (https://example.org/coffee) and"),
        "{text}"
    );
    assert!(text.contains("described below.") && text.contains("Tea | Minutes\nGreen | 2\n"), "{text}");
    assert!(!text.contains("Start") && !text.contains("Imprint"), "{text}");
    assert_eq!(file.left_out, [LeftOut::AroundMainText]);
}

#[test]
fn a_page_with_no_one_article_is_read_whole() {
    let list = fetched("text/html", r#"<base href="/menu/"><ul><li><a href="green">Green</a></ul>"#).unwrap();
    assert_eq!((&*list.name, list.text().unwrap()), ("tea", "- Green (https://example.org/menu/green)\n"));

    let answers = format!(r#"<div class="comment">{PROSE}<p>An answer.</p></div>"#).repeat(6);
    let thread = format!(r#"<article>{}</article><div id="comments">{answers}</div>"#, PROSE.repeat(5));
    assert_eq!(text("text/html", thread).matches("An answer.").count(), 6);
    let forum = format!("<body><script src=a.js></script><noscript>{answers}</noscript>");
    assert_eq!(text("text/html", forum).matches("An answer.").count(), 6);
}

#[test]
fn a_page_that_its_scripts_fill_is_refused() {
    let app = "<title>App</title><script src=a.js></script><body><noscript>You need to enable JavaScript to run \
               this app.</noscript><div id=root>Loading…</div>";
    assert_eq!(fetched("text/html", app), Err(AttachmentError::NeedsScripts));
    assert_eq!(fetched("text/html", "<title>Nothing</title>"), Err(AttachmentError::Empty));
}

#[test]
fn the_charset_is_the_servers_or_else_the_pages() {
    let wrong_meta = KOI8_R.encode("<meta charset=windows-1251><p>Чай").0;
    assert_eq!(text("text/html; Charset=\"KOI8-R\"", wrong_meta), "Чай");
    let meta = "<meta http-equiv=Content-Type content='text/html; charset=Shift_JIS'><p>茶";
    assert_eq!(text("text/html", SHIFT_JIS.encode(meta).0), "茶");
    assert_eq!(text("text/plain; charset=koi8-r", KOI8_R.encode("Я").0), "Я");
    let unnamed = "Чайник наполняют холодной водой и снимают с огня.";
    assert_eq!(text("text/html", WINDOWS_1251.encode(unnamed).0), unnamed);
    assert_eq!(text("text/html; charset=iso-8859-1", "<p>Thé"), "Thé");
    assert_eq!(text("text/html; charset=utf-8", b"<p>Th\xe9 vert"), "Th\u{fffd} vert");
}

#[test]
fn other_files_are_read_as_if_attached_whatever_their_server_calls_them() {
    let picture = include_bytes!("red-and-blue.heic").as_slice();
    for (media_type, bytes) in [
        ("text/html", picture),
        ("application/octet-stream", &pdf(&[&at(72, 700, "Green tea")])),
        ("text/html", br"{\rtf1 Green tea}"),
        ("application/json", br#"{"tea": "<b>green</b>"}"#),
        ("", b"tea,minutes\ngreen,2\nblack,4\n"),
    ] {
        assert_eq!(fetched(media_type, bytes).unwrap(), read_attachment("tea", bytes.to_vec()).unwrap().0);
    }
    assert_eq!(fetched("video/mp4", b"\0\0\0\x18ftypmp42\0\0"), Err(AttachmentError::Unsupported));
}
