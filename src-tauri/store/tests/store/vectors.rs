use throughline_store::{Embedded, SessionKey};

use super::*;

const MODEL: &str = "one";

/// Texts that start with the same letter mean the same.
fn made_up(text: &str) -> Vec<i8> {
    let mut vector = vec![10; 26];
    vector[usize::from(text.as_bytes()[0]) % 26] = 127;
    vector
}

/// Gives the texts that a model would have been asked for, in order.
fn fill(store: &Store, session: SessionKey, model: &str) -> Vec<String> {
    let mut asked = Vec::new();
    store.catch_up_index(None, &|| false).unwrap();
    let vector_of = |text: &str| {
        asked.push(text.to_owned());
        made_up(text)
    };
    store.fill_vectors(session, model, vector_of).unwrap();
    asked
}

fn chat(store: &Store, id: &str, texts: &[&str]) -> Session {
    let message = |(index, text): (usize, &&str)| {
        if index % 2 == 0 { Message::user(*text) } else { Message::assistant(*text) }
    };
    let session = merge(store, &record(id, texts.iter().enumerate().map(message)));
    store.catch_up_index(None, &|| false).unwrap();
    session
}

fn cosines(store: &Store, session: &Session, model: &str, question: &str) -> Vec<f32> {
    let read = store.read(|db| {
        let rows = db.index_rows_at(session.key, 0..db.session(&session.id)?.length)?;
        db.likeness(rows, model, &made_up(question))
    });
    read.unwrap().into_iter().map(|(_, cosine)| (cosine * 100.0).round() / 100.0).collect()
}

fn found(store: &Store, within: Option<SessionKey>, question: &str) -> Vec<String> {
    let found = store.read(|db| db.search_by_meaning(within, MODEL, &made_up(question))).unwrap();
    found.into_iter().map(|found| found.passage).collect()
}

fn stored(folder: &tempfile::TempDir) -> u32 {
    connect(folder).query_row("SELECT count(*) FROM vectors", [], |row| row.get(0)).unwrap()
}

fn trash(store: &Store, session: &Session) {
    store.write(|db| db.update_session(&session.id, |session| session.shelf = Shelf::Trash)).unwrap();
}

#[test]
fn the_persons_words_come_first_newest_first_and_equal_text_once() {
    let (_folder, store) = open();
    let session = chat(&store, "a", &["apple", "bean", " cherry\n", "apple", "cherry", "date"]);
    let revision = store.read(|db| db.revision()).unwrap();
    assert_eq!(fill(&store, session.key, MODEL), ["cherry", "apple", "date", "bean"]);
    assert_eq!(store.read(|db| db.revision()).unwrap(), revision, "vectors are no change to the chat");
    assert_eq!(cosines(&store, &session, MODEL, "avocado"), [1.0, 0.27, 0.27, 1.0, 0.27, 0.27]);
    assert_eq!(store.read(|db| db.sweeps(None, MODEL)).unwrap(), []);

    say(&store, &session, "elder");
    assert_eq!(store.read(|db| db.embedded(None, MODEL)).unwrap(), Embedded { done: 6, total: 7 });
    assert_eq!(fill(&store, session.key, MODEL), ["elder"]);
}

#[test]
fn a_document_has_a_vector_for_each_passage_and_waits_for_the_persons_words() {
    let (_folder, store) = open();
    let text: String =
        (0..400).map(|number| format!("Clause {number} holds. {}\n\n", "word ".repeat(140))).collect();
    let attachments = vec![document(&text), document(" \n ")];
    let session = merge(&store, &record("a", [Message { attachments, ..Message::user("Read this") }]));
    let asked = fill(&store, session.key, MODEL);
    assert_eq!(asked[0], "Read this");
    assert!(asked.len() > 300 && asked[1..].iter().all(|passage| text.contains(passage.as_str())));
    let Embedded { done, total } = store.read(|db| db.embedded(Some(session.key), MODEL)).unwrap();
    assert_eq!(done, total);
    assert_eq!(cosines(&store, &session, MODEL, "x").len(), total as usize - 1, "blank text is like nothing");
}

