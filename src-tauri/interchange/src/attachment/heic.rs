//! Photos as phones save them. The decoder turns them upright.

use heic_rs::{DecodeOptions, Error, PixelLayout};
use image::{DynamicImage, RgbImage, RgbaImage};

use super::error::AttachmentError;
use crate::limits::IMAGE_PIXELS;

pub const MEDIA_TYPE: &str = "image/heic";

impl From<Error> for AttachmentError {
    fn from(error: Error) -> Self {
        match error {
            Error::PixelLimit { .. } => Self::TOO_MANY_PIXELS,
            Error::Unsupported(_) => Self::UnsupportedImage,
            _ => Self::DamagedImage,
        }
    }
}

pub fn is_heic(bytes: &[u8]) -> bool {
    matches!(
        bytes.get(4..12),
        Some(b"ftypheic" | b"ftypheix" | b"ftypheim" | b"ftypheis" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1")
    )
}

pub fn size(bytes: &[u8]) -> Result<(u32, u32), AttachmentError> {
    let info = heic_rs::probe(bytes)?;
    heic_rs::image::check_pixels(info.width, info.height, IMAGE_PIXELS)?;
    Ok((info.width, info.height))
}

pub fn decode(bytes: &[u8]) -> Result<DynamicImage, AttachmentError> {
    let has_alpha = heic_rs::probe(bytes)?.has_alpha;
    let layout = if has_alpha { PixelLayout::Rgba8 } else { PixelLayout::Rgb8 };
    let options = DecodeOptions::default().with_layout(layout).with_max_pixels(Some(IMAGE_PIXELS));
    let heic_rs::Image { data, width, height, .. } = heic_rs::decode(bytes, &options)?;
    let image = if has_alpha {
        RgbaImage::from_raw(width, height, data).map(DynamicImage::from)
    } else {
        RgbImage::from_raw(width, height, data).map(DynamicImage::from)
    };
    image.ok_or(AttachmentError::DamagedImage)
}
