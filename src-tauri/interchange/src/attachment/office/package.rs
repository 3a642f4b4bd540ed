//! A zip of parts, which find each other by their relationships.

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::xml::{self, Element};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};
use crate::limits::DOCUMENT_UNPACKED_BYTES;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
/// Parts by their names.
pub type Parts = BTreeMap<String, String>;

pub fn archive(bytes: &[u8]) -> Result<Archive<'_>> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)
}

#[derive(Default)]
pub struct Package {
    /// By the name in lower case. Pictures and other parts that are not markup are empty.
    parts: BTreeMap<String, (String, Vec<u8>)>,
}

pub struct Relationship {
    /// The end of its type: `header`, `hyperlink`.
    pub kind: String,
    /// A part's name, or an address.
    pub target: String,
}

#[derive(Default)]
pub struct Relationships {
    in_order: Vec<Relationship>,
    by_id: HashMap<String, usize>,
}

impl Relationships {
    pub fn of_kind(&self, kind: &'static str) -> impl Iterator<Item = &str> {
        self.in_order.iter().filter(move |it| it.kind == kind).map(|it| it.target.as_str())
    }

    pub fn target(&self, node: xml::Node) -> Option<&str> {
        Some(&self.in_order[*self.by_id.get(node.relationship()?)?].target)
    }
}

impl Package {
    pub fn unpack(mut archive: Archive) -> Result<Self> {
        let mut parts = BTreeMap::new();
        let mut allowance = DOCUMENT_UNPACKED_BYTES;
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(|_| DAMAGED)?;
            let name = part.name().map_err(|_| DAMAGED)?.replace('\\', "/");
            let mut bytes = Vec::new();
            (&mut part).take(64).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
            let start = encoding_rs::UTF_8.decode(&bytes).0;
            let has_words = [".xml", "html", ".htm", ".css"].iter().any(|ending| name.ends_with(ending));
            if has_words || (start.trim_start().starts_with('<') && !name.ends_with(".svg")) {
                let size = part.size();
                allowance = allowance.checked_sub(size).ok_or(AttachmentError::TOO_COMPLEX)?;
                // Reading on to the end is what checks the sum.
                part.take(size).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
                if bytes.len() as u64 > size {
                    return Err(DAMAGED);
                }
            } else {
                bytes.clear();
            }
            parts.insert(name.to_lowercase(), (name, bytes));
        }
        Ok(Self { parts })
    }

    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        Some(&self.parts.get(&name.to_lowercase())?.1)
    }

    pub fn text(&self, name: &str) -> Option<std::borrow::Cow<'_, str>> {
        Some(encoding_rs::UTF_8.decode(self.bytes(name)?).0)
    }

    /// Of the package itself, where `part` is empty.
    pub fn relationships(&self, part: &str) -> Result<Relationships> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let mut found = Relationships::default();
        let Some(text) = self.text(&format!("{folder}_rels/{file}.rels")) else { return Ok(found) };
        for node in xml::parse(&text)?.root().all("Relationship") {
            let attribute = |name| node.attribute(name).unwrap_or_default();
            let target = match attribute("TargetMode") {
                "External" => attribute("Target").to_owned(),
                _ => resolve(part, attribute("Target")),
            };
            let kind = attribute("Type").rsplit('/').next().unwrap_or_default().to_owned();
            found.by_id.insert(attribute("Id").to_owned(), found.in_order.len());
            found.in_order.push(Relationship { kind, target });
        }
        Ok(found)
    }

    pub fn main_part(&self, usual: &str) -> Result<String> {
        Ok(self.relationships("")?.of_kind("officeDocument").next().unwrap_or(usual).to_owned())
    }

    /// The first part of a kind, or a part that holds nothing.
    pub fn related(&self, relationships: &Relationships, kind: &'static str) -> std::borrow::Cow<'_, str> {
        relationships.of_kind(kind).find_map(|name| self.text(name)).unwrap_or("<none/>".into())
    }

    /// A zip of its parts, with `changed` in the place of their namesakes.
    pub fn repack(&self, changed: &Parts) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, text) in changed {
            zip.start_file(name, options).map_err(|_| DAMAGED)?;
            // The mark overrules an encoding that the text still declares.
            zip.write_all("\u{FEFF}".as_bytes())?;
            zip.write_all(text.as_bytes())?;
        }
        for (name, bytes) in self.parts.values().filter(|(name, _)| !changed.contains_key(name)) {
            zip.start_file(name, options).map_err(|_| DAMAGED)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish().map_err(|_| DAMAGED)?.into_inner())
    }
}

/// The name of the part that `reference` means, seen from the part `base`.
pub fn resolve(base: &str, reference: &str) -> String {
    let mut path: Vec<&str> = if reference.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    path.pop();
    let reference = reference.split('#').next().unwrap_or_default();
    let reference = percent_encoding::percent_decode_str(reference).decode_utf8_lossy();
    for step in reference.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            step => path.push(step),
        }
    }
    path.join("/")
}
