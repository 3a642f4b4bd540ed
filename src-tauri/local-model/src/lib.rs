//! The built-in model's process: llama.cpp, downloads and conversion, behind `throughline-local-pipe`.

mod chat;
mod convert;
mod embed;
mod header;
mod hub;
mod install;
mod llama;
mod pipe;

use throughline_context::LocalCause;
use throughline_local_pipe::Embedder;
use throughline_local_pipe::protocol::{CHILD_ARGUMENT, Order, Outcome, Report};
use throughline_local_pipe::shelf::Shelf;

use crate::chat::{Model, Replier};
use crate::embed::Encoder;
use crate::llama::Depth;

type Result<T, E = LocalCause> = std::result::Result<T, E>;

/// Returns at once, unless this process was started to host the built-in model: then it never returns.
pub fn serve_if_child() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != CHILD_ARGUMENT) {
        return;
    }
    let shelf = Shelf::new(arguments.next().unwrap_or_default().into());
    let mut host = Host { shelf, counter: None, replier: None, encoder: None };
    for order in pipe::orders() {
        pipe::report(&Report::Ended(host.obey(order)));
    }
    pipe::leave();
}

struct Host {
    shelf: Shelf,
    counter: Option<Model>,
    replier: Option<Replier>,
    encoder: Option<Encoder>,
}

impl Host {
    fn obey(&mut self, order: Order) -> Result<Outcome> {
        match order {
            Order::Reply(turn) => {
                let replier = match self.replier.take() {
                    Some(replier) => replier,
                    None => Replier::new(self.open(&turn.model, Depth::Weights)?, turn.window)?,
                };
                self.replier.insert(replier).reply(&turn)
            }
            Order::Count { model, prompt } => {
                let counter = match self.counter.take() {
                    Some(counter) => counter,
                    None => self.open(&model, Depth::Vocabulary)?,
                };
                Ok(Outcome::Counted(self.counter.insert(counter).encode(&prompt)?.tokens.len() as u32))
            }
            Order::Download { model, hub } => {
                install::download(&self.shelf, &model, &hub).map(|()| Outcome::Done)
            }
            Order::AddFile { model, path } => {
                install::add_file(&self.shelf, &model, path).map(|()| Outcome::Done)
            }
            Order::Embed { texts, threads } => {
                let encoder = match self.encoder.take() {
                    Some(encoder) => encoder,
                    None => Encoder::open(&self.shelf.slot(Embedder::MODEL).weights(), threads)?,
                };
                let encoder = self.encoder.insert(encoder);
                texts.iter().map(|text| encoder.embed(text)).collect::<Result<_>>().map(Outcome::Embedded)
            }
            Order::DownloadEmbedder { hub } => {
                install::download_embedder(&self.shelf, &hub).map(|()| Outcome::Done)
            }
            Order::Stop => Ok(Outcome::Done),
        }
    }

    fn open(&self, id: &str, depth: Depth) -> Result<Model> {
        let slot = self.shelf.slot(id);
        let picked = slot.installed().and_then(|installed| installed.picked);
        let file = picked.clone().unwrap_or_else(|| slot.weights());
        let path = file.display().to_string();
        Model::open(&file, depth).map_err(|cause| match picked {
            Some(_) => LocalCause::PickedFileUnusable { path, cause },
            None => LocalCause::DownloadedFileUnusable { path, cause },
        })
    }
}
