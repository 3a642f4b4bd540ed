//! Which addresses a model may read unasked: public ones that it was given. One that it composed could carry the chat away.

use throughline_context::{Attachment, Message, Role};
use throughline_store::{Db, Result, Session};
use throughline_web::{Url, address, links_in, looks_public};

use super::call::arguments_of;
use crate::api::Doubt;

pub fn doubt_about(db: &Db, session: &Session, url: &Url) -> Result<Option<Doubt>> {
    if !looks_public(url) {
        return Ok(Some(Doubt::PrivateAddress));
    }
    Ok(if was_given(db, session, url)? { None } else { Some(Doubt::ComposedAddress) })
}

fn was_given(db: &Db, session: &Session, url: &Url) -> Result<bool> {
    let host = url.host_str().unwrap_or("");
    // A name that is not ASCII is written otherwise than it is sent.
    let sought = if host.contains("xn--") { "" } else { host };
    // A tool may only be repeating what the model told it, whole or in parts.
    let mut is_the_models = false;
    for id in db.entries_that_may_hold(session.key, sought)? {
        let message = db.entry(session.key, id)?.message;
        let is_given = match message.role {
            Role::User => holds(&message, url),
            Role::Tool if message.is_material() => {
                let mut found = message.step.iter().flat_map(|step| &step.links);
                found.any(|link| address(&link.url).is_ok_and(|found| found == *url))
                    || (!is_the_models && holds(&message, url))
            }
            Role::Tool => false,
            Role::Assistant => {
                is_the_models |= told_a_connector(&message, host);
                false
            }
        };
        if is_given {
            return Ok(true);
        }
    }
    Ok(false)
}

fn holds(message: &Message, url: &Url) -> bool {
    let documents = message.attachments.iter().filter_map(Attachment::text);
    documents.chain([message.text.as_str()]).any(|text| links_in(text).contains(url))
}

fn told_a_connector(reply: &Message, host: &str) -> bool {
    let calls = reply.tool_calls.iter().filter(|call| call.name.contains("__"));
    calls
        .filter_map(|call| arguments_of(call).ok())
        .any(|arguments| serde_json::Value::Object(arguments).to_string().to_lowercase().contains(host))
}

#[cfg(test)]
mod tests {
    use throughline_context::{Action, AttachmentContent, Link, Step, StepEnd, ToolCall};
    use throughline_store::{NewEntry, Store};

    use super::*;

    /// Nothing is fetched.
    fn doubt_after(chat: Vec<Message>, url: &str) -> Option<Doubt> {
        let folder = tempfile::tempdir().unwrap();
        let (store, _) = Store::open(folder.path(), 0).unwrap();
        let doubt = store.write(|db| {
            let (session, mut leaf) = (db.create_session(0)?, None);
            for message in chat {
                leaf = Some(db.append(session.key, leaf, leaf, &NewEntry::new(message, 0))?);
            }
            doubt_about(db, &session, &address(url).unwrap())
        });
        doubt.unwrap()
    }

    fn call(name: &str, arguments: &str) -> Message {
        let call = ToolCall { id: "a".into(), name: name.into(), arguments: arguments.into() };
        Message { tool_calls: vec![call], ..Message::assistant("") }
    }

    fn result(action: Action, end: StepEnd, text: &str, links: &[&str]) -> Message {
        let links = links.iter().map(|&url| Link { title: String::new(), url: url.into() }).collect();
        let step = Some(Box::new(Step { links, ..Step::new(action, end) }));
        Message { role: Role::Tool, step, ..Message::user(text) }
    }

    fn of_connector(text: &str) -> Message {
        let action = Action::UseConnector { connector: "shed".into(), tool: "echo".into(), title: None };
        result(action, StepEnd::Done, text, &[])
    }

    const PAGE: &str = "https://example.org/oak?size=2";

    #[test]
    fn an_address_that_the_person_or_a_result_gave_is_read_unasked() {
        let content = AttachmentContent::Document { text: format!("See {PAGE}."), pages: Vec::new() };
        let attachments = vec![Attachment::new("notes.txt", "text/plain", None, content)];
        let search = Action::SearchWeb { query: "oak".into() };
        let chats = [
            vec![Message::user("What is on HTTPS://EXAMPLE.ORG/oak?size=2#top, please?")],
            vec![Message { attachments, ..Message::user("") }],
            vec![Message::assistant(PAGE), result(search, StepEnd::Done, "", &[PAGE])],
            vec![call("shed__find", r#"{"what": "oak"}"#), of_connector(&format!("[Oak]({PAGE})"))],
        ];
        for chat in chats {
            assert_eq!(doubt_after(chat.clone(), PAGE), None, "{chat:?}");
        }
        assert_eq!(
            doubt_after(vec![Message::user("https://bücher.example/a")], "https://bücher.example/a"),
            None
        );
    }

    #[test]
    fn any_other_is_asked_about() {
        let read = Action::ReadPage { url: PAGE.into() };
        let chats = [
            vec![Message::user("https://example.org/oak")],
            vec![Message::user("https://example.org/oak?size=25")],
            vec![Message::assistant(PAGE)],
            vec![result(read, StepEnd::Failed, PAGE, &[])],
            vec![Message::assistant(PAGE), result(Action::SearchHistory, StepEnd::Done, PAGE, &[])],
            vec![
                call("shed__echo", r#"{"text": "https:\/\/\u0065xample.org/oak?size=2"}"#),
                of_connector(PAGE),
            ],
        ];
        for chat in chats {
            assert_eq!(doubt_after(chat.clone(), PAGE), Some(Doubt::ComposedAddress), "{chat:?}");
        }
        let home = "http://localhost:8080/";
        assert_eq!(doubt_after(vec![Message::user(home)], home), Some(Doubt::PrivateAddress));
    }
}
