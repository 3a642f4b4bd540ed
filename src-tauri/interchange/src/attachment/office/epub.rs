//! Books, whose chapters are web pages. A single page is read as a book of one chapter.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::aside::Aside;
use super::html::{self, Classes};
use super::package::{self, Package, Parts};
use super::xml::{self, Element};
use crate::attachment::decoding::decode;
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

pub fn prepare(package: &Package, aside: &mut Aside) -> Result<Vec<u8>> {
    // XHTML may close any element in its own tag. To HTML, `<title/>` would then hold the whole chapter.
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<([\w:-]+)(\s[^<>]*)?/>").unwrap());
    let container = package.text("META-INF/container.xml").ok_or(DAMAGED)?;
    let container = xml::parse(&container)?;
    let main = container.root().all("rootfile").find_map(|it| it.attribute("full-path")).ok_or(DAMAGED)?;
    let contents = package.text(main).ok_or(DAMAGED)?;
    let contents = xml::parse(&contents)?;
    let encryption = package.text("META-INF/encryption.xml").unwrap_or("<none/>".into());
    let encryption = xml::parse(&encryption)?;
    let locked = encryption.root().all("CipherReference").filter_map(|it| it.attribute("URI"));
    let locked: HashSet<String> = locked.map(|part| package::resolve("", part)).collect();

    let (mut classes, mut parts, mut seen) = (Classes::default(), HashMap::new(), HashSet::new());
    for item in contents.root().all("item") {
        let part = package::resolve(main, item.attribute("href").unwrap_or_default());
        let media_type = item.attribute("media-type").unwrap_or_default();
        if media_type == "text/css" && seen.insert(part.to_lowercase()) {
            classes.add(&package.text(&part).unwrap_or_default());
        }
        parts.insert(item.attribute("id"), (part, media_type.starts_with("image/")));
    }
    let mut chapters = Vec::new();
    for entry in contents.root().all("itemref") {
        let (part, is_picture) = parts.get(&entry.attribute("idref")).ok_or(DAMAGED)?;
        if locked.contains(part) {
            return Err(AttachmentError::LockedDocument);
        }
        if *is_picture {
            aside.pictures += 1;
        } else if seen.insert(part.to_lowercase()) {
            let chapter = decode(package.bytes(part).ok_or(DAMAGED)?).map_err(|_| DAMAGED)?;
            let chapter = EMPTY.replace_all(&chapter, |tag: &regex::Captures| match &tag[1] {
                "br" => "<br>".to_owned(),
                name => format!("<{name}{}></{name}>", tag.get(2).map_or("", |it| it.as_str())),
            });
            chapters.push(html::simplify(&chapter, &classes, false, aside)?);
        }
    }
    let about = ["title", "creator"].into_iter().flat_map(|name| contents.root().all(name));
    let about: String = about.map(|it| format!("<p>{}</p>", quick_xml::escape::escape(it.words()))).collect();
    chapters.insert(0, format!("<html><body>{about}</body></html>"));
    book(chapters)
}

pub fn of_page(page: &str, aside: &mut Aside) -> Result<Vec<u8>> {
    book(vec![html::simplify(page, &Classes::default(), true, aside)?])
}

fn book(chapters: Vec<String>) -> Result<Vec<u8>> {
    let entries =
        (0..chapters.len()).map(|id| format!(r#"<item id="{id}" href="{id}"/><itemref idref="{id}"/>"#));
    let mut parts = Parts::from([
        ("META-INF/container.xml".to_owned(), r#"<rootfile full-path="contents"/>"#.to_owned()),
        ("contents".to_owned(), format!("<package>{}</package>", entries.collect::<String>())),
    ]);
    parts.extend(chapters.into_iter().enumerate().map(|(id, chapter)| (id.to_string(), chapter)));
    Package::default().repack(&parts)
}
