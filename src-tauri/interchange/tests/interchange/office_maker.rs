//! Small files of each kind, made by hand.

use std::io::{Cursor, Write};

use throughline_context::Attachment;
use throughline_interchange::read_attachment;

use crate::harness::zipped;

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006";
const FORMATS: &str = "http://schemas.openxmlformats.org";

#[track_caller]
pub fn read(bytes: impl Into<Vec<u8>>) -> Attachment {
    read_attachment("file", bytes.into()).unwrap().0
}

/// Each part is a name, its root element, and what is inside that. A part's relationships are written
/// `kind target` on lines of their own, and the kind is also the id, with any number after it.
pub fn package(parts: &[(&str, &str, &str)]) -> Vec<u8> {
    let open = |name: &str| format!(r#"xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" "#);
    let namespaces = format!(
        r#"xmlns="{FORMATS}/spreadsheetml/2006/main" xmlns:w="{FORMATS}/wordprocessingml/2006/main"
        xmlns:p="{FORMATS}/presentationml/2006/main" xmlns:a="{FORMATS}/drawingml/2006/main"
        xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" xmlns:xlink="http://www.w3.org/1999/xlink"
        xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" xmlns:x="urn:other" {}"#,
        ["office", "text", "table", "style"].map(open).concat()
    );
    let relationship = |line: &str| {
        let (id, target) = line.trim().split_once(' ').unwrap();
        let kind = id.trim_end_matches(char::is_numeric);
        let mode = if target.contains(':') { "External" } else { "Internal" };
        format!(
            r#"<Relationship Id="{id}" Type="{OFFICE}/relationships/{kind}" Target="{target}" TargetMode="{mode}"/>"#
        )
    };
    let text = |&(name, root, inside): &(&str, &str, &str)| match root {
        _ if name.ends_with(".rels") => {
            let each: String = inside.lines().map(relationship).collect();
            format!(r#"<Relationships xmlns="{FORMATS}/package/2006/relationships">{each}</Relationships>"#)
        }
        "" => inside.to_owned(),
        _ => format!("<{root} {namespaces}>{inside}</{root}>"),
    };
    let texts: Vec<String> = parts.iter().map(text).collect();
    zipped(&parts.iter().zip(&texts).map(|(part, text)| (part.0, text.as_bytes())).collect::<Vec<_>>())
}

pub fn docx(body: &str) -> Vec<u8> {
    package(&[("word/document.xml", "w:document", &format!("<w:body>{body}</w:body>"))])
}

/// `kind` is `text`, `spreadsheet` or `presentation`.
pub fn open_document(kind: &str, styles: &str, body: &str, master: &str) -> Vec<u8> {
    let content = format!(
        "<office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body><office:{kind}>{body}</office:{kind}></office:body>"
    );
    package(&[
        ("mimetype", "", &format!("application/vnd.oasis.opendocument.{kind}")),
        ("content.xml", "office:document-content", &content),
        ("styles.xml", "office:document-styles", &format!("<style:master-page>{master}</style:master-page>")),
    ])
}

pub fn compound(streams: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in streams {
        file.create_stream(name).unwrap().write_all(bytes).unwrap();
    }
    file.into_inner().into_inner()
}

pub fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}
