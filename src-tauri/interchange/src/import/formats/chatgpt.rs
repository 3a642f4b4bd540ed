//! ChatGPT: a tree in `mapping`, with uploads and generated images as files beside it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use throughline_context::{Attachment, Ending, Message, Role};

use super::chatgpt_citations::with_readable_citations;
use super::chatgpt_research::{report_in, show_reports};
use crate::import::draft::{Body, Draft, Identity, Link};
use crate::import::gathered::{Gathered, named_file};
use crate::import::markup::{file_name, replace_outside_code, unwrap_directives};
use crate::import::origin::Origin;
use crate::json::Json;

/// A link to a file that the reply made, or a mark that only ChatGPT's own page can follow.
static DEAD_END: LazyLock<Regex> = LazyLock::new(|| {
    let reference = r" ?(?:&#8203;|\x{200B})?:{1,2}contentReference\[oaicite:\d+\]\{index=\d+\}";
    Regex::new(&format!(
        r"!?\[([^\[\]\n]*)\]\(sandbox:((?:[^()\n]|\([^()\n]*\))+)\)|\{{\{{file:([\w-]+)\}}\}}|{reference}"
    ))
    .unwrap()
});

/// Whether a file is named as an export names uploads: `file-` or `file_`, then a long id.
pub fn is_upload(name: &str) -> bool {
    let id = name.strip_prefix("file-").or_else(|| name.strip_prefix("file_"));
    id.is_some_and(|id| id.bytes().take_while(u8::is_ascii_alphanumeric).count() >= 20)
}

pub fn read(conversation: &Json, origin: Origin) -> Option<Draft> {
    let mapping = conversation.get("mapping").filter(|mapping| mapping.is_object())?;
    let mut draft = Draft::new("chatgpt");
    draft.title = conversation["title"].text().to_owned();
    draft.created_at = conversation["create_time"].time();
    draft.updated_at = conversation["update_time"].time();
    if let Some(time) = draft.created_at {
        draft.identity = Identity::Hint(time.to_string());
    }
    draft.identify(conversation["conversation_id"].label().or_else(|| conversation["id"].label()));
    draft.default_model = conversation["default_model_slug"].label().filter(|model| model != "auto");
    draft.tidy = Some(take_out_markup);
    // Other ids in these fields name a custom GPT.
    let ids = ["gizmo_id", "conversation_template_id"].map(|field| conversation[field].label());
    draft.put_in_project(ids.into_iter().flatten().find(|id| id.starts_with("g-p-")));
    draft.ties.walls.private = draft.ties.project.is_none() && conversation["is_do_not_remember"].is_true();
    let mut reader = Reader { draft, origin, files: HashMap::new() };

    // In the file's order, which decides between siblings that have no times.
    let (mut lists, mut reports) = (Vec::new(), Vec::new());
    for (id, node) in mapping.fields() {
        if !node.has_any(&["message", "parent", "children"]) {
            continue;
        }
        let message = &node["message"];
        let body = reader.body(message).unwrap_or_default();
        let link = Link::to(node["parent"].label());
        let index = reader.draft.add(Some(id.into_owned()), link, message["create_time"].time(), body);
        lists.push((index, node["children"].detached()));
        reports.extend(report_in(message).map(|report| (index, report)));
    }
    let mut draft = reader.draft;
    for (index, children) in lists {
        for id in children.items().filter_map(|child| child.label()) {
            if let Some(child) = draft.find(&id) {
                draft.nodes[child].link.otherwise = Some(index);
            }
        }
    }
    show_reports(&mut draft, reports);
    draft.name_leaf(conversation["current_node"].text());
    Some(draft)
}

fn take_out_markup(message: &mut Message) -> bool {
    if message.role != Role::Assistant {
        return false;
    }
    let had_blocks = unwrap_directives(message);
    let Message { text, attachments, .. } = message;
    let mut names: HashSet<String> = attachments.iter().map(|file| file.name.clone()).collect();
    let had_dead_ends = replace_outside_code(text, &DEAD_END, |found| {
        if let Some(path) = found.get(2).or(found.get(3)) {
            let name = file_name(path.as_str()).replace("%20", " ");
            if names.insert(name.clone()) {
                attachments.push(named_file(&name, None));
            }
        }
        found.get(1).map_or("", |words| words.as_str()).to_owned()
    });
    had_blocks || had_dead_ends
}

struct Reader<'a, 'sink> {
    draft: Draft,
    origin: Origin<'a, 'sink>,
    /// By id, so that each is read once.
    files: HashMap<String, Attachment>,
}

