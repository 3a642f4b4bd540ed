//! Images: their size, and a copy that every provider accepts.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};
use throughline_context::Strips;

use super::error::AttachmentError;
use super::heic;
use crate::limits::IMAGE_PIXELS;

/// The strictest provider takes 5 MB, counted in base64.
const SENT_BYTES: usize = 3_700_000;
const JPEG_QUALITY: u8 = 85;
const WEB_PAGE_SIDE: u32 = 2_048;

/// A media type and the bytes.
type Encoded = (String, Vec<u8>);

impl From<ImageError> for AttachmentError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TOO_MANY_PIXELS,
            ImageError::Unsupported(_) => Self::UnsupportedImage,
            _ => Self::DamagedImage,
        }
    }
}

/// `None` for anything but the kinds that can be decoded here.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    if heic::is_heic(bytes) {
        return Some(heic::MEDIA_TYPE);
    }
    match image::guess_format(bytes).ok()? {
        format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP) => {
            Some(format.to_mime_type())
        }
        _ => None,
    }
}

pub fn is_other_image(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// Reads the header alone, so that a small file cannot claim a huge canvas and get the memory for it.
fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), AttachmentError> {
    let format = image::guess_format(bytes)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => Err(AttachmentError::DamagedImage),
        pixels if pixels > IMAGE_PIXELS => Err(AttachmentError::TOO_MANY_PIXELS),
        _ => {
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            Ok((decoder, orientation))
        }
    }
}

/// A file that does not end as its kind does may be cut short, and is decoded to find out.
pub fn upright_size(bytes: &[u8]) -> Result<(u32, u32), AttachmentError> {
    if !has_its_ending(bytes) {
        return decode(bytes).map(|image| (image.width(), image.height()));
    }
    stated_size(bytes)
}

fn has_its_ending(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => bytes.ends_with(b"IEND\xAE\x42\x60\x82"),
        Ok(ImageFormat::Jpeg) => bytes.ends_with(b"\xFF\xD9"),
        Ok(ImageFormat::Gif) => bytes.ends_with(b"\0;"),
        Ok(ImageFormat::WebP) => {
            bytes.get(4..8) == Some(&(bytes.len().saturating_sub(8) as u32).to_le_bytes()[..])
        }
        _ => true,
    }
}

fn stated_size(bytes: &[u8]) -> Result<(u32, u32), AttachmentError> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    if heic::is_heic(bytes) {
        return heic::size(bytes);
    }
    let (decoder, orientation) = open(bytes)?;
    let (width, height) = decoder.dimensions();
    let on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    Ok(if on_its_side { (height, width) } else { (width, height) })
}

pub fn decode(bytes: &[u8]) -> Result<DynamicImage, AttachmentError> {
    let decode = || {
        if heic::is_heic(bytes) {
            return heic::decode(bytes);
        }
        let (decoder, orientation) = open(bytes)?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image)
    };
    std::panic::catch_unwind(decode).unwrap_or(Err(AttachmentError::DamagedImage))
}

/// A media type and a PNG or JPEG: upright, at most `max_side` pixels a side, and small enough for
/// every provider. An image that is all of these comes back untouched.
pub fn scaled_image(bytes: &[u8], max_side: u32) -> Result<Encoded, AttachmentError> {
    if let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) {
        let (decoder, orientation) = open(bytes)?;
        let (width, height) = decoder.dimensions();
        if orientation == Orientation::NoTransforms
            && width.max(height) <= max_side
            && bytes.len() <= SENT_BYTES
        {
            return encoded(format, bytes.to_vec());
        }
    }
    scaled(decode(bytes)?, max_side, is_drawn(bytes))
}

/// The same for each of the [`Strips`] in which a model gets it.
pub fn scaled_strips(bytes: &[u8], max_side: u32) -> Result<Vec<Encoded>, AttachmentError> {
    let (width, height) = stated_size(bytes)?;
    let strips = Strips::of(width, height);
    if strips.count == 1 {
        return Ok(vec![scaled_image(bytes, max_side)?]);
    }
    let image = decode(bytes)?;
    let strip = |(left, top)| {
        scaled(image.crop_imm(left, top, strips.width, strips.height), max_side, is_drawn(bytes))
    };
    strips.corners().map(strip).collect()
}

/// A media type and the file itself, or a copy where browsers do not show its kind.
pub fn for_web_page(bytes: &[u8]) -> Option<(String, Cow<'_, [u8]>)> {
    if heic::is_heic(bytes) {
        return scaled_image(bytes, WEB_PAGE_SIDE)
            .ok()
            .map(|(media_type, copy)| (media_type, Cow::Owned(copy)));
    }
    Some((media_type(bytes)?.to_owned(), Cow::Borrowed(bytes)))
}

fn is_drawn(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Gif))
}

fn encoded(format: ImageFormat, bytes: Vec<u8>) -> Result<Encoded, AttachmentError> {
    Ok((format.to_mime_type().to_owned(), bytes))
}

fn scaled(mut image: DynamicImage, max_side: u32, is_drawn: bool) -> Result<Encoded, AttachmentError> {
    let longest = image.width().max(image.height());
    let mut side = max_side.clamp(1, longest);
    if side < longest {
        image = image.resize(side, side, FilterType::Triangle);
    }
    // Screenshots and drawings keep their sharp edges where they can.
    if is_drawn {
        let mut png = Vec::new();
        image.write_to(Cursor::new(&mut png), ImageFormat::Png)?;
        if png.len() <= SENT_BYTES {
            return encoded(ImageFormat::Png, png);
        }
    }
    loop {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&on_white(&image))?;
        if jpeg.len() <= SENT_BYTES {
            return encoded(ImageFormat::Jpeg, jpeg);
        }
        side -= side / 4;
        image = image.resize(side, side, FilterType::Triangle);
    }
}

/// JPEG has no transparency, and dropping it would leave dark writing on black.
fn on_white(image: &DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.to_rgb8();
    }
    let rgba = image.to_rgba8();
    RgbImage::from_fn(rgba.width(), rgba.height(), |x, y| {
        let [red, green, blue, alpha] = rgba.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|channel| (channel * alpha / 255 + 255 - alpha) as u8))
    })
}
