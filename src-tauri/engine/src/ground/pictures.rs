//! Pictures on their way to a model or the screen.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use throughline_context::{Image, Prompt};
use throughline_interchange::{AttachmentError, scaled_image, scaled_strips};
use throughline_models::Model;
use tokio::sync::Semaphore;

use super::locked::locked;
use super::storage::Storage;
use crate::api::{Cause, Result};

const MOST_SCALED_BYTES: usize = 48 * 1024 * 1024;
/// A photograph takes some 150 MB while it is scaled, and the screen asks for all of a message's at once.
const SHOWN_AT_ONCE: usize = 2;

/// A media type and the bytes.
type Encoded = (String, Vec<u8>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Scaling {
    blob: String,
    max_side: u32,
    in_strips: bool,
}

#[derive(Clone)]
pub struct Pictures {
    storage: Storage,
    /// Every turn sends the same pictures again, and scaling a photograph takes a moment.
    scaled: Arc<Mutex<HashMap<Scaling, Vec<Encoded>>>>,
    showing: Arc<Semaphore>,
    /// Blobs of which the person has been told that they cannot be read.
    told: Arc<Mutex<HashSet<String>>>,
}

impl Pictures {
    pub fn new(storage: Storage) -> Self {
        let showing = Arc::new(Semaphore::new(SHOWN_AT_ONCE));
        Self { storage, scaled: Arc::default(), showing, told: Arc::default() }
    }

    pub fn forget(&self) {
        locked(&self.scaled).clear();
    }

    /// Gives those that cannot be read, of which the model is told instead.
    pub fn load(&self, prompt: &mut Prompt, model: &Model) -> Vec<Image> {
        let mut unread = Vec::new();
        for message in &mut prompt.messages {
            for image in std::mem::take(&mut message.images) {
                let scaling =
                    Scaling { blob: image.blob.clone(), max_side: model.image_max_side, in_strips: true };
                let Ok(strips) = self.scaled(scaling) else {
                    message.text +=
                        &format!("\n\n[The image {} could not be read, and is not shown.]", image.name);
                    unread.push(image);
                    continue;
                };
                for (media_type, bytes) in strips {
                    message.images.push(Image { media_type, bytes, ..image.clone() });
                }
            }
        }
        unread
    }

    /// The names of those that are news. Every later turn meets the same ones.
    pub fn not_yet_told(&self, unread: Vec<Image>) -> Vec<String> {
        let mut told = locked(&self.told);
        unread.into_iter().filter(|image| told.insert(image.blob.clone())).map(|image| image.name).collect()
    }

    pub async fn for_screen(&self, blob: String, max_side: u32) -> Result<Encoded> {
        let scaling = Scaling { blob, max_side, in_strips: false };
        let is_ready = locked(&self.scaled).contains_key(&scaling);
        let _turn = if is_ready { None } else { self.showing.acquire().await.ok() };
        Ok(self.scaled(scaling)?.pop().ok_or(Cause::Picture { error: AttachmentError::DamagedImage })?)
    }

    fn scaled(&self, scaling: Scaling) -> Result<Vec<Encoded>> {
        if let Some(known) = locked(&self.scaled).get(&scaling) {
            return Ok(known.clone());
        }
        let bytes = self.storage.read(|db| db.blob(&scaling.blob))?;
        let scaled = if scaling.in_strips {
            scaled_strips(&bytes, scaling.max_side)
        } else {
            scaled_image(&bytes, scaling.max_side).map(|whole| vec![whole])
        };
        let scaled = scaled.map_err(|error| Cause::Picture { error })?;
        let mut known = locked(&self.scaled);
        if known.values().flatten().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_SCALED_BYTES {
            known.clear();
        }
        known.insert(scaling, scaled.clone());
        Ok(scaled)
    }
}
