//! One export, from its opening to its end.

use std::io::{self, BufWriter, Write};

use throughline_context::ChatRecord;

use super::html::Page;
use super::labels::ExportLabels;
use super::markdown;
use crate::limits::Bounds;
use crate::own_format::write as json;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    /// Everything, and the only one that can be imported again.
    Json,
    Markdown,
    Html,
}

/// The file is whole only after `finish`.
pub struct Export<W: Write> {
    state: State,
    labels: ExportLabels,
    bounds: Bounds,
    out: BufWriter<W>,
}

enum State {
    Json { is_empty: bool },
    Markdown,
    Html(Page),
}

impl<W: Write> Export<W> {
    pub fn start(format: ExportFormat, labels: ExportLabels, writer: W) -> io::Result<Self> {
        let mut out = BufWriter::new(writer);
        let state = match format {
            ExportFormat::Json => {
                out.write_all(json::opening().as_bytes())?;
                State::Json { is_empty: true }
            }
            ExportFormat::Markdown => State::Markdown,
            ExportFormat::Html => State::Html(Page::Empty),
        };
        Ok(Self { state, labels, bounds: Bounds::STATED, out })
    }

    #[must_use]
    pub fn within(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    pub fn add(&mut self, chat: &ChatRecord) -> io::Result<()> {
        match &mut self.state {
            State::Json { is_empty } => {
                json::write(&mut self.out, chat, std::mem::take(is_empty), self.bounds)
            }
            State::Markdown => markdown::write(&mut self.out, &self.labels, chat),
            State::Html(page) => page.add(&mut self.out, &self.labels, chat),
        }
    }

    /// Notes, for a reader, that a chat could not be read. JSON has no place for that.
    pub fn add_unreadable(&mut self, title: &str) -> io::Result<()> {
        match &mut self.state {
            State::Json { .. } => Ok(()),
            State::Markdown => markdown::write_unreadable(&mut self.out, &self.labels, title),
            State::Html(page) => page.add_unreadable(&mut self.out, &self.labels, title),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        match self.state {
            State::Json { .. } => self.out.write_all(json::CLOSING.as_bytes())?,
            State::Markdown => {}
            State::Html(page) => page.close(&mut self.out, &self.labels)?,
        }
        self.out.flush()
    }
}
