mod assembly;
mod calibration;
mod chats;
mod counting;
mod folding;
mod invariants;
mod recall;
mod when;
