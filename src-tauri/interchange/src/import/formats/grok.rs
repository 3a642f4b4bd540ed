//! Grok: each conversation beside its `responses`, which name their parents. Uploads lie in a folder by their ids.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use throughline_context::{Ending, Timestamp};

use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::{Gathered, titled};
use crate::import::markup::{attribute, citation, file_name, replace_outside_code};
use crate::import::origin::Origin;
use crate::json::Json;

const UPLOADS: &str = "prod-mc-asset-server/";

static ARTIFACT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)<xaiArtifact((?:"[^"]*"|[^">])*)>(.*?)(?:</xaiArtifact>|$)"#).unwrap()
});
/// Stands for a source or a picture that a card describes, or for a tool at work.
static CARD: LazyLock<Regex> = LazyLock::new(|| {
    let tool = r"<xai:tool_usage_card>.*?(?:</xai:tool_usage_card>|$)";
    Regex::new(&format!(r"(?s) ?<grok:render([^>]*?)(?:/>|>.*?(?:</grok:render>|$))|{tool}")).unwrap()
});

pub fn is_upload(path: &str) -> bool {
    path.contains(UPLOADS)
}

pub fn read(export: &Json, origin: Origin) -> Option<Draft> {
    let conversation = &export["conversation"];
    if !conversation.is_object() || !export["responses"].is_array() {
        return None;
    }
    let mut draft = Draft::new("grok");
    draft.identify(conversation.first_of(&["id", "conversation_id"]).label());
    draft.title = conversation["title"].text().to_owned();
    draft.created_at = time(&conversation["create_time"]);
    draft.updated_at = time(&conversation["modify_time"]);

    let mut responses: Vec<Json> =
        export["responses"].items().map(|item| item["response"].detached()).collect();
    responses.retain(Json::is_object);
    let is_tree = responses.iter().any(|response| response["parent_response_id"].filled().is_some());
    if !is_tree {
        responses.sort_by_key(|response| time(&response["create_time"]));
    }
    let mut previous = None;
    for response in responses {
        let gathered = message(&response, origin);
        let may_open = is_tree && gathered.as_ref().is_some_and(|gathered| !gathered.is_reply());
        let parent = response["parent_response_id"].label();
        let link = Link { parent, otherwise: if may_open { None } else { previous } };
        let (id, time) = (response.first_of(&["_id", "response_id"]).label(), time(&response["create_time"]));
        previous = Some(draft.add(id, link, time, gathered.map_or(Body::Hidden, Body::from)));
    }
    draft.name_leaf(conversation["leaf_response_id"].text());
    Some(draft)
}

/// Plain, or as MongoDB writes it.
fn time(value: &Json) -> Option<Timestamp> {
    [value, &value["$date"], &value["$date"]["$numberLong"]].into_iter().find_map(Json::time)
}

fn message(response: &Json, origin: Origin) -> Option<Gathered> {
    let mut gathered = Gathered::spoken_by(&response["sender"])?;
    gathered.say(response["message"].text());
    for id in response["file_attachments"].items().filter_map(|id| id.label()) {
        let folders = [format!("{UPLOADS}{id}/"), format!("{UPLOADS}/{id}/")];
        let file = folders.iter().find_map(|folder| origin.files.beside(origin.member, folder).next());
        gathered.attach("file", file.and_then(|file| origin.attached_bytes(file)));
    }
    for address in response["generated_image_urls"].items() {
        gathered.attach(file_name(address.text()), None);
    }
    if gathered.is_reply() {
        gathered.model = response["model"].label();
        let mut thoughts = response["thinking_trace"].text().to_owned();
        replace_outside_code(&mut thoughts, &CARD, |_| String::new());
        gathered.think(&thoughts);
        if response["partial"].is_true() {
            gathered.ending = Ending::Stopped;
        }
        write_out(&mut gathered.message.text, response);
    }
    Some(gathered)
}

fn write_out(text: &mut String, response: &Json) {
    let mut cards = HashMap::new();
    for written in response["card_attachments_json"].items() {
        let Some(card) = Json::parse(written.text()) else { continue };
        if let Some(address) = card["url"].filled().or(card["image"]["link"].filled()) {
            cards.insert(card["id"].text().to_owned(), citation(card["image"]["title"].filled(), address));
        }
    }
    replace_outside_code(text, &CARD, |tag| {
        let id = tag.get(1).and_then(|attributes| attribute(attributes.as_str(), "card_id"));
        id.and_then(|id| cards.get(id)).cloned().unwrap_or_default()
    });
    replace_outside_code(text, &ARTIFACT, |tag| {
        let language = match attribute(&tag[1], "contentType").and_then(|kind| kind.rsplit('/').next()) {
            None | Some("markdown" | "plain") => None,
            Some(language) => Some(language.trim_start_matches("x-")),
        };
        titled(attribute(&tag[1], "title").unwrap_or("Artifact"), language, &tag[2])
    });
}
