//! No text from outside a chat's scope is in any of its requests, whatever the person has done.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::across_chats::{ALLERGY, knows_allergy};
use crate::prelude::*;
use crate::properties::config;

const HERE: &str = "test/strict";
const AWAY: &str = "test/away";
const PRIVATE_PROJECT: usize = 1;
const QUESTION: &str = "What did I say about the walrus?";

/// The server says that it passes `AWAY`'s requests on to another computer.
fn start() -> App {
    let setup = Setup::window(32_768).model("away", 32_768).protocol(Protocol::Ollama);
    let app = setup.server(|config| config.models[1].relayed = true).set("recall.across_chats", true).start();
    app.ask("list_models", json!({"refresh": true}));
    app.script(Reply::text("Wibble wobble.").for_summary().always());
    app
}

#[test]
fn a_chat_that_stayed_on_this_computer_leaves_only_by_its_own_consent() {
    let app = start();
    let (local, near, far) = (app.new_chat(), app.new_chat(), app.new_chat());
    local.send(ALLERGY);
    near.choose_model(HERE);
    far.choose_model(AWAY);
    assert!(knows_allergy(&near) && !knows_allergy(&far));
    assert_eq!(far.press("describe_reach")["kept_here"][0]["id"], local.id);

    near.send(crate::across_chats::CAKE);
    near.regenerate(near.last_entry().id, Some(AWAY));
    assert!(!app.last_turn().prompt.text().contains("hazelnuts"));
    local.set_wall("may_leave", true);
    assert!(knows_allergy(&far));
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Say(&'static str),
    Exclude(usize),
    Edit(usize),
    FreshStart,
    Wall(&'static str, bool),
    Shelve(&'static str),
    Move(Option<usize>),
    Continue,
    Temporary,
}

fn step() -> impl Strategy<Value = Step> {
    use proptest::sample::select;
    prop_oneof![
        2 => select(&[HERE, AWAY][..]).prop_map(Step::Say),
        2 => (0..4_usize).prop_map(Step::Exclude),
        2 => (0..4_usize).prop_map(Step::Edit),
        2 => Just(Step::FreshStart),
        5 => (select(&["private", "across_chats", "past_fresh_start", "may_leave"][..]), any::<bool>())
            .prop_map(|(name, value)| Step::Wall(name, value)),
        2 => select(&["trash", "archived"][..]).prop_map(Step::Shelve),
        4 => proptest::option::weighted(0.9, 0..2_usize).prop_map(Step::Move),
        2 => Just(Step::Continue),
        1 => Just(Step::Temporary),
    ]
}

/// What the test knows of a chat, without asking the engine what it may see.
#[derive(Clone, Default)]
struct Known {
    id: Value,
    parent: Option<usize>,
    project: Option<usize>,
    temporary: bool,
    /// None before its first turn.
    only_here: Option<bool>,
}

struct Library<'a> {
    app: &'a App,
    chats: Vec<Known>,
    projects: [Chat<'a>; 2],
    said: usize,
}

impl Library<'_> {
    fn chat(&self, index: usize) -> Chat<'_> {
        self.app.chat(&self.chats[index].id)
    }

    fn next_text(&mut self) -> String {
        self.said += 1;
        tagged(self.said, 16) + " walrus"
    }

    fn prepare_turn(&mut self, index: usize, model: &str) {
        self.chat(index).choose_model(model);
        let only_here = &mut self.chats[index].only_here;
        *only_here = Some(only_here.unwrap_or(true) && model == HERE);
    }

    fn perform(&mut self, index: usize, step: Step) {
        let (app, text) = (self.app, self.next_text());
        let chat = app.chat(&self.chats[index].id);
        let mut own = chat.timeline();
        own.retain(|entry| !tags_in(&entry.text).is_empty());
        match step {
            Step::Say(model) => {
                self.prepare_turn(index, model);
                chat.send(&text);
            }
            Step::Exclude(place) if place < own.len() => {
                chat.ask("exclude_entry", json!({"entry": own[place].id, "excluded": true}));
            }
            Step::Edit(place) if own.get(place).is_some_and(|entry| entry.role == Role::User) => {
                self.prepare_turn(index, HERE);
                chat.edit(own[place].id, &text);
            }
            Step::FreshStart => drop(chat.attempt("fresh_start", json!({}))),
            Step::Wall(name, value) => chat.set_wall(name, value),
            Step::Temporary => {
                let id = app.ask("new_session", json!({"temporary": true}));
                app.chat(&id).send(&text);
                self.chats.push(Known { id, temporary: true, ..Known::default() });
            }
            _ if self.chats[index].temporary => {}
            Step::Shelve(shelf) => chat.shelve(shelf),
            Step::Move(project) => {
                let id = project.map(|project| &self.projects[project].id);
                app.ask("move_sessions", json!({"sessions": [chat.id], "project": id}));
                self.chats[index].project = project;
            }
            Step::Continue => {
                let parent = self.chats[index].clone();
                let (id, only_here) =
                    (chat.press("continue_in_new_session"), parent.only_here.filter(|it| *it));
                self.chats.push(Known { id, parent: Some(index), only_here, ..parent });
            }
            Step::Exclude(_) | Step::Edit(_) => {}
        }
    }

    /// The tags that a request may hold, and those that recall must find.
    fn scope(&self, index: usize, model: &str) -> [BTreeSet<usize>; 2] {
        let (own, walls) = (&self.chats[index], self.chat(index).view()["ties"]["walls"].take());
        let is_shut = own.temporary
            || (self.chat(index).divider_kinds().contains(&FreshStart) && walls["past_fresh_start"] == false);
        let parents: Vec<usize> = std::iter::successors(own.parent, |&it| self.chats[it].parent).collect();
        let [mut may, mut must] = <[BTreeSet<usize>; 2]>::default();
        for (other, known) in self.chats.iter().enumerate() {
            let (view, is_parent) = (self.chat(other).view(), parents.contains(&other));
            let its = &view["ties"]["walls"];
            let is_near =
                (own.project.is_some() && own.project == known.project) || walls["across_chats"] != false;
            let is_walled = is_shut
                || known.temporary
                || view["summary"]["shelf"] == "trash"
                || (its["private"] == true && !(is_parent && walls["private"] == true))
                || (known.project != own.project && known.project == Some(PRIVATE_PROJECT))
                || (model == AWAY && known.only_here == Some(true) && its["may_leave"] == false);
            if other == index || (!is_walled && (is_near || is_parent)) {
                let tags = self.chat(other).tags(Verbatim);
                may.extend(&tags);
                if is_near && its["private"] == false {
                    must.extend(tags);
                }
            }
        }
        [may, must]
    }

    /// By recall, by a tool, and by reading everything.
    fn ask(&mut self, index: usize, model: &str) {
        self.prepare_turn(index, model);
        let (app, chat) = (self.app, self.chat(index));
        let ([may, must], before) = (self.scope(index, model), app.journal().len());
        app.script(search_history("walrus"));
        chat.send(QUESTION);
        let first =
            app.journal()[before..].iter().find(|it| it.purpose == Purpose::Turn).unwrap().prompt.text();
        assert!(must.is_subset(&tags_in(&first).into_iter().collect()), "{must:?} in {first}");
        chat.ask("send", json!({"text": QUESTION, "attachments": [], "read_all": true, "wait": true}));
        for request in &app.journal()[before..] {
            let body = request.body.to_string();
            assert!(
                tags_in(&body).iter().all(|tag| may.contains(tag)),
                "chat {index} may see {may:?}: {body}"
            );
        }
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn no_text_from_outside_the_scope_is_in_any_request(
        steps in proptest::collection::vec((0..60_usize, step()), 6..20),
        models in proptest::collection::vec(proptest::sample::select(&[HERE, AWAY][..]), 5),
    ) {
        let app = start();
        let projects = ["One", "Two"].map(|name| app.new_project(name));
        projects[PRIVATE_PROJECT].set_wall("private", true);
        let mut library = Library { app: &app, chats: Vec::new(), projects, said: 0 };
        for _ in 0..3 {
            let texts: Vec<String> = (0..4).map(|_| library.next_text()).collect();
            library.chats.push(Known { id: json!(app.import(&texts).id), ..Known::default() });
        }
        for (chat, step) in steps {
            library.perform(chat % library.chats.len(), step);
        }
        for (index, model) in (0..library.chats.len()).rev().zip(models) {
            library.ask(index, model);
        }
    }
}
