//! What the readable exports show of a chat.

use std::collections::{HashMap, HashSet};

use jiff::tz::TimeZone;
use throughline_context::{
    ChatRecord, CheckpointKind, Ending, EntryRecord, Epoch, Message, PinRecord, Role, Timestamp,
};

use super::labels::ExportLabels;

pub enum Block<'a> {
    /// The chat's instructions, or a pinned note.
    Note {
        label: &'a str,
        text: &'a str,
    },
    Message {
        speaker: &'a str,
        details: String,
        message: &'a Message,
    },
    Divider {
        label: &'a str,
        summary: &'a str,
    },
}

/// The active branch, with each divider just below the last entry that it covers.
pub fn blocks<'a>(chat: &'a ChatRecord, labels: &'a ExportLabels) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    blocks.extend(
        chat.options.instructions.as_deref().map(|text| Block::Note { label: &labels.instructions, text }),
    );
    let mut pinned = HashSet::new();
    for pin in &chat.pins {
        match pin {
            PinRecord::Entry(index) => pinned.extend([*index]),
            PinRecord::Note(text) => blocks.push(Block::Note { label: &labels.pinned_note, text }),
        }
    }
    let mut dividers: HashMap<usize, Vec<Block>> = HashMap::new();
    let branch = chat.active_branch();
    let expansions = || chat.expansions.iter().filter(|it| branch.binary_search(&it.anchor).is_ok());
    for (index, checkpoint) in chat.checkpoints.iter().enumerate() {
        if expansions().any(|expansion| expansion.lifted.contains(&index)) {
            continue;
        }
        let cut = expansions().filter(|it| it.base == Some(index)).map(|it| it.cut as usize).min();
        let moved = cut.and_then(|cut| branch.get(cut.checked_sub(1)?).copied());
        let epoch = &checkpoint.epoch;
        let divider = Block::Divider { label: divider_label(epoch, labels), summary: epoch.summary.trim() };
        dividers.entry(moved.unwrap_or(checkpoint.anchor)).or_default().push(divider);
    }
    for &index in &branch {
        let entry = &chat.entries[index];
        let speaker = match entry.message.role {
            Role::User => &labels.you,
            Role::Assistant => &labels.assistant,
            Role::Tool => &labels.tool_result,
        };
        let details = details(entry, pinned.contains(&index), labels);
        blocks.push(Block::Message { speaker, details, message: &entry.message });
        blocks.extend(dividers.remove(&index).unwrap_or_default());
    }
    blocks
}

fn divider_label<'a>(epoch: &Epoch, labels: &'a ExportLabels) -> &'a str {
    match epoch.kind {
        CheckpointKind::Auto | CheckpointKind::Manual | CheckpointKind::Overflow => &labels.summarized,
        CheckpointKind::ResumeSlice => &labels.set_aside,
        CheckpointKind::FreshStart => &labels.fresh_start,
        CheckpointKind::Imported => &labels.summarized_elsewhere,
    }
}

fn details(entry: &EntryRecord, is_pinned: bool, labels: &ExportLabels) -> String {
    let ending = match entry.ending {
        Ending::Complete => None,
        Ending::Stopped => Some(labels.stopped.as_str()),
        Ending::CutOff => Some(labels.cut_off.as_str()),
        Ending::Interrupted => Some(labels.interrupted.as_str()),
    };
    let time = entry.created_at.and_then(local_time);
    let answered = entry.message.answers.as_ref().map(|answer| answer.name.as_str());
    let reading = entry.message.reading.map(|reading| labels.reading(&reading));
    let mut details: Vec<&str> =
        [answered, entry.model.as_deref(), time.as_deref(), reading.as_deref(), ending]
            .into_iter()
            .flatten()
            .collect();
    if entry.message.edited {
        details.push(&labels.edited);
    }
    if is_pinned {
        details.push(&labels.pinned);
    }
    if entry.excluded {
        details.push(&labels.hidden);
    }
    details.join(" · ")
}

fn local_time(time: Timestamp) -> Option<String> {
    let time = jiff::Timestamp::from_millisecond(time).ok()?.to_zoned_datetime(TimeZone::system());
    Some(time.strftime("%Y-%m-%d %H:%M %Z").to_string())
}
