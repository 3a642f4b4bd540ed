//! Codex CLI: a log that tells of each message twice, as an event and as an item for the model.

use throughline_context::{Message, Role, Timestamp};

use super::log::Log;
use super::openai;
use crate::import::draft::{Body, Draft, Identity};
use crate::import::gathered::{Gathered, named_file};
use crate::import::origin::Origin;
use crate::json::Json;

const RECORD_TYPES: [&str; 5] = ["session_meta", "turn_context", "response_item", "event_msg", "compacted"];
/// How the parts begin that the program writes in the person's name.
const INJECTED: [&str; 10] = [
    "<environment_context>",
    "<user_instructions>",
    "# AGENTS.md instructions",
    "<turn_aborted>",
    "<user_shell_command>",
    "<user_action>",
    "<subagent_notification>",
    "<skill>",
    "<image",
    "</image>",
];

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Event,
    /// The events of version 0.149 on.
    CompletedItem,
    ModelItem,
}

enum Step {
    Message(Layer, Box<Gathered>),
    Other(Body),
    TurnStart,
    RollBack(usize),
}

#[derive(Default)]
struct Rollout {
    draft: Draft,
    /// Which layer to use is known only at the end.
    steps: Vec<(Option<Timestamp>, Step)>,
    model: Option<String>,
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    let is_enveloped = record["payload"].is_object() && RECORD_TYPES.contains(&record["type"].text());
    if is_enveloped || is_bare_header(record) || record["record_type"].is_string() {
        return Some(Box::new(Rollout { draft: Draft::new("codex"), ..Rollout::default() }));
    }
    None
}

/// The first line of the oldest files, whose records have no envelope.
fn is_bare_header(record: &Json) -> bool {
    let known = ["id", "timestamp", "instructions", "git", "cwd", "model"];
    let has_only_known = record.keys().all(|key| known.contains(&key));
    has_only_known && record["id"].is_string() && record["timestamp"].is_string()
}

/// The editor and the app write a list of files, and what is on the screen, above the person's words.
fn take_out_context(message: &mut Message) -> bool {
    const FILES: &str = "# Files mentioned by the user:";
    let has_context =
        message.text.starts_with(FILES) || message.text.starts_with("# Context from my IDE setup:");
    if message.role != Role::User || !has_context {
        return false;
    }
    let headings = ["\n## My request for Codex:", "\n## My request:"];
    let Some((context, request)) = headings.iter().find_map(|heading| message.text.split_once(heading))
    else {
        return false;
    };
    let listed = context.split_once(FILES).map_or("", |(_, listed)| listed);
    for (name, _) in listed.lines().filter_map(|line| line.strip_prefix("## ")?.split_once(": ")) {
        if !message.attachments.iter().any(|file| file.name == name) {
            message.attachments.push(named_file(name, None));
        }
    }
    message.text = request.to_owned();
    true
}

impl Log for Rollout {
    fn read(&mut self, record: &Json) {
        let payload = &record["payload"];
        let step = match record["type"].text() {
            "session_meta" => return self.read_header(payload.get("meta").unwrap_or(payload)),
            "" if is_bare_header(record) => return self.read_header(record),
            "turn_context" => return self.model = payload["model"].label().or(self.model.take()),
            "compacted" => {
                Some(Step::Other(Body::Summary { text: payload["message"].text().into(), kept_from: None }))
            }
            "event_msg" => self.event(payload),
            "response_item" => self.model_item(payload),
            _ => self.model_item(record),
        };
        self.steps.extend(step.map(|step| (record["timestamp"].time(), step)));
    }

