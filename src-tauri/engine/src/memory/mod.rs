//! What changes a chat's context: compaction, applying admission, and the person's steering.

pub mod admission;
pub mod compaction;
pub mod editing;
pub mod expanding;
pub mod facts;
pub mod job;
pub mod manual;
mod material;
pub mod noting;
pub mod passes;
pub mod preparing;
pub mod reading;
pub mod reduction;
pub mod slices;
pub mod steering;
