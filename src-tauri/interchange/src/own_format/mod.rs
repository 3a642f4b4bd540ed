//! Throughline's JSON export, both ways. docs/import.md describes it; exports must open forever.

mod check;
pub mod read;
pub mod records;
pub mod write;
