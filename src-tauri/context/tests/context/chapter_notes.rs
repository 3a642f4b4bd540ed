use throughline_context::chapters::*;
use throughline_context::recall::{Breadth, Citation, terms};
use throughline_context::*;

use crate::chats::*;

#[test]
fn a_note_is_taken_out_of_the_reply_however_loosely_it_is_marked() {
    for reply in [
        "Goals: tiles.\n<chapter-note>Oak was chosen.</chapter-note>",
        "<chapter-note>\nOak was\nchosen.\n</chapter-note>\n\nGoals: tiles.",
        "Goals: tiles.\n\n<Chapter_Note> Oak was chosen.",
        "Goals: tiles.\n<chapter-note>Oak was chosen.<chapter-note>",
        "Goals: tiles.\n<chapter-note>Oak was chosen.</chapter-note",
        "Goals: tiles.\n\n---\n\n**Chapter note:** Oak was chosen.",
        "Goals: tiles.\n\n### Chapter Note\n<chapter-note>Oak was chosen.</chapter-note>",
        "Goals: tiles.\n```xml\n<chapter-note>Oak was chosen.</chapter-note>\n```",
        "Goals: tiles. `<chapter-note>`Oak was chosen.`</chapter-note>`",
        "Goals: tiles.\n&lt;chapter-note&gt;Oak was chosen.&lt;/chapter-note&gt;",
        "<summary>\nGoals: tiles.\n</summary>\n<chapter-note>Oak was chosen.</chapter-note>",
        "Goals: tiles.<chapter-note>Pine.</chapter-note><chapter-note>Oak was chosen.</chapter-note>",
    ] {
        let Reading { summary, note, .. } = Reading::of(reply, false);
        assert_eq!((summary.as_str(), note.as_str()), ("Goals: tiles.", "Oak was chosen."), "{reply}");
    }
}

#[test]
fn a_reply_without_a_sound_note_is_all_summary() {
    let long = words(200);
    for (reply, was_cut_off, summary, cut_off) in [
        ("Chapter 2: she leaves.\nChapter notes are due.\n---", false, None, false),
        ("So far, 3 < 4", true, None, true),
        ("So far.</chapter-note>", false, Some("So far."), false),
        ("So far.\n<chapter-no", true, Some("So far."), true),
        ("So far.\n<chapter-note>Oak was ch", true, Some("So far."), false),
        (&format!("<chapter-note>{long}</chapter-note>"), false, Some(&long), false),
    ] {
        let expected = Reading { summary: summary.unwrap_or(reply).into(), note: String::new(), cut_off };
        assert_eq!(Reading::of(reply, was_cut_off), expected, "{reply}");
    }
}

#[test]
fn a_long_message_has_a_line_for_each_part_and_a_broken_stretch_has_no_note() {
    let notes = |entries: &[Entry]| {
        let task =
            FoldTask { summary_tokens: 200, aim_tokens: 200, takes_notes: true, ..FoldTask::default() };
        let mut fold = Fold::new(entries, task, summarizer(2_048));
        while let Some(pass) = fold.next_pass() {
            fold.advance(&pass, Reading::of("So far.<chapter-note>A word.</chapter-note>", false));
        }
        let lines = |note: &Written| (note.positions.start, note.positions.end, note.text.lines().count());
        fold.progress.notes.iter().map(lines).collect::<Vec<_>>()
    };
    let mut entries = live([words(5), words(3_000), words(5), words(5), words(5)].map(Message::user)).tail;
    entries[3].excluded = true;
    assert_eq!(notes(&entries), [(0, 1, 1), (1, 2, 3), (2, 5, 1)]);
    assert_eq!(notes(&[entries[0].clone(), entries[4].clone()]), []);
}

#[test]
fn the_first_note_of_a_stretch_holds_and_gaps_are_chapters_too() {
    let note = |positions, edited, withheld| Note { positions, text: String::new(), edited, withheld };
    let notes = [
        note(4..10, true, false),
        note(4..10, false, false),
        note(8..20, false, false),
        note(20..26, false, true),
        note(22..30, false, false),
    ];
    let listed: Vec<_> = chapters(&notes, 0..35, 8)
        .into_iter()
        .map(|it| (it.positions.start, it.positions.end, it.note.map(|note| note.edited)))
        .collect();
    let expected = [
        (0, 4, None),
        (4, 10, Some(true)),
        (10, 16, None),
        (16, 22, None),
        (22, 30, Some(false)),
        (30, 32, None),
        (32, 35, None),
    ];
    assert_eq!(listed, expected);
}

