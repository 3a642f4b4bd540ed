use throughline_context::{LeftOut, PageKind};

use crate::attachments::{refusal, text_of};
use crate::office_maker::{open_document, package, read};

#[test]
fn slides_keep_their_numbers_past_an_empty_and_a_damaged_one() {
    let shapes = |inside: &str| format!("<p:cSld><p:spTree><p:grpSpPr/>{inside}</p:spTree></p:cSld>");
    let text = |runs: &str| format!("<p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>");
    let power = text(r#"<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>-6</a:t></a:r>"#);
    let list: String =
        (1..5).map(|number| format!(r#"<p:sldId id="25{number}" r:id="slide{number}"/>"#)).collect();
    let file = read(package(&[
        ("ppt/presentation.xml", "p:presentation", &format!("<p:sldIdLst>{list}</p:sldIdLst>")),
        ("ppt/_rels/presentation.xml.rels", "", "slide4 a.xml\nslide3 b.xml\nslide2 c.xml\nslide1 d.xml"),
        ("ppt/_rels/d.xml.rels", "", "notesSlide notes.xml"),
        ("ppt/d.xml", "p:sld", &shapes(&power)),
        ("ppt/notes.xml", "p:notes", &shapes(&text("<a:r><a:t>Smile</a:t></a:r>"))),
        ("ppt/c.xml", "p:sld", &shapes("<p:pic/><p:graphicFrame><x:chart/></p:graphicFrame>")),
        ("ppt/b.xml", "p:sld", "<torn>"),
        ("ppt/a.xml", "p:sld", &shapes(&text("<a:r><a:t>Thanks</a:t></a:r>"))),
    ]));
    let slides = "[Slide 1]\n10⁻⁶\nSpeaker notes:\nSmile\n\n[Slide 2]\n\n[Slide 3]\n\n[Slide 4]\nThanks\n";
    assert_eq!(file.text().unwrap(), slides);
    let left_out = [
        LeftOut::UnreadablePages { pages: vec![3] },
        LeftOut::Pictures { count: 1 },
        LeftOut::Objects { count: 1 },
    ];
    assert_eq!(file.left_out, left_out);
    assert_eq!(file.layout.unwrap().page_kind, PageKind::Slide);

    let pages = "<draw:page/><draw:page><draw:frame><draw:text-box><text:p>Thanks</text:p></draw:text-box></draw:frame></draw:page>";
    assert_eq!(text_of(open_document("presentation", "", pages, "")), "[Slide 1]\n\n[Slide 2]\nThanks\n");
}

const BODY: &str = r#"<h1>Doses</h1><div>10<span class="up">6</span> of 2<sup>n</sup></div><div><s>9</s>7&nbsp;&euro;</div>
    <ol start="3"><li>Shake</li><ul><li><a href="https://example.org/a">well</a></li></ul><li>Pour</li></ol>
    <p hidden="">Secret</p><img src="a.png" alt="A cup"/>"#;
const TEXT: &str = "# Doses\n10⁶ of 2^(n)\n~~9~~7 €\n3. Shake\n  - well (https://example.org/a)\n4. Pour\n[Picture: A cup]\n";
const STYLE: &str = "/* raised */ span.up { vertical-align: super }";

#[test]
fn a_page_gives_its_words_and_names_the_rest() {
    let file = read(format!(
        "<!-- saved -->\n<!DOCTYPE html><title>Notes</title><style>{STYLE}</style><script>go()</script>{BODY}"
    ));
    assert_eq!(file.text().unwrap(), format!("Notes\n{TEXT}"));
    assert_eq!(file.left_out, [LeftOut::HiddenText, LeftOut::Pictures { count: 1 }, LeftOut::Scripts]);
    let arranged = "<html><table><tr><td>Menu<td><table><tr><td>a<td>b<tr><td>1<td>2</table></table>";
    assert_eq!(text_of(arranged).trim_end(), "Menu\na | b\n1 | 2");
}

#[test]
fn source_that_is_no_page_to_read_stays_as_it_is() {
    for source in
        ["<p align=center>A README</p>\n", "<!doctype html><title>App</title><script>draw()</script>"]
    {
        assert_eq!(text_of(source), source);
    }
}

#[test]
fn a_book_is_read_in_the_order_of_its_spine_unless_it_is_locked() {
    let contents = r#"<x:title>Cookery</x:title><item id="end" href="a.xhtml"/><item id="start" href="b%20c.xhtml"/>
        <item href="s.css" media-type="text/css"/><itemref idref="start"/><itemref idref="end"/>"#;
    let chapter = format!("<head><title/></head><body>{BODY}</body>");
    let mut parts = vec![
        ("mimetype", "", "application/epub+zip"),
        ("META-INF/container.xml", "container", r#"<rootfile full-path="book/contents.opf"/>"#),
        ("book/contents.opf", "package", contents),
        ("book/a.xhtml", "html", "<body>The end</body>"),
        ("book/b c.xhtml", "html", &chapter),
        ("book/s.css", "", STYLE),
    ];
    assert_eq!(text_of(package(&parts)), format!("Cookery\n{TEXT}The end\n"));
    parts.push(("META-INF/encryption.xml", "encryption", r#"<CipherReference URI="book/a.xhtml"/>"#));
    assert!(refusal(package(&parts)).contains("locked"));
}
