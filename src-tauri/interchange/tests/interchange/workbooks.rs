//! One budget, saved in each spreadsheet's format.

use throughline_context::{LeftOut, PageKind};

use crate::attachments::{refusal, text_of};
use crate::office_maker::{compound, longs, open_document, package, read, shorts, wide};

const ROWS: &str = "Item | Share | Due\nRent m² [Comment by Bo: High] | 25.6% | 2026-03-04\n~~Gas~~ |  | 7\n";

#[track_caller]
fn assert_is_budget(bytes: Vec<u8>) {
    let file = read(bytes);
    let text = file.text().unwrap().to_owned();
    assert_eq!(text, format!("[Sheet 1: Budget]\nOur year\n{ROWS}\n[Sheet 2: Empty]\n"));
    let hidden = [
        LeftOut::HiddenSheets { names: vec!["Secret".into()] },
        LeftOut::HiddenRows { count: 1 },
        LeftOut::HiddenColumns { count: 1 },
    ];
    assert_eq!(file.left_out, hidden);
    let layout = file.layout.unwrap();
    assert_eq!(
        (layout.page_kind, layout.page_names),
        (PageKind::Sheet, vec!["Budget".into(), "Empty".into()])
    );
    assert_eq!(&text[layout.tables[0].start as usize..layout.tables[0].end as usize], ROWS);
}

fn xlsx(sheets: &str, first: &str, second: &str) -> Vec<u8> {
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts><fonts><font/><font><strike/></font></fonts>
        <cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf fontId="1"/></cellXfs>"#;
    let strings = r#"<si><r><t>Rent m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></si>"#;
    let comments =
        r#"<authors><author>Bo</author></authors><comment ref="B4" authorId="0"><t>High</t></comment>"#;
    package(&[
        ("xl/workbook.xml", "workbook", &format!("<sheets>{sheets}</sheets>")),
        (
            "xl/_rels/workbook.xml.rels",
            "",
            "worksheet1 1.xml\nworksheet2 2.xml\nstyles s.xml\nsharedStrings t.xml",
        ),
        ("xl/_rels/1.xml.rels", "", "comments c.xml"),
        ("xl/1.xml", "worksheet", first),
        ("xl/2.xml", "worksheet", second),
        ("xl/s.xml", "styleSheet", styles),
        ("xl/t.xml", "sst", strings),
        ("xl/c.xml", "comments", comments),
    ])
}