#[test]
fn another_models_vectors_are_never_compared_and_are_replaced() {
    let (folder, store) = open();
    let session = chat(&store, "a", &["apple", "bean"]);
    fill(&store, session.key, "earlier");
    assert!(cosines(&store, &session, MODEL, "apple").is_empty());
    assert_eq!(store.read(|db| db.embedded(None, MODEL)).unwrap(), Embedded { done: 0, total: 2 });
    assert_eq!(fill(&store, session.key, MODEL), ["apple", "bean"]);
    assert_eq!(stored(&folder), 2);
}

#[test]
fn a_rebuilt_index_gets_its_vectors_back_without_a_model() {
    let (folder, store) = open();
    let session = chat(&store, "a", &["apple", "bean", "cherry"]);
    fill(&store, session.key, MODEL);
    let change = "UPDATE entries SET text = 'date' WHERE text = 'bean'; INSERT INTO index_backlog SELECT key, 0, 0 FROM sessions";
    connect(&folder).execute_batch(change).unwrap();
    store.catch_up_index(None, &|| false).unwrap();
    assert!(cosines(&store, &session, MODEL, "bean").is_empty(), "no vector stands for another text");
    assert_eq!(fill(&store, session.key, MODEL), ["date"]);
    assert_eq!(cosines(&store, &session, MODEL, "cherry"), [0.27, 0.27, 1.0]);
    assert_eq!(stored(&folder), 3);
}

#[test]
fn what_comes_during_a_sweep_is_left_for_the_next() {
    let (_folder, store) = open();
    let session = chat(&store, "a", &["apple"]);
    let mut sweep = store.read(|db| db.sweeps(None, MODEL)).unwrap()[0];
    let texts = store.read(|db| db.unembedded(&mut sweep, MODEL)).unwrap();
    say(&store, &session, "bean");
    store.write(|db| db.store_vector(&texts[0], MODEL, &made_up("apple"))).unwrap();
    store.finish_sweep(sweep, MODEL).unwrap();
    assert_eq!(fill(&store, session.key, MODEL), ["bean"]);
}

#[test]
fn the_trash_is_skipped_and_takes_its_vectors_with_it() {
    let (folder, store) = open();
    let (kept, deleted) = (chat(&store, "a", &["apple"]), chat(&store, "b", &["bean", "cherry"]));
    fill(&store, kept.key, MODEL);
    fill(&store, deleted.key, MODEL);
    say(&store, &deleted, "date");
    let mut sweep = store.read(|db| db.sweeps(None, MODEL)).unwrap()[0];
    let late = store.read(|db| db.unembedded(&mut sweep, MODEL)).unwrap();
    trash(&store, &deleted);
    assert_eq!(store.read(|db| db.sweeps(None, MODEL)).unwrap(), []);

    store.write(|db| db.erase(db.sessions(Shelf::Trash)?)).unwrap();
    store.scrub(&|_, _| true).unwrap();
    store.write(|db| db.store_vector(&late[0], MODEL, &made_up("date"))).unwrap();
    store.finish_sweep(sweep, MODEL).unwrap();
    assert_eq!(stored(&folder), 1);
    store.close();
    let file = std::fs::read(folder.path().join("throughline.db")).unwrap();
    let holds = |text: &str| {
        let bytes: Vec<u8> = made_up(text).into_iter().map(i8::cast_unsigned).collect();
        file.windows(bytes.len()).any(|window| window == bytes)
    };
    assert!(holds("apple") && !holds("bean"));
}

#[test]
fn a_search_gives_only_what_stands_out_within_its_scope() {
    let (_folder, store) = open();
    let one = chat(&store, "a", &["apple", "bean", "cherry", "date", "elder"]);
    let other = chat(&store, "b", &["apricot", "fig", "grape"]);
    fill(&store, one.key, MODEL);
    fill(&store, other.key, MODEL);
    assert_eq!(found(&store, None, "avocado"), ["apricot", "apple"]);
    assert_eq!(found(&store, Some(one.key), "avocado"), ["apple"]);
    assert!(found(&store, None, "zucchini").is_empty());
    trash(&store, &other);
    assert_eq!(found(&store, None, "avocado"), ["apple"]);
}
