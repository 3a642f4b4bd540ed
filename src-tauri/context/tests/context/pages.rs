//! Pages that a message names, passages that respect pages and rows, and the strips of a long picture.

use throughline_context::PageKind::{Page, Sheet, Slide};
use throughline_context::recall::{NamedPages, passages};
use throughline_context::{Attachment, AttachmentContent, Layout, LeftOut, Message, Strips, Table};

#[test]
fn pages_are_named_in_nine_languages() {
    let cases: &[(&str, &[u32])] = &[
        ("What does page 143 say?", &[143]),
        ("See p. 88, p 89 and pg.90", &[88, 89, 90]),
        ("Sum up pages 4-6, 9 and 12.", &[4, 5, 6, 9, 12]),
        ("From page 3 to page 5", &[3, 4, 5]),
        ("page no. 7", &[7]),
        ("PAGE #7, or page number two", &[7, 2]),
        ("the 143rd page and the last page", &[143, 200]),
        ("¿Qué dice la página 143?", &[143]),
        ("las paginas 3 a 5", &[3, 4, 5]),
        ("Was steht auf Seite 143 (oder S. 12)?", &[143, 12]),
        ("Que dit la page 143, et la dernière page ?", &[143, 200]),
        ("O que diz a pág. 143?", &[143]),
        ("Что написано на странице 143 и на стр. 7?", &[143, 7]),
        ("на 5-й странице", &[5]),
        ("第143页说了什么？", &[143]),
        ("第一百四十三页和最后一页", &[143, 200]),
        ("第10页到第12页", &[10, 11, 12]),
        ("１４３ページには何が書いてありますか", &[143]),
        ("ماذا تقول الصفحة ١٤٣؟", &[143]),
        ("الصفحة الأخيرة", &[200]),
        ("page 0 or page 201", &[]),
        ("Write 3 pages.", &[]),
        ("Turn the page. 3 things remain.", &[]),
        ("I read the page last week", &[]),
        ("The p95 in the U.S. 5 years ago", &[]),
        ("下一页", &[]),
    ];
    for (text, expected) in cases {
        let named = NamedPages::in_text(text).map(|named| named.among(Page, 200)).unwrap_or_default();
        assert_eq!(named, *expected, "{text}");
    }
}

#[test]
fn a_slide_may_be_called_a_page_and_a_sheet_may_not() {
    for text in ["slide 3", "page 3", "Folie 3", "на слайде 3", "第3张幻灯片", "スライド3"] {
        let named = NamedPages::in_text(text).unwrap();
        assert_eq!((named.among(Slide, 9), named.among(Sheet, 9)), (vec![3], vec![]), "{text}");
    }
    let named = NamedPages::in_text("Is rent on sheet 2?").unwrap();
    assert_eq!((named.among(Sheet, 9), named.among(Page, 9)), (vec![2], vec![]));
    assert_eq!(named.rest, "Is rent on  ?");
}

fn message_with(text: &str, pages: Vec<u32>, layout: Option<Layout>) -> Message {
    let file = Attachment::new("a", "", None, AttachmentContent::Document { text: text.into(), pages });
    Message { attachments: vec![Attachment { layout, ..file }], ..Message::default() }
}

#[test]
fn a_passage_ends_with_its_page_unless_the_file_was_indexed_without_a_layout() {
    let text = "word ".repeat(900);
    let starts = |layout| -> Vec<u32> {
        passages(&message_with(&text, vec![0, 100, 100, 2_000], layout)).map(|it| it.start).collect()
    };
    assert_eq!(starts(Some(Layout::default())), [0, 100, 900, 1_700, 2_000, 2_800, 3_600]);
    assert_eq!(starts(None), [0, 800, 1_600, 2_400, 3_200, 4_000]);
}

#[test]
fn a_passage_of_a_table_holds_whole_rows() {
    for cells in [3, 45, 200] {
        let text = ("cell é | ".repeat(cells) + "end\n").repeat(60);
        let tables = vec![Table { start: 0, end: text.len() as u32, rows: 59 }];
        let message = message_with(&text, Vec::new(), Some(Layout { tables, ..Layout::default() }));
        let parts: Vec<&str> = passages(&message).map(|passage| passage.text(&message)).collect();
        assert!(parts.len() > 1 && parts.iter().all(|part| part.ends_with("end\n")), "{cells} cells");
        assert_eq!(parts.concat(), text);
    }
}

#[test]
fn only_a_long_picture_is_cut_and_each_strip_is_counted() {
    let picture = |width, height| Attachment::new("a", "", None, AttachmentContent::Image { width, height });
    for (width, height) in [(1_170, 2_532), (8_064, 6_048), (1_400, 200), (20, 1_000), (0, 0)] {
        assert_eq!(Strips::of(width, height).count, 1, "{width} × {height}");
    }
    assert_eq!((Strips::of(1_080, 8_000).count, Strips::of(5_760, 1_080).count), (4, 3));
    assert_eq!(picture(1_080, 8_000).image_tokens(), 4 * 1_600);
    assert_eq!(picture(1_080, 26_000).all_left_out(), []);
    assert_eq!(picture(1_080, 40_000).all_left_out(), [LeftOut::Detail]);
    assert_eq!(picture(1, u32::MAX).all_left_out(), [LeftOut::Detail]);
}
