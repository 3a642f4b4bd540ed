//! One lease, saved in each word processor's format.

use throughline_context::LeftOut;

use crate::attachments::{refusal, text_of};
use crate::office_maker::{compound, docx, longs, open_document, package, read, shorts, wide};

const LEASE: &str = "[Header: Ann Example]\n\
    Take 5 µg with 10⁶ cells of H₂O on the 1st.\n\
    Pay ~~900~~750 in 60 days.[^1] [Comment by Bo: Too much]\n\
    ☒ Rules (https://example.org/rules)\n\
    [^1]: For one year.\n\
    [Footer: Draft]\n";

#[track_caller]
fn assert_is_lease(bytes: impl Into<Vec<u8>>) {
    let file = read(bytes);
    assert_eq!(file.text().unwrap(), LEASE);
    assert_eq!(file.left_out, [LeftOut::HiddenText, LeftOut::Pictures { count: 1 }]);
}

fn run(text: &str, properties: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text, ""))
}

#[test]
fn docx_with_its_parts_under_other_names() {
    let plain = |text| run(text, "");
    let body = [
        "<w:body><w:p>",
        &plain("Take 5 "),
        r#"<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g with 10</w:t></w:r>"#,
        &run("6", r#"<w:rStyle w:val="Power"/>"#),
        &plain(" cells of H"),
        &run("2", r#"<w:vertAlign w:val="subscript"/>"#),
        &plain("O on the 1"),
        &run("st", r#"<w:vertAlign w:val="superscript"/>"#),
        &plain("."),
        &run("Secret", "<w:vanish/>"),
        "</w:p><w:p>",
        &plain("Pay "),
        &run("900", "<w:dstrike/>"),
        &plain("750 in "),
        &format!("<w:del>{}</w:del><w:ins>{}</w:ins>", plain("30"), plain("60 days.")),
        r#"<w:r><w:footnoteReference w:id="7"/><w:commentReference w:id="0"/></w:r></w:p><w:p><w:r>
        <w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>
        </w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/><w:drawing><x:pic/></w:drawing></w:r>"#,
        &[" Ru", "les"]
            .map(|text| format!(r#"<w:hyperlink r:id="hyperlink">{}</w:hyperlink>"#, plain(text)))
            .concat(),
        "</w:p>",
        r#"<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr></w:body>"#,
    ];
    let styles = r#"<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
        <w:style w:styleId="Power"><w:basedOn w:val="Up"/></w:style>"#;
    let related = "header ../a b.xml\nfooter /b.xml\nfootnotes c.xml\ncomments d.xml\nstyles e.xml\n\
        hyperlink https://example.org/rules";
    assert_is_lease(package(&[
        ("_rels/.rels", "", "officeDocument text/main.xml"),
        ("text/_rels/main.xml.rels", "", &related.replace("a b", "a%20b")),
        ("text/main.xml", "w:document", &body.concat()),
        ("a b.xml", "w:hdr", &paragraph("Ann Example")),
        ("b.xml", "w:ftr", &paragraph("Draft")),
        (
            "text/c.xml",
            "w:footnotes",
            &format!(r#"<w:footnote w:id="7">{}</w:footnote>"#, paragraph("For one year.")),
        ),
        (
            "text/d.xml",
            "w:comments",
            &format!(r#"<w:comment w:id="0" w:author="Bo">{}</w:comment>"#, paragraph("Too much")),
        ),
        ("text/e.xml", "w:styles", styles),
    ]));
}

#[test]
fn odt() {
    let style = |(name, property)| {
        format!(
            r#"<style:style style:name="{name}" style:family="text"><style:text-properties {property}/></style:style>"#
        )
    };
    let styles = [
        ("up", r#"style:text-position="super 58%""#),
        ("down", r#"style:text-position="-33% 58%""#),
        ("greek", r#"style:font-name="Symbol""#),
        ("struck", r#"style:text-line-through-style="solid""#),
        ("hidden", r#"text:display="none""#),
    ];
    let body = r#"<text:p>Take 5 <greek>m</>g with 10<up>6</> cells of H<down>2</>O on the 1<up>st</>.<hidden>Secret</></text:p>
        <text:p>Pay <struck>900</>750 in 60 days.<up><text:note><text:note-body><text:p>For one year.</text:p></text:note-body></text:note></><office:annotation><x:creator>Bo</x:creator><x:date>2026</x:date><text:p>Too much</text:p></office:annotation></text:p>
        <text:p><x:fieldmark x:type="field.FORMCHECKBOX"><x:param x:name="Checkbox_Checked" x:value="true"/></x:fieldmark> <text:a xlink:href="https://example.org/rules">Rules</text:a></text:p>
        <draw:frame><draw:image/></draw:frame>"#;
    let body = styles.iter().fold(body.replace("</>", "</text:span>"), |body, (name, _)| {
        body.replace(&format!("<{name}>"), &format!(r#"<text:span text:style-name="{name}">"#))
    });
    let master = "<style:header><text:p>Ann Example</text:p></style:header><style:footer><text:p>Draft</text:p></style:footer>";
    assert_is_lease(open_document("text", &styles.map(style).concat(), &body, master));
}

const RTF: &str = r#"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}}
{\header\pard Ann Example\par}{\footerr Draft\par}{\footerf Draft\par}
Take 5 MICROg with 10{\super 6} cells of H\sub 2\nosupersub O on the 1{\super st}.{\v Secret}\par
Pay {\strike 900}750 in {\deleted 30}60 days.{\super\chftn{\footnote\chftn  For one year.}}{\*\atnauthor Bo}{\*\annotation Too much}\par
{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} {\field{\*\fldinst HYPERLINK "https://example.org/rules"}{\fldrslt Rules}}
{\*\shppict{\pict\pngblip 00}}{\nonshppict{\pict\wmetafile8 00}}\par}"#;

#[test]
fn rtf_with_each_way_to_write_a_symbol() {
    for micro in [
        r"{\f1 m}",
        r"{\f1\u-3987\'3f}",
        r"\'b5",
        r#"{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}"#,
    ] {
        assert_is_lease(RTF.replace("MICRO", micro));
    }
    assert!(refusal(&RTF[..200]).contains("damaged"));
}

#[test]
fn doc() {
    const TEXT_AT: usize = 1024;
    let body: [(&str, &[u8]); 19] = [
        ("Take 5 ", &[]),
        ("(", b"\x09\x6A\x00\x00\x6D\xF0"),
        ("g with 10", &[]),
        ("6", b"\x48\x2A\x01"),
        (" cells of H", &[]),
        ("2", b"\x48\x2A\x02"),
        ("O on the 1st.", &[]),
        ("Secret", b"\x3C\x08\x01"),
        ("\rPay ", &[]),
        ("900", b"\x53\x2A\x01"),
        ("750 in ", &[]),
        ("30", b"\x00\x08\x81"),
        ("60 days.", &[]),
        ("\x02", b"\x48\x2A\x01"),
        ("\x05\r\x13FORMCHECKBOX", &[]),
        ("\x01", b"\x06\x08\x01"),
        ("\x15 \x13HYPERLINK \"https://example.org/rules\"\x14Rules\x15", &[]),
        ("\x01", &[]),
        ("\r", &[]),
    ];
    let main_text: String = body.iter().map(|run| run.0).collect();
    let stories = [&main_text, "\x02 For one year.\r", "Ann Example\rDraft\r", "", "\x05Too much\r"];

    let mut main = vec![0; TEXT_AT];
    main.extend(stories.concat().bytes());
    main.resize(1536, 0);
    let (mut bounds, mut offsets, mut changes) = (vec![TEXT_AT], Vec::new(), Vec::new());
    for (text, change) in body {
        bounds.push(bounds.last().unwrap() + text.len());
        offsets.push(100 + changes.len() as u8 / 2);
        changes.extend([&[change.len() as u8], change].concat());
        changes.resize(changes.len().next_multiple_of(2), 0);
    }
    main.extend([longs(&bounds), offsets].concat());
    main.resize(1536 + 200, 0);
    main.extend(changes);
    main.resize(2047, 0);
    main.push(body.len() as u8);

    let at = |mark| main_text.find(mark).unwrap();
    let piece =
        [longs(&[0, stories.concat().len()]), vec![0; 2], longs(&[(1 << 30) + TEXT_AT * 2]), vec![0; 2]];
    let mut tables = Vec::new();
    for (entry, table) in [
        (0x1A2, [vec![2], longs(&[16]), piece.concat()].concat()),
        (0xFA, longs(&[TEXT_AT, 1536, 3])),
        (0x112, [shorts(&[1, 0]), vec![53], vec![0; 39], wide("Symbol\0")].concat()),
        (0xAA, [longs(&[at('\x02'), 999]), vec![0; 2]].concat()),
        (0xB2, longs(&[0, stories[1].len()])),
        (0xBA, [longs(&[at('\x05'), 999]), vec![0; 30]].concat()),
        (0xC2, longs(&[0, stories[4].len()])),
        (0x1BA, wide("\x02Bo")),
        (0xF2, longs(&[0, 0, 0, 0, 0, 0, 0, 0, 12, 12, 18])),
    ] {
        main[entry..entry + 8].copy_from_slice(&longs(&[tables.len(), table.len()]));
        tables.extend(table);
    }
    main[..2].copy_from_slice(&shorts(&[0xA5EC]));
    main[0x4C..0x60].copy_from_slice(&longs(&stories.map(str::len)));
    let tick = shorts(&[22, 0, 6, 0xFFFF, 0xFFFF, 1 | 1 << 2, 0, 0, 0, 0, 0]);
    assert_is_lease(compound(&[("WordDocument", &main), ("0Table", &tables), ("Data", &tick)]));

    main[0x0B] = 1;
    assert!(refusal(compound(&[("WordDocument", &main)])).contains("locked with a password"));
}

#[test]
fn clauses_are_numbered_on_across_paragraphs_and_lists() {
    const CLAUSES: &str = "1. Rent\n  1.1 Monthly\nBetween\n  1.2 By bank\n2. Pets\n";
    let unindented = |text: &str| text.replace("\n  ", "\n");

    let clause = |list: u8, level: u8, text| {
        format!(
            r#"<w:p><w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr></w:pPr>{}</w:p>"#,
            run(text, "")
        )
    };
    let deleted = clause(1, 0, "")
        .replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr><w:del>")
        .replace("</w:p>", "</w:del></w:p>");
    let body = [
        clause(1, 0, "Rent"),
        clause(1, 1, "Monthly"),
        paragraph("Between"),
        clause(1, 1, "By bank"),
        deleted,
        clause(2, 0, "Pets"),
    ];
    let numbering = r#"<w:abstractNum w:abstractNumId="0">
        <w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
        <w:lvl w:ilvl="1"><w:numFmt w:val="decimal"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>"#;
    let word = package(&[
        ("word/document.xml", "w:document", &format!("<w:body>{}</w:body>", body.concat())),
        ("word/_rels/document.xml.rels", "", "numbering n.xml"),
        ("word/n.xml", "w:numbering", numbering),
    ]);
    assert_eq!(unindented(&text_of(word)), unindented(CLAUSES));

    let styles = r#"<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
        <text:list-level-style-number text:level="2" style:num-format="1" text:display-levels="2"/></text:list-style>"#;
    let item = |inside: &str| format!("<text:list-item>{inside}</text:list-item>");
    let deeper = |text| format!("<text:list>{}</text:list>", item(&format!("<text:p>{text}</text:p>")));
    let body = format!(
        r#"<text:list text:style-name="L">{}</text:list><text:p>Between</text:p>
        <text:list text:style-name="L" text:continue-numbering="true">{}{}</text:list>"#,
        item(&format!("<text:p>Rent</text:p>{}", deeper("Monthly"))),
        item(&deeper("By bank")),
        item("<text:p>Pets</text:p>")
    );
    assert_eq!(text_of(open_document("text", styles, &body, "")), CLAUSES);

    let rtf = r"{\rtf1{\listtext\pard\plain 1.\tab}\ls1 Rent\par{\listtext 1.1\tab}\ilvl1 Monthly\par\pard Between\par
{\listtext 1.2\tab}\ls1\ilvl1 By bank\par{\listtext 2.\tab}\ilvl0 Pets\par}";
    assert_eq!(unindented(&text_of(rtf)), unindented(CLAUSES));
}

#[test]
fn merged_cells_keep_the_columns_and_a_number_is_not_counted_twice() {
    let cell = |text, merge| format!("<w:tc><w:tcPr>{merge}</w:tcPr>{}</w:tc>", paragraph(text));
    let (top, below) = (r#"<w:vMerge w:val="restart"/>"#, "<w:vMerge/>");
    let body = format!(
        "<w:tbl><w:tr>{}</w:tr><w:tr>{}</w:tr><w:sdt><w:sdtContent><w:tr>{}</w:tr></w:sdtContent></w:sdt></w:tbl>",
        cell("Who", r#"<w:gridSpan w:val="2"/>"#) + &cell("Rent", ""),
        [cell("Ann", top), cell("May", ""), cell("500", top)].concat(),
        [cell("", below), cell("June", ""), cell("", below)].concat()
    );
    let file = read(docx(&body));
    let table = "Who |  | Rent\nAnn | May | 500\nAnn | June | 500 (merged with the cell above)";
    assert_eq!(file.text().unwrap().trim_end(), table);
    assert_eq!(file.layout.unwrap().tables[0].rows, 2);

    let page =
        "<html><table><tr><th colspan=2>Who<th>Rent<tr><td rowspan=2>Ann<td>May<td rowspan=2>500<tr><td>June";
    assert_eq!(text_of(page).trim_end(), table);
}

#[test]
fn formulas_choices_and_hyphens_are_read_and_an_object_is_named() {
    let file = read(docx(
        r#"<w:p><m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>
        <w:r><w:t> of 3</w:t><w:noBreakHyphen/><w:t>5 </w:t><w:object/><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList>
        <w:result w:val="1"/><w:listEntry w:val="cats"/><w:listEntry w:val="dogs"/></w:ddList></w:ffData></w:fldChar></w:r></w:p>"#,
    ));
    assert_eq!(file.text().unwrap(), "$\\frac{1}{2}$ of 3-5 dogs\n");
    assert_eq!(file.left_out, [LeftOut::Objects { count: 1 }]);
}

#[test]
fn nesting_without_end_is_refused() {
    let deep = |open: &str, close: &str| open.repeat(2_000) + &close.repeat(2_000);
    let rtf = format!("{{\\rtf1{}}}", deep("{", "}"));
    for bytes in
        [docx(&deep("<w:sdt>", "</w:sdt>")), rtf.into(), format!("<html>{}", deep("<span>", "")).into()]
    {
        assert!(refusal(bytes).contains("nests them too deeply"));
    }
}