    fn finish(self: Box<Self>, _: Origin, deliver: &mut dyn FnMut(Draft)) {
        let Self { mut draft, steps, .. } = *self;
        let has_events = [false, true].map(|of_replies| {
            steps.iter().any(|(_, step)| {
                matches!(step, Step::Message(layer, gathered) if *layer != Layer::ModelItem && gathered.is_reply() == of_replies)
            })
        });
        // For each of the person's turns, the node above it.
        let mut turn_starts = Vec::new();
        let mut latest: Option<(Layer, String)> = None;
        for (time, step) in steps {
            match step {
                Step::Message(Layer::ModelItem, gathered) if has_events[usize::from(gathered.is_reply())] => {
                }
                Step::Message(layer, gathered) => {
                    let text = &gathered.message.text;
                    if latest.take().is_some_and(|(earlier, said)| earlier != layer && said == *text) {
                        continue;
                    }
                    latest = Some((layer, text.clone()));
                    if !gathered.is_reply() {
                        turn_starts.push(draft.leaf);
                    }
                    draft.push(None, time, Body::Message(gathered));
                }
                Step::Other(body) => draft.push(None, time, body),
                Step::TurnStart => latest = None,
                Step::RollBack(turns) => {
                    let kept = turn_starts.len().saturating_sub(turns);
                    draft.leaf = turn_starts.drain(kept..).next().unwrap_or(draft.leaf);
                }
            }
        }
        draft.tidy = Some(take_out_context);
        deliver(draft);
    }
}

impl Rollout {
    /// A fork repeats the header of the session that it came from, below its own.
    fn read_header(&mut self, header: &Json) {
        if !matches!(self.draft.identity, Identity::Id(_)) {
            self.draft.identify(header.first_of(&["id", "session_id"]).label());
            self.draft.created_at = header["timestamp"].time();
        }
    }

    fn event(&mut self, event: &Json) -> Option<Step> {
        let item = &event["item"];
        let (layer, role, content) = match (event["type"].text(), item["type"].text()) {
            ("user_message", _) => (Layer::Event, Role::User, &event["message"]),
            ("agent_message", _) => (Layer::Event, Role::Assistant, &event["message"]),
            ("item_completed", "UserMessage") => (Layer::CompletedItem, Role::User, &item["content"]),
            ("item_completed", "AgentMessage") => (Layer::CompletedItem, Role::Assistant, &item["content"]),
            ("task_started", _) => return Some(Step::TurnStart),
            ("thread_rolled_back", _) => return Some(Step::RollBack(event["num_turns"].as_u64()? as usize)),
            ("thread_name_updated", _) => {
                self.draft.title = event["thread_name"].text().to_owned();
                return None;
            }
            _ => return None,
        };
        let mut gathered = Gathered::new(role);
        for address in event["images"].items().chain(event["local_images"].items()) {
            if let Some(address) = address.as_str() {
                gathered.attach_address(None, address);
            }
        }
        self.message(layer, gathered, content)
    }

    fn model_item(&self, item: &Json) -> Option<Step> {
        if item["role"].is_string() {
            return self.message(Layer::ModelItem, Gathered::spoken_by(&item["role"])?, &item["content"]);
        }
        let mut gathered = Gathered { model: self.model.clone(), ..Gathered::new(Role::Assistant) };
        openai::read_item(&mut gathered, item);
        let Gathered { message, results, .. } = &gathered;
        let is_empty = message.reasoning.is_empty() && message.tool_calls.is_empty() && results.is_empty();
        if is_empty { None } else { Some(Step::Other(gathered.into())) }
    }

    fn message(&self, layer: Layer, mut gathered: Gathered, content: &Json) -> Option<Step> {
        gathered.model.clone_from(&self.model);
        for part in content.one_or_many() {
            let text = part.as_str().unwrap_or(part["text"].text()).trim_start();
            if gathered.is_reply() || !INJECTED.iter().any(|opening| text.starts_with(opening)) {
                gathered.read(&part);
            }
        }
        let is_empty = gathered.message.text.is_empty() && gathered.message.attachments.is_empty();
        if is_empty { None } else { Some(Step::Message(layer, Box::new(gathered))) }
    }
}
