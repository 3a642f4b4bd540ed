//! The very files that `Embedder::MODEL` names. Vectors from any others would not match the stored ones.

use throughline_context::LocalCause;

use crate::Result;
use crate::hub::Repository;

const NAME: &str = "ibm-granite/granite-embedding-97m-multilingual-r2";
const COMMIT: &str = "d0638e6c9b1f30388df3fd3187951b547c422883";
const FILES: [(&str, &str); 4] = [
    ("config.json", "774645fd28bb27f79c33a67f7051256ed2fa9a09"),
    ("model.safetensors", "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"),
    ("tokenizer.json", "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"),
    ("tokenizer_config.json", "6a228fd8b96ac3833a7878c92653c9dc4f85ac5d"),
];

pub fn repository(hub: &str) -> Result<Repository> {
    let missing = match Repository::open(hub, NAME, COMMIT) {
        Err(missing @ (LocalCause::NotOnHub { .. } | LocalCause::HubForbids { .. })) => missing,
        pinned => return pinned,
    };
    // A mirror may keep only the newest commit, which will do as long as these files are the same in it.
    let mut newest = Repository::open(hub, NAME, "main")?;
    newest.files.retain(|file| FILES.iter().any(|(path, hash)| file.path == *path && file.hash() == *hash));
    if newest.files.len() == FILES.len() { Ok(newest) } else { Err(missing) }
}
