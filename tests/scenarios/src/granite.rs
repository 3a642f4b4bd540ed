//! A real chat model, small enough to be a poor summarizer.

use crate::App;
use crate::hub::Hub;

const MODEL: &str = "ibm-granite/granite-4.0-350m";

impl App {
    /// Installs it as the built-in model, and gives its name. None, after saying so, where it is missing.
    #[track_caller]
    pub fn download_granite(&self) -> Option<String> {
        let hub = Hub::start("THROUGHLINE_TEST_GRANITE", &["chat_template.jinja"])?;
        self.cli_with(&hub, &["download", MODEL]);
        Some(format!("local/{MODEL}"))
    }
}
