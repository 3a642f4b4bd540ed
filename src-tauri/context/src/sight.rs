//! Which of a message's pictures and scanned pages a model is shown.

use crate::{Attachment, Image, LeftOut, Message, Role};

/// What providers charge for a picture of a page.
pub(crate) const PAGE_TOKENS: u32 = 1_600;
/// Past this, Anthropic takes only smaller pictures, and a request grows too heavy to send each turn.
const MOST_PAGES: u32 = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sight {
    pub(crate) pictures: bool,
    /// How many scanned pages may go as pictures.
    pages: usize,
}

/// Whether it sees pictures. It has no room for scanned pages.
impl From<bool> for Sight {
    fn from(pictures: bool) -> Self {
        Self { pictures, pages: 0 }
    }
}

impl Sight {
    /// One message's scanned pages may take half of the window.
    pub fn new(vision: bool, window: u32) -> Self {
        let pages = if vision { (window / 2 / PAGE_TOKENS).min(MOST_PAGES) } else { 0 };
        Self { pictures: vision, pages: pages as usize }
    }
}

impl Message {
    /// Each file that a request carries, with what is left for it by those before.
    pub fn files_in(&self, sight: Sight) -> impl Iterator<Item = (&Attachment, Sight)> {
        let is_result = self.step.is_some();
        let mut left = if self.role == Role::User || is_result { sight } else { Sight::default() };
        let kept = usize::from(self.kept_document().is_some());
        self.attachments[kept..].iter().map(move |file| {
            let sight = left;
            left.pages -= file.scans_in(sight).0.len();
            // Nobody chose a result's pictures, so they get no more of the window than scanned pages do.
            if is_result {
                left.pages = left.pages.saturating_sub(1);
                left.pictures &= left.pages > 0;
            }
            (file, sight)
        })
    }

    pub(crate) fn images(&self, sight: Sight) -> Vec<Image> {
        self.files_in(sight).filter_map(|(file, sight)| file.image(sight)).collect()
    }
}

impl Attachment {
    /// Its scanned pages that go as pictures, and the others.
    pub fn scans_in(&self, sight: Sight) -> (&[u32], &[u32]) {
        for left_out in &self.left_out {
            if let LeftOut::ScannedPages { pages } = left_out {
                let seen = if self.blob.is_some() { sight.pages } else { 0 };
                return pages.split_at(seen.min(pages.len()));
            }
        }
        (&[], &[])
    }

    /// What to send for the model's eyes, if anything.
    pub(crate) fn image(&self, sight: Sight) -> Option<Image> {
        if self.tokens_seen(sight) == 0 {
            return None;
        }
        self.image_of(self.scans_in(sight).0.to_vec())
    }

    /// Of these pages, or with none, of the picture that it is.
    pub(crate) fn image_of(&self, pages: Vec<u32>) -> Option<Image> {
        Some(Image {
            name: self.name.clone(),
            blob: self.blob.clone()?,
            pages,
            media_type: self.media_type.clone(),
            bytes: Vec::new(),
        })
    }

    pub(crate) fn tokens_seen(&self, sight: Sight) -> u32 {
        if !sight.pictures || self.blob.is_none() {
            return 0;
        }
        self.image_tokens() + self.scans_in(sight).0.len() as u32 * PAGE_TOKENS
    }
}
