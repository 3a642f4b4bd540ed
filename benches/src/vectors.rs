//! The embedding model and the vectors that it has made, kept beside the program from run to run.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use throughline_engine::api::Request;
use throughline_local_pipe::Embedder;
use throughline_store::{Shelf, Slot, Store};
use tokio_util::sync::CancellationToken;

use crate::Outcome;
use crate::bench::Bench;

const HASH_BYTES: usize = 32;

pub struct KeptVectors {
    pub embedder: Embedder,
    models: PathBuf,
    /// Each record is a text's hash and its vector.
    file: File,
    by_hash: HashMap<Vec<u8>, Vec<i8>>,
}

impl KeptVectors {
    pub async fn open() -> Outcome<Self> {
        let program = std::env::current_exe()?;
        let folder = program.with_file_name("kept-vectors");
        let models = folder.join("models");
        let embedder = Embedder::new(Some(program), &models);
        embedder.install(drop, CancellationToken::new()).await?;
        let path = folder.join(Embedder::MODEL);
        let file = File::options().create(true).append(true).open(&path)?;
        let mut by_hash = HashMap::new();
        let bytes = fs::read(path)?;
        let records = bytes.chunks_exact(HASH_BYTES + Embedder::WIDTH);
        file.set_len((bytes.len() - records.remainder().len()) as u64)?;
        for record in records {
            let (hash, vector) = record.split_at(HASH_BYTES);
            by_hash.insert(hash.to_vec(), vector.iter().map(|byte| byte.cast_signed()).collect());
        }
        Ok(Self { embedder, models, file, by_hash })
    }

    /// Gives the chats their real vectors, embedding the texts that are new, and their facts.
    pub async fn index(&mut self, bench: &Bench) -> Outcome {
        let (store, _) = Store::open(bench.folder.path(), 0)?;
        for mut sweep in store.read(|db| db.sweeps(None, Embedder::MODEL))? {
            loop {
                let texts = store.read(|db| db.unembedded(&mut sweep, Embedder::MODEL))?;
                if texts.is_empty() {
                    break;
                }
                for text in texts.into_iter().filter(|text| text.known.is_none()) {
                    self.vector(&text.text).await?;
                }
            }
        }
        self.fill(bench, |text| self.known(text))?;
        Ok(bench.engine.handle(Request::EmbedLibrary {}).await.map(drop)?)
    }

    /// Of a text that has been indexed.
    pub fn known(&self, text: &str) -> Vec<i8> {
        self.by_hash[Sha256::digest(text).as_slice()].clone()
    }

    /// Gives the chats these vectors and no facts, and leaves the model nothing to do.
    pub fn give(&self, bench: &Bench, vector_of: impl FnMut(&str) -> Vec<i8>) -> Outcome {
        Store::open(bench.folder.path(), 0)?.0.write(|db| {
            let chats = db.sessions(Shelf::Active)?;
            chats.iter().try_for_each(|chat| db.fill_slot(chat.key, Slot::ReadForFacts, &chat.leaf))
        })?;
        self.fill(bench, vector_of)
    }

    /// Fills in the vectors, and only then installs the model, which would set about making them.
    fn fill(&self, bench: &Bench, mut vector_of: impl FnMut(&str) -> Vec<i8>) -> Outcome {
        let (store, _) = Store::open(bench.folder.path(), 0)?;
        for chat in store.read(|db| db.sessions(Shelf::Active))? {
            store.fill_vectors(chat.key, Embedder::MODEL, &mut vector_of)?;
        }
        Ok(copy_folder(&self.models, &bench.folder.path().join("models"))?)
    }

    pub async fn vector(&mut self, text: &str) -> Outcome<Vec<i8>> {
        let hash = Sha256::digest(text).to_vec();
        if !self.by_hash.contains_key(&hash) {
            let vector = self.embedder.embed(vec![text.to_owned()]).await?.concat();
            let record: Vec<u8> =
                hash.iter().copied().chain(vector.iter().map(|it| it.cast_unsigned())).collect();
            self.file.write_all(&record)?;
            self.by_hash.insert(hash.clone(), vector);
        }
        Ok(self.by_hash[&hash].clone())
    }
}

fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for item in fs::read_dir(from)? {
        let item = item?;
        if item.path().is_dir() {
            copy_folder(&item.path(), &to.join(item.file_name()))?;
        } else {
            fs::copy(item.path(), to.join(item.file_name()))?;
        }
    }
    Ok(())
}
