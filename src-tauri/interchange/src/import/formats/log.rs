//! A chat that is written as one record per message.

use crate::import::draft::Draft;
use crate::import::origin::Origin;
use crate::json::Json;

pub trait Log {
    fn read(&mut self, record: &Json);

    /// Whether `record` belongs to another chat.
    fn ends_before(&self, _record: &Json) -> bool {
        false
    }

    /// Most logs are one chat.
    fn finish(self: Box<Self>, origin: Origin, deliver: &mut dyn FnMut(Draft));
}
