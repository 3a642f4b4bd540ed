//! Any document gives an error, or a text whose pages and tables lie within it.
//!
//! A changed byte would only break a container's checksum. So an input that starts with `zip` or `compound` is
//! a list of parts, each after a line `--- NAME`, and is packed here.

use std::io::{Cursor, Write};

use throughline_context::AttachmentContent;

const PART: &[u8] = b"\n--- ";

pub fn check(bytes: &[u8]) -> bool {
    let bytes = packed(bytes).unwrap_or_else(|| bytes.to_vec());
    let Ok((file, _)) = throughline_interchange::read_attachment("file", bytes) else { return false };
    let AttachmentContent::Document { text, pages } = &file.content else { return false };
    let layout = file.layout.as_ref().expect("a new reading has a layout");
    assert_eq!(pages.len(), layout.page_count as usize);
    assert!(pages.is_sorted() && pages.iter().all(|&start| text[start as usize..].starts_with('[')));
    for table in &layout.tables {
        assert_eq!(text[table.start as usize..table.end as usize].lines().count(), table.rows as usize + 1);
    }
    true
}

fn packed(bytes: &[u8]) -> Option<Vec<u8>> {
    if bytes.starts_with(b"zip") {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, content) in parts(bytes) {
            zip.start_file(name, stored).ok()?;
            zip.write_all(content).ok()?;
        }
        return Some(zip.finish().ok()?.into_inner());
    }
    bytes.strip_prefix(b"compound")?;
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).ok()?;
    for (name, content) in parts(bytes).filter(|(name, _)| name.chars().all(|it| it.is_ascii_alphanumeric()))
    {
        file.create_stream(name).ok()?.write_all(content).ok()?;
    }
    Some(file.into_inner().into_inner())
}

fn parts(bytes: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    let mut starts: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(PART)).collect();
    starts.push(bytes.len());
    (1..starts.len()).filter_map(move |index| {
        let part = &bytes[starts[index - 1] + PART.len()..starts[index]];
        let line = part.iter().position(|&byte| byte == b'\n')?;
        Some((std::str::from_utf8(&part[..line]).ok()?, &part[line + 1..]))
    })
}
