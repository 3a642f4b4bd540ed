//! A script has no app to embed its chats in the background, so its commands do that.

use std::io::IsTerminal;
use std::time::Duration;

use serde_json::Value;
use throughline_engine::Engine;
use throughline_engine::api::{Failure, Request, SessionId};

const PROGRESS_EVERY: Duration = Duration::from_secs(10);

/// Gives the number of passages that have a vector.
pub async fn index(engine: &Engine) -> Result<Value, Failure> {
    let mut embedding = std::pin::pin!(engine.handle(Request::EmbedLibrary {}));
    loop {
        if let Ok(embedded) = tokio::time::timeout(PROGRESS_EVERY, &mut embedding).await {
            return Ok(embedded?["done"].take());
        }
        if std::io::stderr().is_terminal()
            && let Ok(view) = engine.handle(Request::ReadMeaning { session: None }).await
            && view["passages"].is_object()
        {
            eprintln!("Embedded {} of {} passages", view["passages"]["done"], view["passages"]["total"]);
        }
    }
}

/// After a command that has succeeded, and stands whatever happens here.
pub async fn keep_up(engine: &Engine, session: SessionId) {
    match engine.handle(Request::EmbedChat { session }).await {
        Ok(passages) if passages["done"] != passages["total"] => eprintln!(
            "{} of this chat's {} passages can be found by meaning. `index` embeds the rest.",
            passages["done"], passages["total"]
        ),
        Ok(_) => {}
        Err(failure) => eprintln!(
            "This chat's newest messages give no facts yet, and can be found only by their words. {failure}"
        ),
    }
}

pub fn say_what_facts_lack(list: &Value) {
    if list["can_find"] == false {
        eprintln!("Facts are found by the embedding model. `index` gets it.");
    } else if list["unread_messages"] != 0 {
        eprintln!(
            "The newest {} messages have yet to be read for facts. `index` reads them.",
            list["unread_messages"]
        );
    }
    if list["has_more"] == true {
        eprintln!("This chat has more facts than are listed. Recall finds the others.");
    }
}
