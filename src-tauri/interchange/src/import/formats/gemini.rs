//! Gemini, by way of Google Takeout: a list of activity, newest first, with a prompt and its reply in each item.
//! Only newer exports say which chat an item belongs to.

use std::collections::{BTreeMap, HashMap};

use memchr::memmem;
use throughline_context::{Role, Timestamp};

use super::gemini_html::markdown;
use super::log::Log;
use crate::import::draft::Draft;
use crate::import::files::Member;
use crate::import::gathered::Gathered;
use crate::import::markup::file_name;
use crate::import::origin::Origin;
use crate::json::Json;

/// Where the export names no chat, a longer pause than this begins a new one.
const PAUSE: Timestamp = 30 * 60 * 1000;
/// What an item's title has before the person's words, in English.
const LABELS: [&str; 5] = ["Prompted", "Asked", "Said", "Branched", "Answered"];
const LABEL_BYTES: usize = 60;
const CANVAS_LABEL: &str = "Created Gemini Canvas titled ";

#[derive(Default)]
struct Activity(Vec<Item>);

struct Item {
    time: Timestamp,
    title: String,
    html: String,
    /// The first line below the title, which for a canvas is its text.
    subtitle: String,
    /// Several, where a chat was branched below it.
    chats: Vec<String>,
    /// Each by its name in the export, with the name that the person knows.
    files: BTreeMap<String, String>,
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    if is_gemini(record) { Some(Box::new(Activity::default())) } else { None }
}

/// The product's name is translated, but keeps this word.
fn is_gemini(record: &Json) -> bool {
    let product = record["header"].text();
    (product.contains("Gemini") || product == "Bard")
        && record["title"].is_string()
        && record["time"].is_string()
}

/// Takeout's own choice of format, whose dates are written in the account's language and time zone.
pub fn is_web_page(member: &Member, head: &[u8]) -> bool {
    let path = member.path.to_lowercase().replace(' ', "");
    (path.contains("gemini") || path == "myactivity.html") && memmem::find(head, b"mdl-").is_some()
}

/// Takeout ends an upload's name with sixteen hexadecimal digits.
pub fn is_upload(member: &Member) -> bool {
    let mark = stem(member.name()).rsplit('-').next().unwrap_or_default();
    member.path.contains("Gemini") && mark.len() == 16 && mark.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Log for Activity {
    fn read(&mut self, record: &Json) {
        if !is_gemini(record) {
            return;
        }
        let mut files = BTreeMap::new();
        for file in record["attachedFiles"].items().chain([record["imageFile"].detached()]) {
            files.extend(file.label().map(|name| (name.clone(), name)));
        }
        for line in record["subtitles"].items() {
            if let (Some(name), Some(stored)) = (line["name"].text().strip_prefix('-'), line["url"].label()) {
                files.insert(stored, name.trim().to_owned());
            }
        }
        let addresses = record["details"].items().filter_map(|detail| detail["url"].label());
        let chats = addresses.chain(record["titleUrl"].label()).filter(|address| address.contains("/app/"));
        self.0.push(Item {
            // One whose time is damaged stays beside its neighbour.
            time: record["time"].time().or(self.0.last().map(|item| item.time - 1)).unwrap_or(0),
            title: record["title"].text().to_owned(),
            html: record["safeHtmlItem"].items().map(|part| part["html"].text().to_owned()).collect(),
            subtitle: record["subtitles"].item(0)["name"].text().to_owned(),
            chats: chats.map(|address| file_name(&address).to_owned()).collect(),
            files,
        });
    }

    fn finish(self: Box<Self>, origin: Origin, deliver: &mut dyn FnMut(Draft)) {
        let mut items = self.0;
        let label = translated_label(&items);
        // The rest is feedback, settings and the like.
        items.retain(|item| item.prompt(label.as_deref()).is_some() || item.canvas().is_some());
        items.reverse();
        items.sort_by_key(|item| item.time);
        for (id, items) in by_chat(&items) {
            if origin.report.is_stopped() {
                return;
            }
            let mut draft = Draft::new("gemini");
            draft.identify(Some(id));
            items.into_iter().for_each(|item| item.add_to(&mut draft, label.as_deref(), origin));
            deliver(draft);
        }
    }
}

/// In other languages the label ends in a colon, and is known by opening most of the prompts.
fn translated_label(items: &[Item]) -> Option<String> {
    let answered = || items.iter().filter(|item| !item.html.is_empty());
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for item in answered() {
        let opening = item.title.split_inclusive([':', '：']).next().unwrap_or_default();
        if opening.len() <= LABEL_BYTES && opening.ends_with([':', '：']) {
            *counts.entry(opening).or_default() += 1;
        }
    }
    let half = answered().count() / 2;
    counts.into_iter().find(|(_, count)| *count > half.max(1)).map(|(label, _)| label.to_owned())
}

fn by_chat(items: &[Item]) -> BTreeMap<String, Vec<&Item>> {
    let mut chats: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
    let (mut ids, mut are_named, mut last_time) = (Vec::new(), false, None);
    for item in items {
        let follows = last_time.is_some_and(|last| item.time - last <= PAUSE);
        if !item.chats.is_empty() {
            (ids, are_named) = (item.chats.clone(), true);
            ids.dedup();
        } else if !follows || (are_named && item.canvas().is_none()) {
            (ids, are_named) = (vec![item.time.to_string()], false);
        }
        last_time = Some(item.time);
        ids.iter().for_each(|id| chats.entry(id.clone()).or_default().push(item));
    }
    chats
}

impl Item {
    fn prompt(&self, translated: Option<&str>) -> Option<&str> {
        let mut labels = LABELS.into_iter().chain(translated);
        let words = labels.find_map(|label| self.title.strip_prefix(label));
        if words.is_none() && !self.html.is_empty() && self.canvas().is_none() {
            return Some(&self.title);
        }
        words
    }

    fn canvas(&self) -> Option<&str> {
        self.title.strip_prefix(CANVAS_LABEL)
    }

    fn add_to(&self, draft: &mut Draft, label: Option<&str>, origin: Origin) {
        let (mut prompt, mut reply) = (Gathered::new(Role::User), Gathered::new(Role::Assistant));
        prompt.say(self.prompt(label).unwrap_or_default());
        reply.say(&markdown(&self.html));
        if let Some(title) = self.canvas() {
            reply.show(title, None, &self.subtitle);
        }
        for (stored, name) in &self.files {
            // The ending may be another than the list says, or missing.
            let mut beside = origin.files.beside(origin.member, stem(stored));
            let file = beside.find(|file| file.name() == stem(stored) || stem(file.name()) == stem(stored));
            let owner = if self.html.contains(stored.as_str()) { &mut reply } else { &mut prompt };
            owner.attach(name, file.and_then(|file| origin.attached_bytes(file)));
        }
        draft.push(Some(format!("{} prompt", self.time)), Some(self.time), prompt.into());
        draft.push(Some(format!("{} reply", self.time)), Some(self.time), reply.into());
    }
}
