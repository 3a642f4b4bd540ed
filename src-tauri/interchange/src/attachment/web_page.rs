//! A page from the web. `dom_smoothie` finds its main text, and the reader of attached pages writes that out,
//! so tables, powers and formulas come out as they do from a file.

use dom_smoothie::{Article, Readability};
use quick_xml::escape::escape;
use throughline_context::LeftOut;
use url::Url;

use super::error::{AttachmentError, DAMAGED, Result};
use super::office;
use super::reading::Reading;

const TITLE_CHARACTERS: usize = 200;
/// A page with scripts and fewer letters than this says no more than "Loading…".
const FEWEST_LETTERS: usize = 20;
const NOTICE_BYTES: usize = 500;
/// With fewer letters, what was taken for the main text may be a notice or a caption.
const FEWEST_MAIN_LETTERS: usize = 250;

/// Gives the title, which may be empty, and the text.
pub fn read(html: &str, url: &str) -> Result<(String, Reading)> {
    let mut page = parsed(html)?;
    make_links_absolute(&page, url);
    let title = page.doc.select_single("title:not(svg *)").text();
    let letters = Letters::of(&page);
    if letters.all < FEWEST_LETTERS && page.doc.select("script").exists() {
        return Err(AttachmentError::NeedsScripts);
    }
    if letters.all == 0 {
        return Err(AttachmentError::Empty);
    }
    let whole = page.doc.html();
    // Documentation gives headings classes such as "code-header", for which they would be taken as a site's header.
    page.doc
        .select(":is(h1, h2, h3, h4, h5, h6), :is(h1, h2, h3, h4, h5, h6) *")
        .remove_attrs(&["class", "id"]);
    let main = match page.parse() {
        Ok(article) => main_text(&article, &title, &letters)?,
        Err(_) => None,
    };
    let reading = main.map_or_else(|| office::read_page(&whole), Ok)?;
    let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok((title.chars().take(TITLE_CHARACTERS).collect(), reading))
}

/// None where it is too little of the page: of a discussion or a list, the search for one article keeps one part.
fn main_text(article: &Article, title: &str, whole: &Letters) -> Result<Option<Reading>> {
    let kept = Letters::of(&parsed(&article.content)?);
    if kept.prose < FEWEST_MAIN_LETTERS || kept.prose * 3 < whole.prose * 2 {
        return Ok(None);
    }
    let mut reading = office::read_page(&with_heading(article, title))?;
    if kept.all < whole.all {
        reading.left_out.push(LeftOut::AroundMainText);
    }
    Ok(Some(reading))
}

fn parsed(html: &str) -> Result<Readability> {
    Readability::new(html, None, None).map_err(|_| DAMAGED)
}

/// A link within the page loses its address, which would only repeat the page's. So does an icon.
fn make_links_absolute(page: &Readability, url: &str) {
    let Ok(mut own) = Url::parse(url) else { return };
    own.set_fragment(None);
    let base = page.doc.base_uri().and_then(|base| own.join(&base).ok()).unwrap_or_else(|| own.clone());
    for link in page.doc.select("a[href]").nodes() {
        let Ok(mut target) = base.join(&link.attr("href").unwrap_or_default()) else { continue };
        target.set_fragment(None);
        link.set_attr(
            "href",
            if target == own || link.text().trim().is_empty() { "#" } else { target.as_str() },
        );
    }
}

/// How much a page says, spaces aside.
struct Letters {
    all: usize,
    /// Those outside links, and outside what the page itself marks as standing around its text.
    prose: usize,
}

impl Letters {
    fn of(page: &Readability) -> Self {
        let mut letters = Self { all: 0, prose: 0 };
        let mut waiting: Vec<_> = page.doc.body().map(|body| (body, true)).into_iter().collect();
        while let Some((node, mut is_prose)) = waiting.pop() {
            if node.is_text() {
                let count = node.text().chars().filter(|it| !it.is_whitespace()).count();
                letters.all += count;
                letters.prose += if is_prose { count } else { 0 };
            }
            match node.node_name().as_deref() {
                Some("script" | "style" | "template" | "svg") => continue,
                // A short one asks for scripts. Some forums put the whole discussion in one.
                Some("noscript") if node.text().trim().len() < NOTICE_BYTES => continue,
                Some("a" | "nav" | "aside" | "footer" | "select" | "button" | "dialog") => is_prose = false,
                _ => {}
            }
            waiting.extend(node.children_it(false).map(|child| (child, is_prose)));
        }
        letters
    }
}

/// The search for the main text takes out the title, the author and the date, which a reader needs.
fn with_heading(article: &Article, page_title: &str) -> String {
    let title = if article.title.is_empty() { page_title } else { &article.title };
    let mut html = format!("<h1>{}</h1>", escape(title));
    let lines = [
        ("", &article.byline),
        ("Published: ", &article.published_time),
        ("Changed: ", &article.modified_time),
    ];
    for (label, line) in lines {
        if let Some(line) = line {
            html += &format!("<p>{label}{}</p>", escape(line));
        }
    }
    html + &article.content
}
