use throughline_context::recall::Passage;

use crate::*;

#[test]
fn a_document_is_stored_once_and_read_by_range() {
    let (folder, store) = open();
    let text = "Ünïcödé words, 厨房 and more. ".repeat(8_000);
    let message = Message { attachments: vec![document(&text)], ..Message::user("") };
    let [first, second] = ["a", "b"].map(|id| merge(&store, &record(id, [message.clone()])));
    let stored: u32 = connect(&folder)
        .query_row("SELECT sum(octet_length(text)) FROM document_parts", [], |row| row.get(0))
        .unwrap();
    assert_eq!(stored as usize, text.len());

    store
        .write(|db| {
            db.update_session(&first.id, |session| session.shelf = Shelf::Trash)
                .and(db.erase(db.sessions(Shelf::Trash)?))
        })
        .unwrap();
    store.scrub(&|_, _| true).unwrap();
    assert_eq!(store.read(|db| db.record(&second.id)).unwrap().entries[0].message, message);
    let outline = store.read(|db| db.outline_at(second.key, 0)).unwrap().unwrap();
    for start in [0, 65_000, 65_536, 131_000, text.len() - 10] {
        let (start, end) = (text.floor_char_boundary(start), text.floor_char_boundary(start + 900));
        let passage = Passage { source: 1, start: start as u32, end: end as u32 };
        assert_eq!(
            store.read(|db| db.quote(&outline, Some(passage))).unwrap().unwrap().text,
            text[start..end]
        );
    }
}

#[test]
fn a_message_too_large_for_one_step_is_indexed_in_several_with_what_follows_it() {
    let (_folder, store) = open();
    let long = format!("zeppelin {} gondola", "filler words here. ".repeat(120_000));
    let session = merge(&store, &record("a", ["before", &long, "afterwards"].map(Message::user)));
    let steps = std::cell::Cell::new(0);
    store.catch_up_index(None, &|| steps.replace(steps.get() + 1) > 1).unwrap();
    assert!(store.read(|db| db.search("gondola", None, 0)).unwrap().found.is_empty(), "it stopped halfway");
    say(&store, &session, "latest");
    assert_eq!(
        ["before", "zeppelin", "gondola", "filler", "afterwards", "latest"].map(|word| hits(&store, word)),
        [1; 6]
    );
}

#[test]
fn an_index_of_another_version_is_built_again() {
    let (folder, store) = open();
    merge(&store, &record("a", [Message::user("heron")]));
    connect(&folder).execute_batch("UPDATE library SET value = '0'; UPDATE passages SET entry = 99").unwrap();
    assert_eq!(hits(&Store::open(folder.path(), 2).unwrap().0, "heron"), 1);
}