#[test]
fn an_overview_fits_any_budget_and_reaches_every_tenth_in_the_smallest_usual_one() {
    let lines = |kind, count: u32| -> Vec<Line> {
        let line = |position| Line {
            kind,
            address: recall::Address { chat: 0, position },
            day: calendar(i64::from(position) / 10).map(|calendar| calendar.today),
            last_day: None,
            text: format!("T{}T {}", position / 100, words(80)),
            citation: Citation::of_chapter(kind, EntryId(position.into()), &(position..position + 1)),
        };
        (0..count).map(|index| line(index * 1_000 / count)).collect()
    };
    let (notes, headings, calibration) =
        (lines(LineKind::Note, 90), lines(LineKind::Heading, 63), Calibration::default());
    for budget in [0, 30, 100, 330, 440, 1_000, 3_000, 12_000] {
        let overview = Overview::across(&notes, &headings, budget, &calibration);
        let text = overview.text();
        assert!(calibration.count_text(&text) <= budget, "{budget}");
        assert!(
            budget < 440 || (0..10).all(|tenth| text.contains(&format!("T{tenth}T"))),
            "{budget}: {text}"
        );
        assert!(budget < 1_000 || text.contains("Chapter: "), "{budget}");
    }
}

#[test]
fn notes_are_found_by_their_words_in_any_form() {
    let notes = ["Compared two boilers.", "Sie planten die Reisen.", "决定去东京旅行。", "Chose the tiles."];
    let found = |question| best_matching(&notes, &terms(question, &[]));
    assert_eq!([found("Which boiler?"), found("Welche Reise?"), found("东京呢？")], [[0], [1], [2]]);
    assert!(found("Who composed the Four Seasons?").is_empty());
}

/// Model-written.
#[test]
fn broad_questions_are_told_from_narrow_ones() {
    let broad = "Summarize everything so far|summarise our whole conversation|Recap, please.|Can you give me a quick summary?\
        |TL;DR|In what order did I bring these things up?|What have we talked about?|Catch me up.|Where are we?\
        |List the topics we covered|Walk me through this chat from the beginning|How has my plan changed so far?\
        |What were the main themes of our discussion?|Give me a timeline of everything|What has happened so far?\
        |What was this conversation about?|Tell me everything we discussed|What did we talk about in March?\
        |Fasse alles zusammen|Worüber haben wir gesprochen?|In welcher Reihenfolge habe ich das erwähnt?\
        |Gib mir einen Überblick über unser Gespräch|Resume todo lo que hemos hablado|Hazme un resumen\
        |¿En qué orden mencioné los temas?|Résume toute notre conversation|De quoi avons-nous parlé ?\
        |Dans quel ordre ai-je abordé ces sujets ?|Resuma tudo até agora|Em que ordem eu falei disso?\
        |Подведи итог всего разговора|О чем мы говорили?|В каком порядке я упоминал темы?|总结一下我们的对话|总结一下\
        |我们都聊了什么？|我是按什么顺序提到这些的？|これまでの会話をまとめて|要約してください|どの順番で話しましたか？\
        |لخص كل شيء حتى الآن|أعطني ملخصًا للمحادثة|بأي ترتيب ذكرت المواضيع؟";
    let narrow = "What did the plumber quote?|Summarize this.|Summarize the plot of Hamlet|Thanks!\
        |In what order should I paint the walls?|Tell me everything about cats|How much have I spent so far?\
        |List three rivers|Did I mention my allergy?|Show me the full draft again|Review this function\
        |What was the book that we talked about?|What have we decided about the boiler?|Did I place the order?\
        |Did I update my resume?|How has Rome changed over time?|What happened at the beginning of the war?\
        |Where are we meeting?|Was kostet alles zusammen?|Haben wir den Preis besprochen?|J'ai aimé ce repas\
        |Fasse diesen Artikel zusammen|¿Cuánto cuesta el tren?|Quel est le prix ?|Сколько стоит билет?|总结这篇文章\
        |東京の天気は？|ما هي عاصمة فرنسا؟";
    let missed: Vec<&str> = broad.split('|').filter(|it| Breadth::of(it).is_none()).collect();
    let mistaken: Vec<&str> = narrow.split('|').filter(|it| Breadth::of(it).is_some()).collect();
    assert_eq!((missed, mistaken), (vec![], vec![]));

    let reserve = |question| Breadth::of(question).unwrap().reserve(3_000);
    let with_subject = "In what order did I raise the kitchen's plumbing, wiring, flooring and lighting?";
    assert!(reserve("Summarize everything so far") > 2_000 && reserve(with_subject) < 750);
}
