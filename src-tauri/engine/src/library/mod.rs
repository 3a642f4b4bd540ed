//! The library as a whole: its chats, files, search, import and export, backups and upkeep.

pub mod about_me;
pub mod backups;
pub mod chats;
pub mod connections;
pub mod connector_setup;
pub mod continuing;
pub mod drafts;
pub mod embedding;
pub mod export;
pub mod import;
pub mod meaning_model;
pub mod pages;
pub mod projects;
pub mod repairs;
pub mod reports;
mod saving;
pub mod search;
pub mod trash;
pub mod upkeep;
