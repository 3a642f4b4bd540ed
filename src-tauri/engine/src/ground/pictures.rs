//! Pictures on their way to a model or the screen.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use throughline_context::Prompt;
use throughline_interchange::scaled_image;
use throughline_models::Model;

use super::locked::locked;
use super::storage::Storage;
use crate::api::{Cause, Result};

const MOST_SCALED_BYTES: usize = 48 * 1024 * 1024;

/// A media type and the bytes.
type Encoded = (String, Vec<u8>);

#[derive(Clone)]
pub struct Pictures {
    storage: Storage,
    /// Every turn sends the same pictures again, and scaling a photograph takes a moment.
    scaled: Arc<Mutex<HashMap<(String, u32), Encoded>>>,
}

impl Pictures {
    pub fn new(storage: Storage) -> Self {
        Self { storage, scaled: Arc::default() }
    }

    pub fn forget(&self) {
        locked(&self.scaled).clear();
    }

    /// A picture that cannot be read is left out, and the message still names it.
    pub fn load(&self, prompt: &mut Prompt, model: &Model) {
        for message in &mut prompt.messages {
            message.images.retain_mut(|image| {
                let Ok(scaled) = self.scaled(&image.blob, model.image_max_side) else { return false };
                (image.media_type, image.bytes) = scaled;
                true
            });
        }
    }

    pub fn scaled(&self, blob: &str, max_side: u32) -> Result<Encoded> {
        let key = (blob.to_owned(), max_side);
        if let Some(known) = locked(&self.scaled).get(&key) {
            return Ok(known.clone());
        }
        let bytes = self.storage.read(|db| db.blob(blob))?;
        let scaled = scaled_image(&bytes, max_side).map_err(|error| Cause::Picture { error })?;
        let mut known = locked(&self.scaled);
        if known.values().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_SCALED_BYTES {
            known.clear();
        }
        known.insert(key, scaled.clone());
        Ok(scaled)
    }
}
