//! Pictures on their way to a model or the screen.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use throughline_context::{Image, Prompt, Role, SessionId};
use throughline_interchange::{AttachmentError, page_pictures, scaled_image, scaled_strips};
use throughline_models::{Model, SentPictures};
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
    parts: Parts,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Parts {
    Whole,
    Strips,
    /// Of a PDF. One that cannot be drawn has no bytes, so that later turns do not wait for it again.
    Pages(Vec<u32>),
}

#[derive(Default)]
pub struct Loaded {
    pub sent: SentPictures,
    pub unread: Vec<Image>,
    /// For want of room in the request.
    pub left_out: Vec<Image>,
}

impl Loaded {
    /// False where the request has no room for it. The limit on bytes never costs the newest message a picture.
    fn take(&mut self, bytes: &[u8], is_older: bool, model: &Model) -> bool {
        let (count, bytes) = (self.sent.count + 1, self.sent.bytes.saturating_add(bytes.len() as u32));
        let fits = model.pictures.count.is_none_or(|most| count <= most)
            && (!is_older || model.pictures.bytes.is_none_or(|most| bytes <= most));
        if fits {
            self.sent = SentPictures { count, bytes, has_older: is_older };
        }
        fits
    }
}

#[derive(Clone)]
pub struct Pictures {
    storage: Storage,
    /// Every turn sends the same pictures again, and scaling a photograph takes a moment.
    scaled: Arc<Mutex<HashMap<Scaling, Vec<Encoded>>>>,
    showing: Arc<Semaphore>,
    /// The pictures of which the person has been told, in each chat, that the model does not see them.
    told: Arc<Mutex<HashSet<(SessionId, String, String)>>>,
}

impl Pictures {
    pub fn new(storage: Storage) -> Self {
        let showing = Arc::new(Semaphore::new(SHOWN_AT_ONCE));
        Self { storage, scaled: Arc::default(), showing, told: Arc::default() }
    }

    pub fn forget(&self) {
        locked(&self.scaled).clear();
    }

    /// Newest first, as far as the provider takes them. The model is told of each that it is not shown.
    pub fn load(&self, prompt: &mut Prompt, model: &Model) -> Loaded {
        let mut loaded = Loaded::default();
        let answered = prompt.messages.iter().rposition(|message| message.role == Role::User).unwrap_or(0);
        let (mut is_full, mut first_changed) = (false, answered);
        for (index, message) in prompt.messages.iter_mut().enumerate().rev() {
            let mut shown = Vec::new();
            for image in std::mem::take(&mut message.images).into_iter().rev() {
                let mut scaled = if is_full { Vec::new() } else { self.for_model(&image, model) };
                if !is_full && let Some(name) = name_of_missing(&image, &scaled) {
                    message.text += &format!("\n\n[The image {name} could not be read, and is not shown.]");
                    loaded.unread.insert(0, Image { name, ..image.clone() });
                }
                scaled.retain(|(_, bytes)| !bytes.is_empty());
                let fitting = scaled
                    .iter()
                    .take_while(|(_, bytes)| loaded.take(bytes, index < answered, model))
                    .count();
                is_full |= fitting < scaled.len();
                if is_full {
                    let name = match fitting {
                        0 => image.name.clone(),
                        _ => format!("{} ({}–{} / {})", image.name, fitting + 1, scaled.len(), scaled.len()),
                    };
                    message.text +=
                        &format!("\n\n[The image {name} is not shown: this request can hold no more.]");
                    loaded.left_out.push(Image { name, ..image.clone() });
                    first_changed = index.min(answered);
                }
                let parts = scaled.into_iter().take(fitting).rev();
                shown.extend(parts.map(|(media_type, bytes)| Image { media_type, bytes, ..image.clone() }));
            }
            shown.reverse();
            message.images = shown;
        }
        // Earlier turns' reasoning was signed with those pictures before it.
        prompt.messages[first_changed..answered].iter_mut().for_each(|message| message.provider_data = None);
        loaded
    }

    pub fn is_unreadable(&self, image: &Image, model: &Model) -> bool {
        name_of_missing(image, &self.for_model(image, model)).is_some()
    }

    fn for_model(&self, image: &Image, model: &Model) -> Vec<Encoded> {
        let parts = if image.pages.is_empty() { Parts::Strips } else { Parts::Pages(image.pages.clone()) };
        self.scaled(Scaling { blob: image.blob.clone(), max_side: model.pictures.side, parts })
            .unwrap_or_default()
    }

    /// The names of those that are news. Every later turn meets the same ones.
    pub fn not_yet_told(&self, session: &SessionId, unseen: Vec<Image>) -> Vec<String> {
        let mut told = locked(&self.told);
        let is_news = |image: &Image| told.insert((session.clone(), image.blob.clone(), image.name.clone()));
        unseen.into_iter().filter(is_news).map(|image| image.name).collect()
    }

    pub async fn for_screen(&self, blob: String, max_side: u32) -> Result<Encoded> {
        let scaling = Scaling { blob, max_side, parts: Parts::Whole };
        let is_ready = locked(&self.scaled).contains_key(&scaling);
        let _turn = if is_ready { None } else { self.showing.acquire().await.ok() };
        Ok(self.scaled(scaling)?.pop().ok_or(Cause::Picture { error: AttachmentError::DamagedImage })?)
    }

    fn scaled(&self, scaling: Scaling) -> Result<Vec<Encoded>> {
        if let Some(known) = locked(&self.scaled).get(&scaling) {
            return Ok(known.clone());
        }
        let bytes = self.storage.read(|db| db.blob(&scaling.blob))?;
        let scaled = match &scaling.parts {
            Parts::Whole => scaled_image(&bytes, scaling.max_side).map(|whole| vec![whole]),
            Parts::Strips => scaled_strips(&bytes, scaling.max_side),
            Parts::Pages(pages) => {
                let jpegs = page_pictures(&bytes, pages, scaling.max_side).unwrap_or_default();
                Ok(jpegs
                    .into_iter()
                    .map(|jpeg| ("image/jpeg".to_owned(), jpeg.unwrap_or_default()))
                    .collect())
            }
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

/// "photo.png", or "lease.pdf (p. 2, 5)".
fn name_of_missing(image: &Image, scaled: &[Encoded]) -> Option<String> {
    if image.pages.is_empty() {
        return scaled.is_empty().then(|| image.name.clone());
    }
    let is_missing = |index: usize| scaled.get(index).is_none_or(|(_, bytes)| bytes.is_empty());
    let missing = image.pages.iter().enumerate().filter(|&(index, _)| is_missing(index));
    let pages: Vec<String> = missing.map(|(_, page)| page.to_string()).collect();
    (!pages.is_empty()).then(|| format!("{} (p. {})", image.name, pages.join(", ")))
}
