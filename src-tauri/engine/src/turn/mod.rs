//! A turn: from the queue, through any compactions and tool rounds, to the reply and the title.

mod begun;
mod fitting;
pub mod queue;
mod reply;
pub mod rounds;
mod saver;
pub mod titles;
pub mod turns;
