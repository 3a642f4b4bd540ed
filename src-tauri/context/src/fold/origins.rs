//! What a fold with a question reads of a message, and where each item of that comes from.

use super::Item;
use crate::policy::prompts;
use crate::reading::notes::Place;
use crate::recall::{Citation, Elsewhere, Passage};
use crate::render::call_as_text;
use crate::sight::PAGE_TOKENS;
use crate::{
    Attachment, AttachmentContent, Entry, EntryId, Image, LeftOut, Page, PageLabel, Role, Sight, Table,
    Tally, headings_in, opening_words, speaker,
};

const NAME_CHARS: usize = 60;

/// A message's own text, one of its files, or a page that a file's text lacks.
pub(super) struct Origin {
    pub entry: EntryId,
    pub number: u32,
    pub is_spoken: bool,
    pub source: u32,
    /// The length of the source's own text.
    pub bytes: usize,
    pub who: String,
    pub is_unseen: bool,
    pub is_page: bool,
    /// Those that are marked in the text.
    pages: Vec<Page>,
    tables: Vec<Table>,
}

impl Origin {
    fn new(entry: &Entry, source: u32, who: String, bytes: usize) -> Self {
        Self {
            entry: entry.id,
            number: entry.position + 1,
            is_spoken: entry.message.is_spoken(),
            source,
            bytes,
            who,
            is_unseen: false,
            is_page: false,
            pages: Vec::new(),
            tables: Vec::new(),
        }
    }

    pub fn citation(&self, Place { start, end, .. }: Place) -> Citation {
        // A call is in the item's text, but not in the message's.
        if self.source == 0 && start >= self.bytes {
            return Citation { entry: self.entry, passage: None };
        }
        // No words tell which of a pass's scanned pages a note is from, so it cites the file.
        let bytes = if self.is_page { [0, self.bytes] } else { [start, end] };
        let [start, end] = bytes.map(|byte| byte.min(self.bytes) as u32);
        Citation { entry: self.entry, passage: Some(Passage { source: self.source, start, end }) }
    }

    /// The mark of the page, and the headings of the table, that `byte` of `text` lies within.
    pub fn lead_in(&self, text: &str, byte: u32) -> String {
        let mut lead = String::new();
        if let Some(page) = self.pages.iter().find(|page| page.bytes.start < byte && byte < page.bytes.end) {
            lead = format!("{}\n", page.label.mark());
        }
        if let Some(table) = self.tables.iter().find(|table| table.start < byte && byte < table.end)
            && let Some(table) = text.get(table.start as usize..)
        {
            lead += &format!("{}\n", headings_in(table));
        }
        if lead.is_empty() { lead } else { lead + "…\n" }
    }

    fn with_text(self, text: String, tally: Tally) -> (Item, Self) {
        let label = format!("#{} {}", self.number, self.who);
        let item = Item {
            tally: tally + Tally::of(&label) + Tally::plain(2),
            label: label.into(),
            chars: text.chars().count(),
            text,
            images: Vec::new(),
            older: false,
            day: None,
            place: None,
            fingerprint: 0,
        };
        (item, self)
    }

    fn with_picture(self, lead: &str, image: Option<Image>, tokens: u32) -> (Item, Self) {
        let is_unseen = image.is_none();
        let (said, fixed) =
            if is_unseen { (prompts::FILE_UNSEEN, 0) } else { (prompts::PICTURE_SHOWN, tokens) };
        let text = format!("{lead}{said}");
        let tally = Tally { fixed, ..Tally::of(&text) };
        let (item, origin) = Self { is_unseen, ..self }.with_text(text, tally);
        (Item { images: image.into_iter().collect(), ..item }, origin)
    }
}

/// Each file is an item of its own, so that a note can be traced to its place in one.
pub(super) fn items_of(
    entry: &Entry,
    elsewhere: Option<&Elsewhere>,
    most_picture_tokens: u32,
) -> Vec<(Item, Origin)> {
    let message = &entry.message;
    let mut items = Vec::new();
    for (source, file) in (1..).zip(&message.attachments) {
        items.append(&mut items_of_file(entry, source, file, most_picture_tokens));
    }
    if elsewhere == Some(&Elsewhere::ProjectFile) {
        // It is counted as a file, not as a message.
        items.iter_mut().for_each(|(_, origin)| origin.is_spoken = false);
    }

    let mut text = message.text.clone();
    for call in &message.tool_calls {
        text = format!("{text}\n{}", call_as_text(call));
    }
    if !text.trim().is_empty() && message.kept_document().is_none() {
        let is_counted = message.attachments.is_empty() && message.tool_calls.is_empty();
        let tally = if is_counted { entry.text_tally() } else { Tally::of(&text) };
        let mut who = match (&message.answers, message.role) {
            (Some(answer), Role::Tool) => format!("Tool {}", opening_words(&answer.name, NAME_CHARS)),
            (_, role) => speaker(role).to_owned(),
        };
        if let Some(elsewhere) = elsewhere {
            who += &format!(", in {}", elsewhere.name());
        }
        items.push(Origin::new(entry, 0, who, message.text.len()).with_text(text, tally));
    }
    items
}

/// So is each page that its text lacks, so that any number of scanned pages can be shown.
fn items_of_file(
    entry: &Entry,
    source: u32,
    file: &Attachment,
    most_picture_tokens: u32,
) -> Vec<(Item, Origin)> {
    let origin =
        |bytes| Origin::new(entry, source, format!("File {}", opening_words(&file.name, NAME_CHARS)), bytes);
    let AttachmentContent::Document { text, pages: starts } = &file.content else {
        let image = file.image(Sight::from(file.image_tokens() <= most_picture_tokens));
        return vec![origin(0).with_picture("", image, file.image_tokens())];
    };
    let marked = if file.layout.is_some() { starts.len() as u32 } else { 0 };
    let pages = (1..=marked).filter_map(|number| file.page(number, starts, text.len() as u32)).collect();
    let whole = Origin { pages, tables: file.tables().to_vec(), ..origin(text.len()) };
    let mut items = vec![whole.with_text(text.clone(), Tally::of(text))];

    for left_out in &file.left_out {
        let (numbers, can_be_shown) = match left_out {
            LeftOut::ScannedPages { pages } => (pages, PAGE_TOKENS <= most_picture_tokens),
            LeftOut::UnreadablePages { pages } => (pages, false),
            _ => continue,
        };
        for &number in numbers {
            let lead = format!("{} ", PageLabel { kind: file.page_kind(), number, name: None }.mark());
            let image = if can_be_shown { file.image_of(vec![number]) } else { None };
            items.push(Origin { is_page: true, ..origin(text.len()) }.with_picture(
                &lead,
                image,
                PAGE_TOKENS,
            ));
        }
    }
    items
}
