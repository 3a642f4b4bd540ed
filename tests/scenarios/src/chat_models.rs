//! Real chat models, small enough to be poor summarizers.

use std::path::PathBuf;

use crate::App;
use crate::hub::Hub;

impl App {
    /// Installs it as the built-in model, and gives its name. None, after saying so, where it is missing.
    #[track_caller]
    pub fn download_granite(&self) -> Option<String> {
        self.download(
            "ibm-granite/granite-4.0-350m",
            Hub::start("THROUGHLINE_TEST_GRANITE", &["chat_template.jinja"])?,
        )
    }

    #[track_caller]
    pub fn download_tiny_model(&self) -> Option<String> {
        let hub = Hub::start("THROUGHLINE_TEST_SAFETENSORS", &["generation_config.json"])?;
        self.download("HuggingFaceTB/SmolLM2-135M-Instruct", hub)
    }

    #[track_caller]
    fn download(&self, model: &str, hub: Hub) -> Option<String> {
        self.cli_with(&hub, &["download", model]);
        Some(format!("local/{model}"))
    }

    /// The file that the one downloaded model was converted to.
    pub fn model_weights(&self) -> PathBuf {
        let files = walkdir::WalkDir::new(self.folder.data().join("models")).into_iter();
        let mut paths = files.map(|file| file.unwrap().into_path());
        paths.find(|path| path.extension().is_some_and(|it| it == "gguf")).expect("a downloaded model")
    }
}