impl Reader<'_, '_> {
    fn body(&mut self, message: &Json) -> Option<Body> {
        let (content, metadata) = (&message["content"], &message["metadata"]);
        let about = &metadata["user_context_message_data"];
        for (newer, older) in
            [("user_profile", "about_user_message"), ("user_instructions", "about_model_message")]
        {
            if let Some(text) = about[older].filled().or(content[newer].filled()) {
                self.draft.instruct(text);
            }
        }
        let role = &message["author"]["role"];
        let mut gathered =
            if role == "tool" { Gathered::new(Role::Assistant) } else { Gathered::spoken_by(role)? };
        gathered.model = metadata["model_slug"].label();
        let recipient =
            message["recipient"].filled().filter(|&recipient| recipient != "all" && gathered.is_reply());

        if role == "assistant" && recipient.is_some_and(|tool| tool.starts_with("canmore.")) {
            let first_part = content["parts"].item(0);
            let call = content["text"].filled().or(first_part.filled())?;
            show_canvas(&mut gathered, &Json::parse(call)?);
            return Some(Body::LeadIn(Box::new(gathered)));
        }
        if metadata["is_visually_hidden_from_conversation"].is_true() {
            return None;
        }
        if role == "tool" {
            // Tools also return screenshots and pages of documents, which nobody was shown.
            let is_painter = message["author"]["name"].text().starts_with("dalle");
            for part in content["parts"].items() {
                let is_generated = part["metadata"].first_of(&["dalle", "generation"]).is_object();
                if (is_painter || is_generated)
                    && let Some(id) = image_id(&part)
                {
                    self.attach(&mut gathered, id, None);
                }
            }
            if gathered.message.attachments.is_empty() {
                return None;
            }
            return Some(Body::LeadIn(Box::new(gathered)));
        }
        if recipient.is_some() {
            return None;
        }
        match content["content_type"].text() {
            "thoughts" => {
                content["thoughts"].items().for_each(|thought| gathered.think(thought["content"].text()))
            }
            "reasoning_recap" | "user_editable_context" | "model_editable_context" => return None,
            _ => self.read_parts(&mut gathered, message),
        }
        gathered.ending = match metadata["finish_details"]["type"].text() {
            "interrupted" => Ending::Stopped,
            "max_tokens" => Ending::CutOff,
            _ => Ending::Complete,
        };
        Some(gathered.into())
    }

    fn read_parts(&mut self, gathered: &mut Gathered, message: &Json) {
        let mut attached = HashSet::new();
        for upload in
            message["metadata"]["attachments"].items().filter(|upload| upload.has_any(&["id", "name"]))
        {
            attached.insert(upload["id"].text().to_owned());
            self.attach(gathered, upload["id"].text(), upload["name"].filled());
        }
        for part in message["content"]["parts"].items() {
            match image_id(&part) {
                Some(id) if attached.insert(id.to_owned()) => self.attach(gathered, id, None),
                Some(_) => {}
                None => gathered.say(part.as_str().unwrap_or_else(|| part["text"].text())),
            }
        }
        if gathered.is_reply() {
            let text =
                with_readable_citations(std::mem::take(&mut gathered.message.text), &message["metadata"]);
            if message["channel"] == "analysis" {
                gathered.think(&text)
            } else {
                gathered.message.text = text
            }
        }
    }

    fn attach(&mut self, gathered: &mut Gathered, id: &str, name: Option<&str>) {
        if let Some(known) = self.files.get(id) {
            return gathered.message.attachments.push(known.clone());
        }
        if id.is_empty() {
            return gathered.attach(name.unwrap_or("file"), None);
        }
        let bytes = self.origin.files.named_after(id).and_then(|file| self.origin.attached_bytes(file));
        gathered.attach(name.unwrap_or("image"), bytes);
        self.files.extend(gathered.message.attachments.last().map(|read| (id.to_owned(), read.clone())));
    }
}

fn image_id<'a>(part: &'a Json) -> Option<&'a str> {
    if part["content_type"] != "image_asset_pointer" {
        return None;
    }
    part["asset_pointer"].filled()?.rsplit("://").next()
}

fn show_canvas(gathered: &mut Gathered, call: &Json) {
    if let Some(content) = call["content"].filled() {
        gathered.show(
            call["name"].filled().unwrap_or("Canvas"),
            call["type"].text().strip_prefix("code/"),
            content,
        );
    }
    // An update is a pattern and its replacement, and does not say whether it is prose or code.
    for update in call["updates"].items() {
        let title = if update["pattern"] == ".*" { "Canvas, rewritten" } else { "Canvas, changed passage" };
        if let Some(replacement) = update["replacement"].filled() {
            gathered.show(title, Some(""), replacement);
        }
    }
}
