//! Words, lines, columns and tables, however a page draws them.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::harness::seeded;
use crate::pdf_maker::{Pdf, at, pdf, read, stream};

#[track_caller]
fn check(commands: &str, text: &str) {
    assert_eq!(Pdf::default().reads(commands), text, "{commands}");
}

fn drawn(cells: &[(u32, u32, &str)]) -> String {
    cells.iter().map(|&(x, y, text)| at(x, y, text)).collect()
}

fn composite_font(encoding: &str, ordering: &str, own: &str, widths: &str) -> String {
    format!(
        "<< /Type /Font /Subtype /Type0 /BaseFont /Song /Encoding /{encoding} {own} /DescendantFonts \
         [<< /Subtype /CIDFontType0 {widths} /CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) >> >>] >>"
    )
}

/// Reads with a font whose codes are Unicode's, and whose glyphs have these widths.
fn in_unicode(widths: &str, commands: &str) -> String {
    let ranges = ["00", "03", "05", "FB"].map(|high| format!("<{high}00> <{high}FF> <{high}00>")).join(" ");
    let map =
        format!("1 begincodespacerange <0000> <FFFF> endcodespacerange 4 beginbfrange {ranges} endbfrange");
    let font = composite_font("Identity-H", "Identity", "/ToUnicode 5 0 R", widths);
    Pdf { font: &font, objects: &[&stream("", &map)], ..Pdf::default() }
        .reads(&format!("BT /F 10 Tf 72 700 Td {commands} ET"))
}

fn shown(text: &str) -> String {
    format!("<{}> Tj ", text.encode_utf16().map(|unit| format!("{unit:04X}")).collect::<String>())
}

#[test]
fn every_operator_gives_the_same_words() {
    let ways = [
        "(one two) Tj 0 -12 Td (three) Tj",
        "12 TL (one two) Tj T* (three) Tj",
        "12 TL (one two) ' (three) '",
        "12 TL 1 0 (one two) \" 0 0 (three) \"",
        "[(o) 40 (n) -40 (e) -300 (two)] TJ 0 -12 TD (three) Tj",
        "0 -12 Td (three) Tj 20 12 Td (two) Tj -20 0 Td (one) Tj",
        "180 Tz (one two) Tj 0 -12 Td (three) Tj",
        "50 Tz [(one) -400 (two)] TJ 0 -12 Td (three) Tj",
        "2.5 Tc (one two) Tj 0 -12 Td (three) Tj",
        "14 Tw (one two) Tj 0 -12 Td (three) Tj",
        "3 Tr (one two) Tj 0 -12 Td (three) Tj",
        "/F 1 Tf 10 0 2 10 72 700 Tm (one two) Tj 0 -1.2 Td (three) Tj",
    ];
    for way in ways {
        check(&format!("BT /F 10 Tf 72 700 Td {way} ET"), "one two\nthree");
    }
}

#[test]
fn a_turned_page_reads_as_an_upright_one() {
    let page = drawn(&[(0, 0, "Our prices"), (0, 40, "Tea"), (99, 40, "2"), (0, 28, "Buns"), (99, 28, "3")]);
    for rotation in ["/Rotate 0", "/Rotate 90", "/Rotate 180", "/Rotate 270"] {
        for matrix in ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0", "0.8 0.6 -0.6 0.8"] {
            let text = Pdf { page: rotation, ..Pdf::default() }.reads(&format!("{matrix} 300 400 cm {page}"));
            assert_eq!(text, "Tea | 2\nBuns | 3\n\nOur prices", "{rotation} {matrix}");
        }
    }
}

#[test]
fn bold_is_read_once_however_it_is_drawn() {
    let line = at(72, 700, "Will pay 1100");
    check(&format!("{line} 1 0 0 1 0.3 0 cm {line} 1 0 0 1 0 0.3 cm {line}"), "Will pay 1100");
    check(&format!("2 Tr {line}"), "Will pay 1100");
    check("BT /F 10 Tf 72 700 Td [(a) 526 (a) 30 (l) 192 (l) 30 (l) 192 (l)] TJ ET", "all");
}

#[test]
fn letters_placed_one_by_one_make_a_word() {
    let commands: String =
        "minimal".chars().map(|letter| shown(&letter.to_string()) + "5.56 0 Td ").collect();
    assert_eq!(in_unicode("/DW 0 /W [97 122 556]", &commands), "minimal");
}

