//! The next request, in two stages. The first, a `Snapshot`, says what fits: it contacts nobody, and admission and
//! the meter read it. The second, a `NextRequest`, adds what is recalled: the exact request, the price and the turn
//! read that. Nothing here writes.

pub mod attempts;
pub mod branch;
pub mod chapters;
pub mod chat_models;
pub mod drafts;
pub mod estimates;
pub mod expansion;
pub mod found_elsewhere;
pub mod links;
pub mod named_pages;
pub mod pins;
pub mod planner;
pub mod quoting;
pub mod reading;
pub mod recall;
pub mod request;
pub mod retrieval;
pub mod scope;
pub mod setbacks;
pub mod snapshot;
pub mod tool_specs;
pub mod toolbox;
pub mod verdict;
pub mod walls;
pub mod wanted;
