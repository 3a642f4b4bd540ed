//! Long screenshots, photos from phones, and pictures that cannot be read.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{GenericImageView, GrayImage, ImageFormat, Luma};
use serde_json::{Value, json};
use throughline_context::{AttachmentContent, LeftOut};
use throughline_interchange::{ExportFormat, read_attachment, scaled_image, scaled_strips};

use crate::fixtures::png;
use crate::harness::{chat, exported, import_bytes};

/// Written by libheif: 128 × 64, red on the left and blue on the right.
const HEIC: &[u8] = include_bytes!("red-and-blue.heic");

fn chat_with(name: &str, bytes: &[u8]) -> String {
    let address = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes));
    let picture: Value = json!({"type": "image_url", "name": name, "image_url": {"url": address}});
    json!({"messages": [{"role": "user", "content": [picture]}]}).to_string()
}

#[test]
fn a_long_screenshot_goes_in_strips_that_keep_its_width_and_lose_no_line() {
    let mut file = Cursor::new(Vec::new());
    GrayImage::from_fn(60, 2_550, |_, y| Luma([(y / 10) as u8]))
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    let strips = scaled_strips(file.get_ref(), 1_024).unwrap();
    assert_eq!(strips.len(), 3);
    let mut reached = 1;
    for (_, strip) in strips {
        let strip = image::load_from_memory(&strip).unwrap().to_luma8();
        assert_eq!(strip.width(), 60);
        assert!(strip.get_pixel(0, 0).0[0] < reached, "strips overlap");
        reached = strip.get_pixel(0, strip.height() - 1).0[0];
    }
    assert_eq!(reached, 254);
    assert_eq!(scaled_strips(&png(40, 20), 40).unwrap(), [("image/png".into(), png(40, 20))]);
}

#[test]
fn a_heic_photo_goes_to_models_and_web_pages_as_jpeg() {
    let (attachment, _) = read_attachment("IMG_0001.HEIC", HEIC.into()).unwrap();
    assert_eq!(attachment.content, AttachmentContent::Image { width: 128, height: 64 });
    let (media_type, sent) = scaled_image(HEIC, 1_024).unwrap();
    let sent = image::load_from_memory(&sent).unwrap();
    assert_eq!((media_type.as_str(), sent.dimensions()), ("image/jpeg", (128, 64)));
    let ([red, _, no_blue, _], [no_red, _, blue, _]) = (sent.get_pixel(20, 30).0, sent.get_pixel(100, 30).0);
    assert!(red.min(blue) > 220 && no_red.max(no_blue) < 35);

    assert!(exported(ExportFormat::Html, &[chat(chat_with("a", HEIC))]).contains("data:image/jpeg;base64,"));
    let cut = read_attachment("a", HEIC[..HEIC.len() / 2].into()).unwrap_err();
    assert!(cut.to_string().contains("image is damaged"), "{cut}");
}

#[test]
fn an_imported_picture_that_cannot_be_read_is_named_and_its_chat_is_kept() {
    let whole = png(300, 300);
    for bytes in [&whole[..whole.len() - 40], &whole[..20], &[0; 64], &HEIC[..HEIC.len() - 20]] {
        let imported = import_bytes(chat_with("scan.png", bytes));
        assert_eq!(imported.skipped.len(), 1, "{} bytes", bytes.len());
        assert!(imported.skipped[0].contains("“scan.png” could not be read"), "{:?}", imported.skipped);
        let file = &imported.chats[0].entries[0].message.attachments[0];
        assert_eq!((file.name.as_str(), &file.left_out[..]), ("scan.png", &[LeftOut::WholeFile][..]));
    }
    let with_trailer = [&whole[..], b"padding"].concat();
    assert_eq!(chat(chat_with("scan.png", &with_trailer)).blobs.len(), 1);
}
