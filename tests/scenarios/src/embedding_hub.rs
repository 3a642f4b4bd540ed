//! The real embedding model.

use serde_json::Value;

use crate::App;
use crate::hub::Hub;

pub struct EmbeddingHub(Hub);

impl EmbeddingHub {
    /// None, after saying so, where the model is missing.
    pub fn start() -> Option<Self> {
        Hub::start("THROUGHLINE_TEST_EMBEDDING", &[]).map(Self)
    }
}

impl App {
    /// Runs `index`, and gives what it prints. From here on the engine can run the model too.
    #[track_caller]
    pub fn index_from(&self, hub: &EmbeddingHub) -> Value {
        self.cli_with(&hub.0, &["index"])
    }
}
