//! The room that pins may take.

use throughline_context::{EntryId, Message, Pin, PinId};
use throughline_store::Session;

use super::chat_models::is_limited;
use super::planner::Planner;
use crate::api::{Cause, Result};

/// Pins must leave the conversation at least this share of what the model can take.
const ROOM_BESIDE_PINS: u32 = 3;

/// Refuses `message` as a pin: in place of any pinned version of `entry`, or as a note in place of any `note`.
pub fn check_room(
    planner: &Planner,
    session: &Session,
    entry: Option<EntryId>,
    note: Option<PinId>,
    message: Message,
) -> Result<()> {
    let Some(model) = planner.models.connected(session)? else { return Ok(()) };
    let mut pins = planner.storage.read(|db| db.pins(session.key))?;
    let frame_with = |pins| planner.storage.read(|db| planner.models.frame(db, session, &model, pins));
    let before = frame_with(pins.clone())?.overhead.pins;
    pins.retain(|pin| Some(pin.id) != note);
    if let Some(entry) = entry {
        let versions = planner.storage.read(|db| db.siblings(session.key, entry))?;
        pins.retain(|pin| !pin.entry.is_some_and(|pinned| versions.contains(&pinned)));
    }
    pins.push(Pin { id: PinId(0), entry, message });
    let frame = frame_with(pins)?;
    let (pins, usable) = (frame.overhead.pins, frame.budget.usable);
    if pins > before && frame.budget.room < usable / ROOM_BESIDE_PINS {
        return Err(Cause::PinTooLarge { pins, usable, limited: is_limited(&model) }.into());
    }
    Ok(())
}

/// Whether `edit`, as a new version of the entry at `position`, is to be pinned because that one is.
pub fn follows_edit(planner: &Planner, session: &Session, position: u32, edit: &Message) -> Result<bool> {
    let Some(edited) = planner.storage.read(|db| db.id_at(session.key, position))? else { return Ok(false) };
    if !planner.storage.read(|db| db.is_pinned(session.key, edited))? {
        return Ok(false);
    }
    match check_room(planner, session, Some(edited), None, edit.clone()).map_err(|failure| *failure.cause) {
        Ok(()) => Ok(true),
        Err(Cause::PinTooLarge { pins, usable, .. }) => {
            Err(Cause::PinnedEditTooLarge { pins, usable }.into())
        }
        Err(cause) => Err(cause.into()),
    }
}
