//! What every reader of documents returns.

use serde::{Deserialize, Serialize};
use throughline_context::{Attachment, AttachmentContent, Layout, LeftOut, PageKind, PageLabel, Table};

/// `text` is stored, searched and given to the model as it stands, so its marks are counted with it.
///
/// **Pages.** A reader never writes a mark itself. It calls `start_page` for every page, slide or sheet, an
/// empty or unread one too, and that writes the mark on a line of its own. A format without fixed pages has none.
///
/// **Tables.** One line for each row, with the headings on the first, and ` | ` between cells. An empty cell
/// keeps its place. `push_table` writes that, and notes where the table lies, so that recalled rows can come
/// with their headings. A reader that lays out the lines itself calls `end_table` after the last.
///
/// **What is left out** goes in `left_out`, each kind once. The model and the person are told from there.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub media_type: String,
    pub text: String,
    /// The byte of `text` at which each page's mark starts.
    pub pages: Vec<u32>,
    pub layout: Layout,
    pub left_out: Vec<LeftOut>,
}

impl Reading {
    pub fn new(media_type: &str) -> Self {
        Self { media_type: media_type.into(), ..Self::default() }
    }

    /// A document names all of its pages, or none.
    pub fn start_page(&mut self, kind: PageKind, name: Option<&str>) {
        self.end_line();
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self.pages.push(self.text.len() as u32);
        self.layout.page_kind = kind;
        self.layout.page_count += 1;
        let label = PageLabel { kind, number: self.layout.page_count, name: name.map(on_one_line) };
        self.text.push_str(&label.mark());
        self.text.push('\n');
        self.layout.page_names.extend(label.name);
    }

    pub fn push_table(&mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) {
        self.end_line();
        let start = self.text.len();
        for row in rows {
            let cells: Vec<String> = row.into_iter().map(|cell| on_one_line(cell.as_ref())).collect();
            self.text.push_str(&cells.join(" | "));
            self.text.push('\n');
        }
        self.end_table(start);
    }

    /// Notes that the text from the byte `start` on is a table.
    pub fn end_table(&mut self, start: usize) {
        let rows = self.text[start..].lines().count().saturating_sub(1) as u32;
        if rows > 0 {
            self.layout.tables.push(Table { start: start as u32, end: self.text.len() as u32, rows });
        }
    }

    /// Whether it holds nothing but marks.
    pub fn is_blank(&self) -> bool {
        self.text.lines().filter(|line| !line.trim().is_empty()).nth(self.pages.len()).is_none()
    }

    pub fn into_attachment(self, name: &str, blob: Option<String>) -> Attachment {
        let Self { media_type, text, pages, layout, left_out } = self;
        let content = AttachmentContent::Document { text, pages };
        Attachment { name: name.into(), media_type, blob, content, layout: Some(layout), left_out, url: None }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}

fn on_one_line(text: &str) -> String {
    text.trim().replace("\r\n", " ").replace(['\n', '\r'], " ")
}