#[test]
fn named_encodings_are_read() {
    let cases = [
        ("GBK-EUC-H", "GB1", "D7E2BDF0", "租金"),
        ("ETen-B5-H", "CNS1", "AFB2AAF7", "租金"),
        ("90ms-RKSJ-H", "Japan1", "89C692C0", "家賃"),
        ("UniJIS-UCS2-V", "Japan1", "5BB68CC3", "家賃"),
        ("UniKS-UCS2-H", "Korea1", "C6D4C138", "월세"),
    ];
    for (encoding, ordering, codes, text) in cases {
        let pdf = Pdf { font: &composite_font(encoding, ordering, "", ""), ..Pdf::default() };
        assert_eq!(pdf.reads(&format!("BT /F 10 Tf 72 700 Td <{codes}> Tj ET")), text, "{encoding}");
    }
}

#[test]
fn a_sign_in_the_font_symbol_keeps_its_meaning() {
    let font = composite_font("Identity-H", "Identity", "/ToUnicode 5 0 R", "").replace("Song", "SymbolMT");
    let map = stream(
        "",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfchar <0001> <F06D> endbfchar",
    );
    let pdf = Pdf { font: &font, objects: &[&map], ..Pdf::default() };
    assert_eq!(pdf.reads("BT /F 10 Tf 72 700 Td <0001> Tj ET"), "µ");
}

#[test]
fn text_is_spelled_as_a_person_types_it() {
    assert_eq!(in_unicode("/DW 500", &shown("ﬁle")), "file");
    assert_eq!(in_unicode("/DW 500", &shown("120 םולש")), "שלום 120");
    check("BT /F 10 Tf 72 700 Td [(f\\250) 445 (ur)] TJ ET", "für");
    check(
        "BT /F 10 Tf 72 700 Td (5 \\265g, 10) Tj /F 7 Tf 4 Ts (-6) Tj /F 10 Tf 0 Ts ( m) Tj ET",
        "5 µg, 10⁻⁶ m",
    );
    check("BT /F 10 Tf 72 700 Td (H) Tj -3 Ts (2) Tj 0 Ts (O) Tj ET", "H2O");
    check(&format!("/Span << /ActualText (Paid) >> BDC {} EMC", at(72, 700, "xyz")), "Paid");
    check(&drawn(&[(72, 700, "Its termi-"), (72, 688, "nation")]), "Its termination");
    check(&drawn(&[(72, 700, "To re-sign, re-"), (72, 688, "sign")]), "To re-sign, re-sign");
    check(
        &drawn(&[(72, 700, "1."), (95, 700, "Rent"), (72, 688, "2."), (95, 688, "Pets")]),
        "1. Rent\n2. Pets",
    );
}

const HEADINGS: [(u32, u32, &str); 3] = [(72, 700, "Item"), (250, 700, "Debit"), (400, 700, "Credit")];

#[test]
fn a_figure_stays_under_its_heading() {
    for (x, row) in [(250, "Rent | 40.00 |"), (340, "Rent | 40.00 |"), (400, "Rent |  | 40.00")] {
        let page = drawn(&HEADINGS) + &drawn(&[(72, 686, "Rent"), (x, 686, "40.00")]);
        check(&page, &format!("Item | Debit | Credit\n{row}"));
    }
}

#[test]
fn a_table_reads_across_in_whatever_order_it_was_drawn() {
    let mut cells = HEADINGS.to_vec();
    cells.extend([
        (72, 686, "Rent for the month of May"),
        (250, 686, "900"),
        (72, 672, "Wages"),
        (400, 672, "70"),
    ]);
    cells.extend([(72, 658, "Gas and light for May"), (250, 658, "35")]);
    let table = "Item | Debit | Credit\nRent for the month of May | 900 | \nWages |  | 70\nGas and light for May | 35 |";
    check(&drawn(&cells), table);
    cells[3..].sort_by_key(|cell| cell.0);
    check(&drawn(&cells), table);
    cells.sort_by_key(|cell| cell.0);
    check(&drawn(&cells), table);
    cells.reverse();
    check(&drawn(&cells), table);
    assert_eq!(read(pdf(&[&drawn(&cells)])).layout.unwrap().tables[0].rows, 3);
}

#[test]
fn a_wrapped_cell_stays_in_its_row() {
    let rows = [
        (72, 686, "Rent for the flat"),
        (72, 674, "and its garage"),
        (250, 686, "900"),
        (72, 660, "Tip"),
        (400, 660, "5"),
    ];
    check(
        &(drawn(&HEADINGS) + &drawn(&rows)),
        "Item | Debit | Credit\nRent for the flat and its garage | 900 | \nTip |  | 5",
    );
}

