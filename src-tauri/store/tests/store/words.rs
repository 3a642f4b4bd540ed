//! What counts as the same word, for the person's search and for recall.

use proptest::prelude::*;
use throughline_context::recall::{Vocabulary, forms, terms};
use throughline_store::Found;

use crate::*;

struct Chat {
    store: Store,
    session: Session,
    _folder: tempfile::TempDir,
}

impl Chat {
    fn of(messages: impl IntoIterator<Item = Message>) -> Self {
        let (folder, store) = open();
        let session = merge(&store, &record("words", messages));
        store.catch_up_index(None, &|| false).unwrap();
        Self { store, session, _folder: folder }
    }

    fn saying(text: &str) -> Self {
        Self::of([Message::user(text)])
    }

    fn search(&self, query: &str, page: u32) -> Vec<Found> {
        self.store.read(|db| db.search(query, None, page)).unwrap().found
    }

    fn marked(&self, query: &str) -> Vec<String> {
        let pieces = self.search(query, 0).into_iter().flat_map(|hit| hit.snippet);
        pieces.filter(|(_, matched)| *matched).map(|(text, _)| text).collect()
    }

    /// The text of the passages that recall finds for any word of the question.
    fn recalled(&self, question: &str) -> Vec<String> {
        let key = self.session.key;
        let read = self.store.read(|db| {
            let rows = db.index_rows_at(key, 0..db.session(&self.session.id)?.length)?;
            let mut texts = Vec::new();
            for term in terms(question, &[]) {
                for row in db.passages_holding(&[&term.text], &rows.clone().into(), 100)? {
                    let found = db.passage_on_branch(key, row)?.unwrap();
                    let outline = db.outline_at(key, found.position)?.unwrap();
                    texts.push(db.quote(&outline, Some(found.passage))?.unwrap().text);
                }
            }
            Ok(texts)
        });
        read.unwrap()
    }
}

