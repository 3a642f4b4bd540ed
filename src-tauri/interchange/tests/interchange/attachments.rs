use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageEncoder, ImageFormat, RgbImage, RgbaImage};
use throughline_context::AttachmentContent;
use throughline_interchange::{read_attachment, read_attachment_file, scaled_image};

use crate::fixtures::png;
use crate::harness::{folder, with_stated_size, zipped};

pub fn text_of(bytes: impl Into<Vec<u8>>) -> String {
    read_attachment("misnamed.png", bytes.into()).unwrap().0.text().unwrap().to_owned()
}

pub fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    read_attachment("file", bytes.into()).unwrap_err().to_string()
}

pub fn docx(body: &str) -> Vec<u8> {
    zipped(&[("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes())])
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    let windows = "\u{FEFF}naïve\r\n%PDF-1.4 世界\r\n";
    assert_eq!(text_of(windows), "naïve\n%PDF-1.4 世界\n");
    assert_eq!(
        text_of(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        text_of(windows)
    );
    let hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(read_attachment("a", b"abc".into()).unwrap().1.hash, hash);
}

#[test]
fn each_refusal_names_its_cause() {
    let mut cut_image = png(64, 64);
    cut_image.truncate(60);
    let cases: [(Vec<u8>, &str); 9] = [
        (b" \n".into(), "holds no text"),
        (b"caf\xE9".into(), "not in UTF-8"),
        (b"\x7FELF\0\0".into(), "kind of file"),
        (zipped(&[("xl/workbook.xml", b"")]), "kind of file"),
        (b"\0\0\0\x18ftypavif".into(), "kind of image"),
        (b"\xD0\xCF\x11\xE0\0".into(), "older Office file"),
        (cut_image, "image is damaged"),
        (docx("<w:p></w:t>"), "document is damaged"),
        (with_stated_size(docx(""), 300 << 20), "unpacks to more than 256 MB"),
    ];
    for (bytes, cause) in cases {
        let refusal = refusal(bytes);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_is_refused_by_its_size_and_a_folder_as_such() {
    let folder = folder(&[("notes.md", b"Hello")]);
    let path = folder.path().join("notes.md");
    assert_eq!(read_attachment_file(&path).unwrap().0.name, "notes.md");
    std::fs::File::options().write(true).open(&path).unwrap().set_len(51 << 20).unwrap();
    assert!(read_attachment_file(&path).unwrap_err().to_string().contains("larger than 50 MB"));
    assert!(read_attachment_file(folder.path()).unwrap_err().to_string().contains("not a file"));
}

#[test]
fn docx_keeps_its_layout_and_accepts_tracked_changes() {
    let cell = |text: &str| format!("<w:tc><w:p><w:t>{text}</w:t></w:p></w:tc>");
    let body = format!(
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs><w:rPr><w:del/></w:rPr></w:pPr><w:t>Fish &amp; </w:t>\
         <w:moveFrom><w:t>old</w:t></w:moveFrom><w:ins><w:t>chips&#33;</w:t></w:ins><w:tab/><w:t>4</w:t></w:p>\
         <w:p><w:pPr><w:numPr/></w:pPr><w:t>Salt</w:t><mc:Fallback><w:t>Salt</w:t></mc:Fallback></w:p>\
         <w:tbl><w:tr>{}{}</w:tr><w:tr>{}{}</w:tr></w:tbl>",
        cell("a"),
        cell("b"),
        cell("1"),
        cell("2")
    );
    assert_eq!(text_of(docx(&body)), "Fish & chips!\t4\n- Salt\na | b\n1 | 2");
}

#[test]
fn a_small_file_cannot_claim_a_huge_canvas() {
    let gif = b"GIF89a\xFF\xFF\xFF\xFF\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    assert!(refusal(*gif).contains("120 megapixels"));
    assert!(scaled_image(gif, 100).unwrap_err().to_string().contains("120 megapixels"));
}

fn scaled(bytes: &[u8], max_side: u32) -> (String, DynamicImage) {
    let (media_type, bytes) = scaled_image(bytes, max_side).unwrap();
    assert!(bytes.len() * 4 / 3 < 5_000_000);
    assert_eq!(image::guess_format(&bytes).unwrap().to_mime_type(), media_type);
    (media_type, image::load_from_memory(&bytes).unwrap())
}

#[test]
fn an_image_is_changed_only_where_it_must_be() {
    assert_eq!(scaled_image(&png(40, 20), 40).unwrap(), ("image/png".into(), png(40, 20)));
    assert_eq!(scaled(&png(40, 20), 10).1.dimensions(), (10, 5));
    assert_eq!(scaled(&png(400, 1), 10).1.dimensions(), (10, 1));

    let mut clear = Cursor::new(Vec::new());
    RgbaImage::new(8, 8).write_to(&mut clear, ImageFormat::WebP).unwrap();
    let (media_type, image) = scaled(clear.get_ref(), 100);
    assert_eq!((media_type.as_str(), image.width(), image.get_pixel(0, 0).0), ("image/jpeg", 8, [255; 4]));
}

#[test]
fn a_photo_on_its_side_is_turned_upright() {
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    let turned_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turned_right.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::new(32, 16)).unwrap();
    assert_eq!(scaled(&jpeg, 100).1.dimensions(), (16, 32));
    assert_eq!(
        read_attachment("a", jpeg).unwrap().0.content,
        AttachmentContent::Image { width: 16, height: 32 }
    );
}

#[test]
fn a_heavy_file_is_made_light_even_within_the_side() {
    let mut heavy = png(10, 10);
    heavy.resize(4_000_000, 0);
    assert_eq!(scaled(&heavy, 100).1.dimensions(), (10, 10));
}