fn text_cells(texts: &str) -> String {
    texts.split(',').map(|text| format!(r#"<c t="str"><v>{text}</v></c>"#)).collect()
}

#[test]
fn xlsx_budget() {
    let sheets = r#"<sheet name="Budget" r:id="worksheet1"/><sheet name="Secret" state="hidden"/><sheet name="Empty" r:id="worksheet2"/>"#;
    let budget = format!(
        r#"<cols><col min="5" max="99" hidden="1"/></cols><sheetData><row r="2">{}</row><row>{}</row>
        <row><c r="B4" t="s"><v>0</v></c><c s="1"><f>1/4</f><v>0.256</v></c><c s="2"><v>46085</v></c></row>
        <row hidden="1">{}</row><row hidden="1"/><row><c r="B7" s="3" t="str"><v>Gas</v></c><c r="D7"><v>7</v></c></row></sheetData>"#,
        text_cells(",Our year"),
        text_cells(",Item,Share,Due,Private"),
        text_cells(",Old")
    );
    assert_is_budget(xlsx(sheets, &budget, "<sheetData/>"));
}

#[test]
fn ods_budget() {
    let styles = r#"<style:style style:name="off" style:family="table"><style:table-properties table:display="false"/></style:style>
        <style:style style:name="out" style:family="table-cell"><style:text-properties style:text-line-through-style="solid"/></style:style>
        <style:style style:name="up" style:family="text"><style:text-properties style:text-position="super"/></style:style>"#;
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let cells = |texts: &str| texts.split(',').map(|text| cell("", text)).collect::<String>();
    let comment =
        "<office:annotation><x:creator>Bo</x:creator><text:p>High</text:p></office:annotation><text:p>";
    let rows = [
        ("", cells("Our year")),
        ("", cells("Item,Share,Due,Private")),
        (
            "",
            cells(r#"Rent m<text:span text:style-name="up">2</text:span>,25.6%"#)
                .replacen("<text:p>", comment, 1)
                + &cell(r#"office:date-value="2026-03-04""#, "03/04/26"),
        ),
        (r#"table:visibility="filter""#, cells("Old")),
        ("", cell(r#"table:style-name="out""#, "Gas") + &cells(",7")),
        (r#"table:visibility="collapse" table:number-rows-repeated="1048000""#, "<table:table-cell/>".into()),
    ];
    let body = format!(
        r#"<table:table table:name="Budget"><table:table-column table:number-columns-repeated="3"/>
        <table:table-column table:visibility="collapse"/>{}</table:table>
        <table:table table:name="Secret" table:style-name="off"/><table:table table:name="Empty"/>"#,
        rows.map(|(attributes, cells)| format!("<table:table-row {attributes}>{cells}</table:table-row>"))
            .concat()
    );
    assert_is_budget(open_document("spreadsheet", styles, &body, ""));
}

#[test]
fn xls_budget() {
    let record =
        |kind: u16, parts: &[&[u8]]| [shorts(&[kind, parts.concat().len() as u16]), parts.concat()].concat();
    let text = |row, column, style, text: &str| {
        record(0x204, &[&shorts(&[row, column, style, text.len() as u16]), &[1], &wide(text)])
    };
    let number = |row, column, style, number: f64| {
        record(0x203, &[&shorts(&[row, column, style]), &number.to_le_bytes()])
    };
    let (start, end) = (|kind| record(0x809, &[&shorts(&[0x600, kind])]), record(0x0A, &[]));
    let budget = [
        start(0x10),
        record(0x7D, &[&shorts(&[4, 255, 0, 0, 1])]),
        record(0x208, &[&shorts(&[4, 0, 0, 0, 0, 0, 0x20])]),
        text(1, 1, 0, "Our year"),
        (1..)
            .zip(["Item", "Share", "Due", "Private"])
            .flat_map(|(column, name)| text(2, column, 0, name))
            .collect(),
        record(0xFD, &[&shorts(&[3, 1, 0, 0, 0])]),
        number(3, 2, 1, 0.256),
        number(3, 3, 2, 46085.0),
        text(4, 1, 0, "Old"),
        text(6, 1, 3, "Gas"),
        number(6, 3, 0, 7.0),
        record(0x5D, &[&shorts(&[0x15, 18, 0x19, 1])]),
        record(0x1B6, &[&shorts(&[0, 0, 0, 0, 0, 4])]),
        record(0x3C, &[b"\0High"]),
        record(0x1C, &[&shorts(&[3, 1, 0, 1, 2]), b"\0Bo"]),
        end.clone(),
    ]
    .concat();
    let globals = |at: usize| {
        let sheet = |at, hidden, name: &str| {
            record(0x85, &[&longs(&[at]), &[hidden, 0, name.len() as u8, 0], name.as_bytes()])
        };
        [
            start(5),
            [[0; 5], [0, 8, 0, 0, 0], [0, 0, 0, 0, 1]].map(|font| record(0x31, &[&shorts(&font)])).concat(),
            record(0x41E, &[&shorts(&[164, 4]), b"\x000.0%"]),
            [[0, 0], [0, 164], [0, 14], [1, 0]].map(|style| record(0xE0, &[&shorts(&style)])).concat(),
            sheet(at, 0, "Budget"),
            sheet(at, 1, "Secret"),
            sheet(at + budget.len(), 0, "Empty"),
            // The string runs on in a second record, in wide characters.
            record(0xFC, &[&longs(&[1, 1]), &shorts(&[7]), &[8, 1, 0], b"Rent"]),
            record(0x3C, &[&[1], &wide(" m2"), &shorts(&[6, 2])]),
            end.clone(),
        ]
        .concat()
    };
    let stream = [globals(globals(0).len()), budget.clone(), start(0x10), end.clone()].concat();
    assert_is_budget(compound(&[("Workbook", &stream)]));
    assert!(refusal(compound(&[("Workbook", &stream[..stream.len() - 40])])).contains("damaged"));
}

#[test]
fn a_long_sheet_stays_one_table_and_a_damaged_one_is_named() {
    let long = "x".repeat(1_000);
    let row = |number| format!(r#"<row r="{number}"><c r="B{number}" t="str"><v>{long}</v></c></row>"#);
    let rows: String = (6..1_206).map(row).collect();
    let first = format!(
        r#"<sheetData><row r="4">{}</row><row><c><f>B4&amp;1</f><v/></c></row>{rows}</sheetData>"#,
        text_cells("a,b")
    );
    let file = read(xlsx(
        r#"<sheet name="Long" r:id="worksheet1"/><sheet name="Torn" r:id="worksheet2"/>"#,
        &first,
        "<row>",
    ));
    let rows = format!(" | {long}\n").repeat(1_200);
    let expected = format!(
        "[Sheet 1: Long]\na | b [Comment by Bo: High]\n=B4&1 [no value saved] | \n{rows}\n[Sheet 2: Torn]\n"
    );
    assert!(file.text().unwrap() == expected, "{}", &file.text().unwrap()[..200]);
    assert_eq!(file.left_out, [LeftOut::UnreadablePages { pages: vec![2] }]);
}

#[test]
fn a_csv_is_read_in_excels_code_pages_and_knows_its_headings() {
    for (encoding, rows) in [
        (encoding_rs::WINDOWS_1252, "Name;Straße\nJörg Müller;Große Allee 3\nZoë;12,50 €\n"),
        (encoding_rs::GBK, "城市,说明\n北京,中国的首都\n上海,最大的城市\n"),
        (encoding_rs::SHIFT_JIS, "都市,説明\n東京,日本の首都です\n大阪,食べ物がおいしい\n"),
    ] {
        assert_eq!(text_of(encoding.encode(&rows.replace('\n', "\r\n")).0), rows);
    }
    let tables = |text: &str| read(text).layout.unwrap().tables;
    let table = tables("Sales,\nItem,Sum\n\"a, b\",1\nc,2\n")[0];
    assert_eq!((table.start, table.rows), (7, 2));
    assert_eq!(tables("Dear Ann,\nwell, it rained.\nYours\nBo, at home\n"), []);
    assert_eq!(tables(&"It rained, so we stayed in.\n".repeat(9)), []);
}