#[test]
fn a_row_may_be_centred_on_its_tallest_cell_and_its_last_cell_may_wrap() {
    let headings = [(72, 700, "Day"), (150, 700, "What"), (300, 700, "Note")];
    let centred = [(72, 664, "1"), (150, 670, "Rent for"), (150, 658, "the flat"), (300, 664, "Paid")];
    let wrapped = [(72, 630, "2"), (150, 630, "Gas"), (300, 630, "To be paid by"), (300, 618, "the tenant")];
    let text = "Day | What | Note\n1 | Rent for the flat | Paid\n2 | Gas | To be paid by the tenant";
    check(&[&headings[..], &centred, &wrapped].map(drawn).concat(), text);
}

#[test]
fn cells_that_nearly_touch_stay_apart_and_loose_prose_is_no_table() {
    let tight = [
        (72, 700, "No"),
        (97, 700, "A b"),
        (72, 688, "1000"),
        (97, 688, "C d"),
        (72, 676, "1"),
        (97, 676, "E f"),
    ];
    check(&drawn(&tight), "No | A b\n1000 | C d\n1 | E f");
    let loose = [
        (72, 700, "It ends."),
        (128, 700, "Then more is said"),
        (72, 688, "and so it goes on."),
        (170, 688, "At last"),
    ];
    check(&drawn(&loose), "It ends. Then more is said\nand so it goes on. At last");
}

#[test]
fn a_table_keeps_its_columns_over_the_page() {
    let first = drawn(&HEADINGS) + &drawn(&[(72, 686, "Rent"), (250, 686, "900")]);
    let file = read(pdf(&[&first, &drawn(&[(72, 700, "Wages"), (400, 700, "70")])]));
    assert!(file.text().unwrap().ends_with("[Page 2]\nWages |  | 70\n"), "{file:?}");
}

#[test]
fn columns_of_prose_are_read_one_after_the_other() {
    let title = "A title that is long enough to reach across both of the columns below it";
    let column =
        |side: &str| (0..5).map(|line| format!("the {side} column goes on {line}")).collect::<Vec<_>>();
    let (left, right) = (column("left"), column("right"));
    let mut cells = Vec::new();
    for (x, lines) in [(72, &left), (250, &right)] {
        cells.extend((0..).zip(lines).map(|(line, text)| (x, 680 - 12 * line, text.as_str())));
    }
    let text = format!("{title}\n\n{}\n\n{}", left.join("\n"), right.join("\n"));
    check(&(at(72, 700, title) + &drawn(&cells)), &text);
    cells.sort_by_key(|cell| std::cmp::Reverse(cell.1));
    check(&(at(72, 700, title) + &drawn(&cells)), &text);
}

#[test]
fn a_forms_values_stand_beside_their_labels() {
    let widget = |y: u32, entries: &str| {
        format!("<< /Subtype /Widget /Rect [130 {} 300 {}] {entries} >>", y - 4, y + 12)
    };
    let fields = [
        widget(700, "/FT /Tx /V (Ann) /AP << /N 5 0 R >>"),
        widget(680, "/Parent << /FT /Tx /V <FEFF00540061007200740075> >>"),
        widget(660, "/FT /Ch /V (y) /Opt [[(m) (Monthly)] [(y) (Yearly)]]"),
        widget(640, "/FT /Btn /V /Yes /AS /Yes"),
        widget(620, "/FT /Btn /AS /Off"),
        widget(600, "/FT /Tx /V (Unseen) /F 2"),
        "<< /Subtype /Text /Rect [0 0 9 9] /T (Owner) /Contents (Fee: 5 \\240) >>".into(),
    ];
    let look = stream("/Subtype /Form /BBox [0 0 170 16]", &at(2, 4, "Out of date"));
    let form = Pdf { page: &format!("/Annots [{}]", fields.concat()), objects: &[&look], ..Pdf::default() };
    let labels =
        [(72, 700, "Name"), (72, 680, "Town"), (72, 660, "Paid"), (72, 640, "Pets"), (72, 620, "Car")];
    let text = "Name | Ann\nTown | Tartu\nPaid | Yearly\nPets | ☒\nCar | ☐\n\n[Comment by Owner: Fee: 5 €]";
    assert_eq!(form.reads(&drawn(&labels)), text);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_word_is_lost_or_doubled_wherever_it_stands(places in vec((0..8u32, 0..40u32, 1..30usize), 1..60)) {
        let mut taken = HashSet::new();
        let (mut page, mut written) = (String::new(), Vec::new());
        for (x, y, length) in places.into_iter().filter(|&(x, y, _)| taken.insert((x, y))) {
            let word = format!("{}{}", "w".repeat(length), written.len());
            page += &at(x * 240 + y % 3, 700 - y * 7, &word);
            written.push(word);
        }
        let text = Pdf::default().reads(&page);
        let mut read: Vec<&str> = text.split([' ', '|', '\n']).filter(|word| !word.is_empty()).collect();
        read.sort();
        written.sort();
        prop_assert_eq!(read, written);
    }
}
