//! The rules that the store relies on, for a chat that came from outside.

use std::collections::HashSet;

use throughline_context::{Attachment, AttachmentContent, ChatRecord, CheckpointRecord, PinRecord};

use crate::failures::BrokenRule;

pub fn check(chat: &ChatRecord) -> Result<(), BrokenRule> {
    require(!chat.source.id.is_empty(), BrokenRule::NoId)?;

    let mut ids = HashSet::new();
    let mut depths: Vec<u32> = Vec::with_capacity(chat.entries.len());
    for entry in &chat.entries {
        require(ids.insert(&entry.source_id), BrokenRule::RepeatedId)?;
        entry.message.attachments.iter().try_for_each(check_attachment)?;
        depths.push(match entry.parent {
            Some(parent) => depths.get(parent).ok_or(BrokenRule::BeforeParent)? + 1,
            None => 0,
        });
    }
    require(chat.leaf.is_none_or(|leaf| leaf < depths.len()), BrokenRule::LeafMissing)?;

    for CheckpointRecord { anchor, epoch, reach, .. } in &chat.checkpoints {
        let cut = epoch.coverage.cut();
        require(epoch.coverage.is_well_formed(), BrokenRule::RangesApart)?;
        require(depths.get(*anchor).is_some_and(|depth| depth + 1 == cut), BrokenRule::SummaryOutOfPlace)?;
        require(reach.is_none_or(|reach| reach < depths.len()), BrokenRule::SummaryOutOfPlace)?;
        let in_order = epoch.earlier.iter().chain([&cut]).is_sorted_by(|above, below| above < below);
        require(in_order, BrokenRule::KeepsUncovered)?;
    }
    for expansion in &chat.expansions {
        let cut_of = |index: usize| chat.checkpoints.get(index).map(|it| it.epoch.coverage.cut());
        let cuts = match expansion.base {
            Some(base) => 1..=cut_of(base).unwrap_or(0),
            None => 0..=0,
        };
        let has_entries = expansion.anchor.max(expansion.newest_entry) < depths.len();
        let has_checkpoints = expansion.lifted.iter().all(|&index| cut_of(index).is_some());
        require(
            cuts.contains(&expansion.cut) && has_entries && has_checkpoints,
            BrokenRule::SummaryOutOfPlace,
        )?;
    }
    let is_missing = |pin: &PinRecord| matches!(pin, PinRecord::Entry(index) if *index >= depths.len());
    require(!chat.pins.iter().any(is_missing), BrokenRule::PinMissing)
}

fn check_attachment(attachment: &Attachment) -> Result<(), BrokenRule> {
    if let Some(hash) = &attachment.blob {
        require(hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()), BrokenRule::NotAHash)?;
    }
    if let AttachmentContent::Document { text, pages } = &attachment.content {
        let are_in_text = pages.iter().all(|&start| text.is_char_boundary(start as usize));
        require(are_in_text && pages.is_sorted(), BrokenRule::PagesOutOfPlace)?;
        let edges = || attachment.tables().iter().flat_map(|table| [table.start, table.end]);
        let are_in_text = edges().all(|edge| text.is_char_boundary(edge as usize));
        require(are_in_text && edges().is_sorted(), BrokenRule::PagesOutOfPlace)?;
    }
    Ok(())
}

fn require(holds: bool, rule: BrokenRule) -> Result<(), BrokenRule> {
    if holds { Ok(()) } else { Err(rule) }
}