/// Each is a text with its word in brackets, and what is typed to find it.
#[track_caller]
fn assert_found(cases: &[(&str, &str)]) {
    let plain = |text: &str| text.replace(['[', ']'], "");
    let chat = Chat::of(cases.iter().map(|(text, _)| Message::user(plain(text))));
    let mut missed = Vec::new();
    for (text, typed) in cases {
        let bracketed = |hit: Found| -> String {
            let piece = |(text, matched)| if matched { format!("[{text}]") } else { text };
            hit.snippet.into_iter().map(piece).collect()
        };
        if !chat.search(typed, 0).into_iter().any(|hit| bracketed(hit) == *text) {
            missed.push(format!("search: {typed}"));
        }
        if !chat.recalled(typed).contains(&plain(text)) {
            missed.push(format!("recall: {typed}"));
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn case_width_and_accents_make_no_difference() {
    assert_found(&[
        ("[Işık]", "ışık"),
        ("[İzmir]", "izmir"),
        ("[Diyarbakır]", "DIYARBAKIR"),
        ("[Αθήνα]", "ΑΘΗΝΑ"),
        ("[ΟΔΟΣ]", "οδός"),
        ("[ёлка]", "елка"),
        ("[Łódź]", "lodz"),
        ("[Đà] [Nẵng]", "da nang"),
        ("[Hauptstraße]", "Hauptstrasse"),
        ("[GROSS]", "groß"),
        ("[sœur]", "soeur"),
        ("[Tromsø]", "tromso"),
        ("[oﬃce]", "office"),
        ("[Kühl\u{AD}schrank]", "Kühlschrank"),
        ("[cafe\u{301}].", "café"),
        ("[كِتَاب]", "كتاب"),
        ("[أحمد]", "احمد"),
        ("[٢٠٢٤]", "2024"),
        ("[שָׁלוֹם]", "שלום"),
        ("[ＧＰＵ]", "gpu"),
        ("[ﾗｰﾒﾝ]", "ラーメン"),
        ("[ｶﾞｲﾄﾞ]", "ガイド"),
        ("[テ\u{3099}ータ]", "データ"),
        ("[\u{1107}\u{116E}\u{1109}\u{1161}\u{11AB}]에", "부산"),
        ("[yay]🥳", "yay"),
        ("यह [किताब] है", "किताब"),
        ("ฉันกิน[ข้าว]แล้ว", "ข้าว"),
    ]);
}

#[test]
fn marks_that_make_another_word_are_kept() {
    for (text, other) in [("काम", "कम"), ("दिन", "दान"), ("ガス", "カス"), ("산", "사"), ("ข้าว", "ข่าว")]
    {
        let chat = Chat::saying(text);
        assert_eq!(chat.marked(text), [text]);
        assert!(chat.search(other, 0).is_empty(), "{other}");
    }
}

#[test]
fn a_word_finds_its_other_forms() {
    assert_found(&[
        ("We were [running] late.", "runs"),
        ("The [deployment] is done.", "deployed"),
        ("Мы вчера купили [собаку].", "собаки"),
        ("Он говорил о [ёлках].", "елку"),
        ("Wir haben uns gestern mit den Kindern zwei alte [Häuser] in der Stadt angesehen.", "Haus"),
        ("Der [Hund] schläft.", "Hunden"),
        ("Ayer escribí una [canción] para la boda de mi hermana en Sevilla.", "canciones"),
        ("[perros]", "perro"),
        ("Nous avons vu les [chevaux] dans le pré de mon oncle hier.", "cheval"),
        ("Ho comprato due [biciclette] per il viaggio che faremo in estate.", "bicicletta"),
        ("Dün akşam arkadaşım için bu [kitapları] aldım ve çok sevdim.", "kitap"),
        ("Wczoraj kupiłam nową [książkę] dla mojej młodszej siostry, która lubi czytać.", "książki"),
        ("Я бачив [кішку].", "кішки"),
        ("Είδα τον [σκύλο].", "σκύλος"),
        ("قرأت [الكتاب]", "كتاب"),
        ("उसने [लड़कों] को देखा", "लड़का"),
    ]);
}

#[test]
fn english_is_not_stemmed_as_another_language() {
    let chat = Chat::saying("This is the plan that we have for the summer.");
    assert_eq!(chat.recalled("planet"), [""; 0]);
    assert_eq!(chat.recalled("plans").len(), 1);
}

#[test]
fn every_start_of_a_word_finds_it() {
    let chat = Chat::of(["Our organization is happily running the deployment.", "Good."].map(Message::user));
    for word in ["organization", "happily", "running", "deployment"] {
        for length in 2..=word.len() {
            assert_eq!(chat.marked(&word[..length]), [word]);
        }
    }
    assert_eq!(chat.marked("organiz depl"), ["organization", "deployment"]);
    assert_eq!(chat.marked("\"happily run"), ["happily running"]);
    assert_eq!(chat.marked("\"happily run\""), [""; 0]);
    assert_eq!(chat.recalled("organizat").len(), 1);
    assert_eq!(chat.recalled("dep"), [""; 0]);
}

#[test]
fn exact_hits_come_first_and_the_pages_go_on_with_the_rest() {
    for exact in [0, 1, 50, 70] {
        let texts = std::iter::repeat_n("A cart, in a sentence that is longer than the others.", exact);
        let chat = Chat::of(texts.chain(["cartography cartography"; 90]).map(Message::user));
        let found: Vec<Found> = (0..5).flat_map(|page| chat.search("cart", page)).collect();
        let mut positions: Vec<usize> = found.iter().map(|hit| hit.entry.position as usize).collect();
        assert!(positions[..exact].iter().all(|&position| position < exact));
        positions.sort_unstable();
        assert_eq!(positions, (0..exact + 90).collect::<Vec<_>>());
    }
}

#[test]
fn a_snippet_shows_where_most_of_the_query_stands() {
    let filler = "Some more words. ".repeat(12);
    let chat = Chat::saying(&format!("An oak. {filler}The oak shelf. {filler}"));
    assert_eq!(chat.marked("oak shelf"), ["oak", "shelf"]);
    let snippet: String = chat.search("oak shelf", 0).remove(0).snippet.into_iter().map(|it| it.0).collect();
    assert!(snippet.starts_with('…') && snippet.ends_with('…') && snippet.len() < 200, "{snippet}");
}

#[test]
fn a_file_is_found_by_its_name() {
    let named = |name: &str, content| Attachment { name: name.into(), content, ..document("") };
    let picture = |name| named(name, AttachmentContent::Image { width: 1, height: 1 });
    let budget = named("quokka_budget.txt", document("Feed costs 40.").content);
    let chat = Chat::of([
        Message { attachments: vec![budget], ..Message::user("Check this.") },
        Message { attachments: vec![picture("Löwe.png")], ..Message::user("") },
        Message { attachments: vec![picture("wombat.png")], ..Message::user("My pet.") },
    ]);
    for (query, position, marked) in
        [("quokka", 0, "quokka"), ("lowe.png", 1, "Löwe.png"), ("womb", 2, "wombat")]
    {
        assert_eq!(chat.search(query, 0)[0].entry.position, position);
        assert_eq!(chat.marked(query), [marked]);
    }
    assert_eq!(chat.recalled("What is in the quokka file?"), ["Feed costs 40."]);
    assert_eq!(chat.recalled("Löwe"), ["[Attached: Löwe.png]"]);
    assert_eq!(chat.recalled("wombat"), ["[Attached: wombat.png]", "My pet."]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_word_is_indexed_under_one_of_its_forms(
        word in "[a-zà-öø-žơưạ-ỹ]{1,12}|[а-яё]{1,12}|[ء-غف-ي]{1,9}|[அஇகசதபமவ][கமளனலடரதா-ூெ-ை்]{0,8}|[ά-ώ]{1,9}"
    ) {
        let (indexed, forms) = (Vocabulary::default().indexable(&word), forms(&word));
        prop_assert!(indexed.split_whitespace().take(1).all(|token| forms.iter().any(|form| form == token)));
    }
}
