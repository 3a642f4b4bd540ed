//! What surrounds a chat's history in every request, and the size of the whole.

use std::collections::HashSet;

use crate::calendar::{DayChanges, HEADING, MARK, heading};
use crate::continuation::continuation_tally;
use crate::policy::prompts;
use crate::render::{enclose, paragraphs, spoken_text};
use crate::{
    Budget, Calendar, Calibration, CompactionPolicy, Entry, EntryId, Epoch, Live, Message, MessageState,
    PinId, PromptMessage, Role, Sight, Tally, ToolSpec, speaker,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Pin {
    pub id: PinId,
    /// None for a typed note.
    pub entry: Option<EntryId>,
    pub message: Message,
}

impl Pin {
    fn as_text(&self, sight: Sight) -> String {
        let from = if self.entry.is_some() { speaker(self.message.role) } else { "Note" };
        format!("{from}: {}", spoken_text(&self.message, sight))
    }

    /// Whether its pictures are sent. Providers take them only from the person.
    pub fn is_seen(&self, vision: bool) -> bool {
        vision && self.message.role == Role::User
    }
}

/// The model, and the person's choices for this chat.
#[derive(Debug, Clone, Default)]
pub struct Setting {
    pub model: String,
    pub window: u32,
    pub max_output: u32,
    pub vision: bool,
    /// The provider demands each reply's reasoning back in every request that offers tools.
    pub returns_reasoning: bool,
    pub calibration: Calibration,
    pub policy: CompactionPolicy,
    pub instructions: String,
    pub tools: Vec<ToolSpec>,
    pub pins: Vec<Pin>,
    /// None where the model is told no dates.
    pub calendar: Option<Calendar>,
    /// The reply that is being continued. It follows the history, and no cut passes it.
    pub begun: Option<String>,
}

impl Setting {
    pub fn sight(&self) -> Sight {
        Sight::new(self.vision, self.window)
    }

    pub(crate) fn sends_all_reasoning(&self) -> bool {
        self.returns_reasoning && !self.tools.is_empty()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overhead {
    pub instructions: u32,
    pub tools: u32,
    pub pins: u32,
    pub framing: u32,
}

#[derive(Debug, Clone)]
pub struct Frame {
    pub setting: Setting,
    pub budget: Budget,
    pub overhead: Overhead,
    pub(crate) overhead_tally: Tally,
    pinned: HashSet<EntryId>,
}

/// The next request by part, in the model's tokens. Recalled excerpts are left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Measure {
    pub used: u32,
    pub summary: u32,
    pub facts: u32,
    pub earlier: u32,
    pub tally: Tally,
}

impl Frame {
    pub fn new(setting: Setting) -> Self {
        let instructions = Tally::of(&setting.instructions);
        let tools: Tally = setting.tools.iter().map(ToolSpec::tally).sum();
        let (pictures, picture_tally) = pinned_pictures(setting.pins.iter(), setting.sight());
        let mut pins = Tally::of(&pin_block(setting.pins.iter(), setting.sight()));
        if !pictures.images.is_empty() {
            pins = pins + picture_tally + Tally::of(&pictures.text) + Tally::MESSAGE;
        }
        let system = if (instructions + pins).o200k > 0 { Tally::MESSAGE } else { Tally::default() };
        let begun = setting.begun.as_deref().map(continuation_tally).unwrap_or_default();
        // Every request ends under today's mark, wherever in it that stands.
        let today = if setting.calendar.is_some() { MARK } else { Tally::default() };
        let overhead_tally = instructions + tools + pins + system + begun + today;
        let calibration = &setting.calibration;
        let total = calibration.count_request(overhead_tally);
        let [instructions, tools, pins] = [instructions, tools, pins].map(|part| calibration.count(part));
        Self {
            budget: Budget::new(setting.window, setting.max_output, total, &setting.policy),
            overhead: Overhead {
                instructions,
                tools,
                pins,
                framing: total.saturating_sub(instructions + tools + pins),
            },
            overhead_tally,
            pinned: setting.pins.iter().filter_map(|pin| pin.entry).collect(),
            setting,
        }
    }

    pub fn is_pinned(&self, entry: &Entry) -> bool {
        self.pins(entry.id)
    }

    pub(crate) fn pins(&self, entry: EntryId) -> bool {
        self.pinned.contains(&entry)
    }

    pub fn measure(&self, live: &Live) -> Measure {
        let summary = self.opening_tally(live.epoch.as_ref());
        let earlier = self.earlier_tally(self.shown_earlier(live));
        let facts = self.facts_tally(live, live.epoch.as_ref());
        let tally = self.overhead_tally + facts + summary + earlier + self.suffix_tallies(live)[0];
        let calibration = &self.setting.calibration;
        Measure {
            used: calibration.count_request(tally),
            summary: calibration.count(summary),
            facts: calibration.count(facts),
            earlier: calibration.count(earlier),
            tally,
        }
    }

    pub fn entry_tokens(&self, entry: &Entry) -> u32 {
        self.setting.calibration.count(self.entry_tally(entry))
    }

    /// What a message that is not stored yet would add. `tokens` is its o200k count.
    pub fn message_tokens(&self, message: &Message, tokens: u32) -> u32 {
        let tally = message.text_tally(tokens) + message.wrapping(self.setting.sight());
        self.setting.calibration.count(tally)
    }

    pub(crate) fn entry_tally(&self, entry: &Entry) -> Tally {
        if entry.excluded {
            return Tally::default();
        }
        let mut wrapping = entry.message.wrapping(self.setting.sight());
        if self.setting.sends_all_reasoning() {
            wrapping = wrapping + Tally::of(&entry.message.reasoning);
        }
        // A pin's text and pictures are in the overhead, wherever in the request it stands.
        if self.is_pinned(entry) { Tally { fixed: 0, ..wrapping } } else { entry.text_tally() + wrapping }
    }

    /// For each index of the tail, and its end: the tally of the tail from there on, with its marks of days.
    pub(crate) fn suffix_tallies(&self, live: &Live) -> Vec<Tally> {
        let mut suffixes = vec![Tally::default(); live.tail.len() + 1];
        let mut days = DayChanges(self.today());
        for (index, entry) in live.tail.iter().enumerate().rev() {
            suffixes[index] =
                suffixes[index + 1] + self.entry_tally(entry) + days.tally(self.marked_day(entry), MARK);
        }
        suffixes
    }

    pub(crate) fn with_overhead(&self, history: Tally) -> u32 {
        self.setting.calibration.count_request(self.overhead_tally + history)
    }

    fn pins_beyond_the_tail(&self, live: &Live) -> impl Iterator<Item = &Pin> {
        let in_tail: HashSet<EntryId> =
            live.tail.iter().filter(|entry| self.is_pinned(entry)).map(|entry| entry.id).collect();
        self.setting.pins.iter().filter(move |pin| !pin.entry.is_some_and(|id| in_tail.contains(&id)))
    }

    /// The instructions, and the pins that the tail does not already show.
    pub(crate) fn system_text(&self, live: &Live) -> String {
        let pins = pin_block(self.pins_beyond_the_tail(live), self.setting.sight());
        paragraphs([&self.setting.instructions, &pins])
    }

    /// The pictures of those pins, since a system text can hold none.
    pub(crate) fn pinned_pictures(&self, live: &Live) -> PromptMessage {
        pinned_pictures(self.pins_beyond_the_tail(live), self.setting.sight()).0
    }

    pub(crate) fn can_be_earlier(&self, entry: &Entry) -> bool {
        let message = &entry.message;
        message.role == Role::User
            && !entry.excluded
            && !self.is_pinned(entry)
            && !message.text.trim().is_empty()
    }

    pub fn shown_earlier<'a>(&'a self, live: &'a Live) -> impl Iterator<Item = &'a Entry> {
        live.earlier.iter().filter(|entry| self.can_be_earlier(entry))
    }

    pub(crate) fn earlier_tally<'a>(&self, earlier: impl Iterator<Item = &'a Entry>) -> Tally {
        let mut days = DayChanges::default();
        let messages: Tally =
            earlier.map(|entry| entry.earlier_tally() + days.tally(self.date_of(entry), HEADING)).sum();
        if messages == Tally::default() { messages } else { messages + Tally::of(&earlier_block("…")) }
    }

    pub(crate) fn earlier_text(&self, live: &Live) -> String {
        let (mut lines, mut days) = (Vec::new(), DayChanges::default());
        for entry in self.shown_earlier(live) {
            lines.extend(days.step(self.date_of(entry)).map(heading));
            lines.push(format!("- {}", entry.message.text));
        }
        if lines.is_empty() { String::new() } else { earlier_block(&lines.join("\n")) }
    }

    /// The summary and the question that stand for what is above the cut.
    pub(crate) fn opening_tally(&self, epoch: Option<&Epoch>) -> Tally {
        let Some(epoch) = epoch else { return Tally::default() };
        let text = paragraphs([&summary_block(epoch), epoch.question.as_deref().unwrap_or("")]);
        if text.is_empty() { Tally::default() } else { Tally::of(&text) + Tally::MESSAGE }
    }
}

impl Message {
    fn text_tally(&self, tokens: u32) -> Tally {
        Tally::plain(tokens) + self.texts().map(Tally::characters).sum()
    }

    /// What it costs as a message of a request, beyond its text.
    fn wrapping(&self, sight: Sight) -> Tally {
        Tally { tool_traffic: self.tool_traffic(), ..Tally::MESSAGE } + self.attachment_wrapping(sight)
    }

    pub(crate) fn tool_traffic(&self) -> u32 {
        self.tool_calls.len() as u32 + u32::from(self.answers.is_some())
    }

    pub(crate) fn attachment_wrapping(&self, sight: Sight) -> Tally {
        let files: Tally = self.files_in(sight).map(|(file, sight)| file.wrapping(sight)).sum();
        files + self.result_wrapping(sight)
    }
}

impl Entry {
    pub(crate) fn text_tally(&self) -> Tally {
        self.message.text_tally(self.tokens)
    }

    /// As one of the person's earlier messages, which go without their attachments.
    pub(crate) fn earlier_tally(&self) -> Tally {
        let plain = self.message.attachments.is_empty();
        Tally::plain(2) + if plain { self.text_tally() } else { Tally::of(&self.message.text) }
    }
}

/// With what the pictures alone cost. The message is empty where there are none.
fn pinned_pictures<'a>(pins: impl Iterator<Item = &'a Pin>, sight: Sight) -> (PromptMessage, Tally) {
    let (mut message, mut tally, mut names) = (PromptMessage::default(), Tally::default(), Vec::new());
    for pin in pins {
        for (attachment, sight) in pin.message.files_in(sight) {
            if let Some(image) = attachment.image(sight) {
                message.images.push(image);
                tally.fixed += attachment.tokens_seen(sight);
                names.push(attachment.name.as_str());
            }
        }
    }
    if !names.is_empty() {
        message.text = format!("{} {}", prompts::PINNED_PICTURES, names.join(", "));
    }
    (message, tally)
}

fn pin_block<'a>(pins: impl Iterator<Item = &'a Pin>, sight: Sight) -> String {
    let pins = paragraphs(pins.map(|pin| pin.as_text(sight)));
    if pins.is_empty() { pins } else { format!("{}\n{}", prompts::PINS, enclose("pinned", &pins)) }
}

fn earlier_block(messages: &str) -> String {
    format!("{}\n{}", prompts::EARLIER, enclose("earlier", messages))
}

pub(crate) fn summary_block(epoch: &Epoch) -> String {
    let summary = match epoch.shown_summary().trim() {
        "" => String::new(),
        summary => format!("{}\n{}", prompts::SUMMARY, enclose("summary", summary)),
    };
    let any_set_aside = epoch.coverage.ranges(MessageState::SetAside).next().is_some();
    paragraphs([summary.as_str(), if any_set_aside { prompts::SET_ASIDE } else { "" }])
}
