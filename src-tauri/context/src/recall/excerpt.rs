//! One passage as the model is shown it: whose it is, and where in which file it lies.

use jiff::civil::Date;

use super::{Address, Quote};
use crate::policy::prompts;
use crate::{Entry, EntryId, Page, Role, Table, opening_words, speaker_of};

/// A list of a thousand unread pages must not take the room of the excerpt.
const MOST_REMARK_CHARS: usize = 400;
const MOST_TITLE_CHARS: usize = 60;

/// Where something comes from that is not of the open chat.
#[derive(Debug, Clone, PartialEq)]
pub enum Elsewhere {
    /// With its title, unless that could tell what is withheld.
    Chat(Option<String>),
    ProjectFile,
}

impl Elsewhere {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Chat(Some(title)) => {
                format!("{} “{}”", prompts::NAMED_CHAT, opening_words(title, MOST_TITLE_CHARS))
            }
            Self::Chat(None) => prompts::OTHER_CHAT.to_owned(),
            Self::ProjectFile => prompts::PROJECT_FILE.to_owned(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Excerpt {
    pub entry: EntryId,
    pub address: Address,
    pub elsewhere: Option<Elsewhere>,
    pub role: Role,
    pub file: Option<String>,
    pub day: Option<Date>,
    pub quote: Quote,
    pub score: f64,
    /// The one on which it starts.
    pub page: Option<Page>,
    /// The first line of the table that it starts within.
    pub headings: Option<String>,
    /// Those that it reaches into.
    tables: Vec<Table>,
    /// A line on what was left out of its file, or nothing.
    pub(super) remarks: String,
}

impl Excerpt {
    pub fn new(chat: u32, entry: &Entry, quote: Quote, day: Option<Date>) -> Self {
        let (mut file, mut tables, mut remarks) = (None, Vec::new(), String::new());
        if let Some(attachment) = entry.message.attachment(quote.passage.source) {
            file = Some(attachment.name.clone());
            let reaches = |table: &&Table| table.start < quote.passage.end && quote.passage.start < table.end;
            tables.extend(attachment.tables().iter().filter(reaches));
            let left_out = opening_words(&attachment.remarks(false.into()), MOST_REMARK_CHARS);
            if !left_out.is_empty() {
                remarks = format!("Of {}: {left_out}\n", attachment.name);
            }
        }
        Self {
            entry: entry.id,
            address: Address { chat, position: entry.position },
            elsewhere: None,
            role: entry.message.role,
            file,
            day,
            quote,
            score: 0.0,
            page: None,
            headings: None,
            tables,
            remarks,
        }
    }

    pub(super) fn source(&self) -> (EntryId, u32) {
        (self.entry, self.quote.passage.source)
    }

    /// Pages stay apart, so that each is cited.
    pub(super) fn adjoins(&self, next: &Self) -> bool {
        self.source() == next.source()
            && self.quote.passage.end == next.quote.passage.start
            && self.page == next.page
    }

    pub(super) fn join(&mut self, mut next: Self) {
        self.quote.text.push_str(&next.quote.text);
        self.quote.passage.end = next.quote.passage.end;
        self.tables.append(&mut next.tables);
    }

    /// For a list that names the speaker itself.
    pub fn without_speaker(&self) -> String {
        match &self.file {
            Some(name) => format!("In {name}{}{}", self.placed_text(), self.remarks).trim_end().to_owned(),
            None => self.quote.text.clone(),
        }
    }

    pub(super) fn line(&self) -> String {
        let file = self.file.as_ref().map(|name| format!(", in {name}")).unwrap_or_default();
        format!("{}{file}{}", speaker_of(self.role), self.placed_text())
    }

    fn placed_text(&self) -> String {
        let Quote { passage, text, source_bytes } = &self.quote;
        let mut whole = 0..*source_bytes;
        let mut origin = String::new();
        if let Some(Page { label, bytes }) = &self.page
            && passage.bytes() != whole
        {
            origin += &format!(", {}{label}", if passage.end > bytes.end { "from " } else { "" });
            if passage.bytes() == *bytes {
                whole = bytes.clone();
            }
        }
        let (cut_before, cut_after) = (passage.start > whole.start, passage.end < whole.end);
        if self.tables.iter().any(|table| table.is_cut_by(&passage.bytes())) {
            origin += prompts::SOME_ROWS;
        } else if cut_before || cut_after {
            origin += prompts::FRAGMENT;
        }
        let opening = match &self.headings {
            Some(headings) => format!("\n{headings}\n…\n"),
            None => if cut_before { " … " } else { " " }.to_owned(),
        };
        format!("{origin}:{opening}{text}{}\n", if cut_after { " …" } else { "" })
    }

    /// No less than stands around its text, wherever that is cut short.
    pub(super) fn longest_wrapping(&self) -> String {
        let mut empty = self.clone();
        empty.quote.text.clear();
        empty.quote.passage.end = empty.quote.passage.start;
        let rows = if self.tables.is_empty() { "" } else { prompts::SOME_ROWS };
        format!("{}{}{rows}", self.remarks, empty.line())
    }
}
