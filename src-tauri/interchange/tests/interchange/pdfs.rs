//! Which files open, and what is said of the pages that are not read.

use lopdf::{Document, EncryptionState, EncryptionVersion, Permissions};
use throughline_context::{AttachmentContent, LeftOut};
use throughline_interchange::page_pictures;

use crate::attachments::{refusal, text_of};
use crate::pdf_maker::{Pdf, at, left_out, pdf, read, stream};

pub const HELLO: &str = "BT /F 12 Tf 50 600 Td (Hello there) Tj ET";
const SCAN: &str = "q 612 0 0 792 0 0 cm /Im Do Q ";

fn locked(user_password: &str) -> Vec<u8> {
    let mut document = Document::load_mem(&pdf(&[HELLO])).unwrap();
    let (owner_password, permissions) = ("owner", Permissions::empty());
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password,
        user_password,
        key_length: 128,
        permissions,
    };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn as_text(pdf: Vec<u8>) -> String {
    String::from_utf8(pdf).unwrap()
}

#[test]
fn each_page_has_its_mark_even_an_empty_one() {
    let text = "[Page 1]\n\n[Page 2]\nHello there\n\n[Page 3]\n".to_owned();
    let file = read(pdf(&["", HELLO, ""]));
    assert_eq!(file.content, AttachmentContent::Document { text, pages: vec![0, 10, 32] });
    assert_eq!(file.left_out, []);
}

#[test]
fn what_a_viewer_opens_is_read() {
    let good = as_text(pdf(&[HELLO]));
    let padding = "\0".repeat(3000);
    let files = [
        good.replacen("1 0 obj", "% note\n1 0 obj", 1),
        format!("{good}{padding}"),
        format!("Content-Type: application/pdf\r\n\r\n{good}{padding}"),
        good.replace('\n', "\r\n"),
        good.replace("/Length 41", "/Length 4"),
        good.split("xref").next().unwrap().to_owned(),
        good.replace("/Type /Pages", "/Type /Pages /Parent 2 0 R"),
    ];
    for file in files.into_iter().map(String::into_bytes).chain([locked("")]) {
        assert_eq!(text_of(file), "[Page 1]\nHello there\n");
    }
}

#[test]
fn locked_damaged_and_empty_files_each_say_so() {
    assert!(refusal(locked("secret")).contains("locked with a password"));
    assert!(refusal(&pdf(&[HELLO])[..200]).contains("PDF is damaged"));
    assert!(refusal(pdf(&[""])).contains("holds no text"));
    assert!(refusal(pdf(&[""; 5001])).contains("more than 5000 pages"));
}

#[test]
fn scans_are_named_whatever_stamps_they_bear() {
    let stamp = at(300, 20, &"Scanned with an app. ".repeat(9));
    let strips = "q 612 0 0 396 0 0 cm /Im Do Q q 612 0 0 396 0 396 cm /Im Do Q ";
    let shapes = format!("72 400 m {} f", "80 410 90 410 99 400 c ".repeat(400));
    let recognized = format!("{SCAN} 3 Tr {}", at(72, 400, "The words that were recognized."));
    let pages = [
        HELLO,
        SCAN,
        &format!("{SCAN}{stamp}"),
        &format!("{strips}{}", at(250, 400, "COPY")),
        &shapes,
        &recognized,
    ];
    assert_eq!(left_out(pdf(&pages)), [LeftOut::ScannedPages { pages: vec![2, 3, 4, 5] }]);
    assert_eq!(left_out(pdf(&[SCAN])), [LeftOut::ScannedPages { pages: vec![1] }]);
}

#[test]
fn a_font_that_does_not_say_its_letters_gives_a_picture_and_no_nonsense() {
    let font = "<< /Subtype /Type0 /BaseFont /Own /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 >>] >>";
    let file = read(Pdf { font, ..Pdf::default() }.with(&["BT /F 10 Tf 72 400 Td <002400250026> Tj ET"]));
    assert_eq!(file.text(), Some("[Page 1]\n"));
    assert_eq!(file.left_out, [LeftOut::ScannedPages { pages: vec![1] }]);
}

#[test]
fn illustrations_and_files_within_are_counted_but_not_a_logo() {
    let with = |side: u32| format!("q {side} 0 0 {side} 72 72 cm /Im Do Q {HELLO}");
    assert_eq!(left_out(pdf(&[&with(40)])), []);
    assert_eq!(left_out(pdf(&[&with(200), &with(200)])), [LeftOut::Pictures { count: 1 }]);
    let holding =
        Pdf { catalog: "/Names << /EmbeddedFiles << /Names [(a.xml) << >>] >> >>", ..Pdf::default() };
    assert_eq!(left_out(holding.with(&[HELLO])), [LeftOut::Objects { count: 1 }]);
}

#[test]
fn a_page_that_is_lost_or_past_the_limit_is_named_and_the_rest_is_read() {
    let whole = as_text(pdf(&[HELLO, HELLO]));
    let crowded = at(72, 400, &"a".repeat(500_001));
    let files = [
        whole.replace("/Contents 8 0 R", "/Contents 9 0 R").into_bytes(),
        whole.split("7 0 obj").next().unwrap().into(),
        pdf(&[HELLO, &crowded]),
    ];
    for file in files.map(read) {
        assert_eq!(file.text(), Some("[Page 1]\nHello there\n\n[Page 2]\n"));
        assert_eq!(file.left_out, [LeftOut::UnreadablePages { pages: vec![2] }]);
    }
}

#[test]
fn a_form_that_draws_itself_is_read_once() {
    let form = stream("/Subtype /Form /BBox [0 0 612 792]", &format!("{HELLO} /X Do"));
    assert_eq!(Pdf { objects: &[&form], ..Pdf::default() }.reads("/X Do"), "Hello there");
}

#[test]
fn a_page_is_drawn_as_it_is_shown() {
    let turned = Pdf { page: "/Rotate 90", ..Pdf::default() }.with(&["", "612 0 0 396 0 0 cm /Im Do"]);
    let [Some(jpeg), None] = &page_pictures(&turned, &[2, 3], 88).unwrap()[..] else { panic!() };
    let picture = image::load_from_memory(jpeg).unwrap().to_luma8();
    assert!(picture.width() >= 87 && picture.height() < 70);
    assert!(picture[(10, 30)][0].abs_diff(b'@') < 8 && picture[(70, 30)][0] > 247);
}
