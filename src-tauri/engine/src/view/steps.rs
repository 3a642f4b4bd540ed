//! Pairs each result on a page of the timeline with its call.

use std::collections::HashMap;

use throughline_context::{Entry, Role, StepEnd, ToolCall};
use throughline_store::{Db, Result, SessionKey};

use crate::api::StepView;
use crate::tools::call::action_by_name;
use crate::tools::result::step_view;

/// A page may begin among the results of one reply.
const MOST_RESULTS_ABOVE: u32 = 64;

pub struct Steps<'a> {
    db: &'a Db<'a>,
    session: SessionKey,
    /// By the id of their call.
    arguments: HashMap<String, String>,
}

impl<'a> Steps<'a> {
    pub fn new(db: &'a Db<'a>, session: SessionKey) -> Self {
        Self { db, session, arguments: HashMap::new() }
    }

    /// Takes the page's entries in order. `next` is the role of the one that follows, where the page holds it.
    pub fn of(
        &mut self,
        Entry { message, position, .. }: &Entry,
        next: Option<Role>,
    ) -> Result<Vec<StepView>> {
        if message.role == Role::Tool {
            let (id, name) = message.answers.as_ref().map_or(("", ""), |it| (&it.call_id, &it.name));
            if self.arguments.is_empty() && !message.is_unasked() {
                self.look_above(*position)?;
            }
            let arguments = self.arguments.get(id).cloned().unwrap_or_default();
            let step = step_view(message, arguments.clone());
            return Ok(vec![step.unwrap_or_else(|| bare(name, Some(StepEnd::Done), arguments))]);
        }
        if message.tool_calls.is_empty() {
            return Ok(Vec::new());
        }
        self.note(&message.tool_calls);
        let next = match next {
            Some(role) => Some(role),
            None => self.db.outline_at(self.session, position + 1)?.map(|it| it.entry.message.role),
        };
        let unanswered = if next == Some(Role::Tool) { &[][..] } else { &message.tool_calls };
        Ok(unanswered.iter().map(|call| bare(&call.name, None, call.arguments.clone())).collect())
    }

    fn note(&mut self, calls: &[ToolCall]) {
        self.arguments.extend(calls.iter().map(|call| (call.id.clone(), call.arguments.clone())));
    }

    fn look_above(&mut self, position: u32) -> Result<()> {
        for above in (position.saturating_sub(MOST_RESULTS_ABOVE)..position).rev() {
            let Some(outline) = self.db.outline_at(self.session, above)? else { break };
            if outline.entry.message.role != Role::Tool {
                self.note(&outline.entry.message.tool_calls);
                break;
            }
        }
        Ok(())
    }
}

fn bare(name: &str, end: Option<StepEnd>, arguments: String) -> StepView {
    let action = action_by_name(name);
    StepView { action, end, arguments, failure: None, links: Vec::new(), in_part: false, is_material: false }
}
