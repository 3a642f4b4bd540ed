//! Which document's pages a question names.

use std::collections::HashSet;

use throughline_context::recall::{Hit, NamedPages, Passage, Question, folded, terms};
use throughline_store::{Db, Result, SessionKey};

use super::retrieval::{Retrieved, Scope};
use crate::ground::clock::today;

/// The newest messages with files that are looked through.
const MOST_MESSAGES: usize = 500;
/// Where nothing tells which is meant, the page comes from this many.
const MOST_DOCUMENTS: usize = 3;
/// Of a page that is too long to come whole.
const MOST_PARTS: u32 = 60;

pub struct NamedPage {
    pub position: u32,
    pub whole: Passage,
}

/// What a question finds.
pub struct Found {
    /// The likeliest document's first.
    pub pages: Vec<NamedPage>,
    /// Where there are any, by the question's other words: "page" is on every page.
    pub retrieved: Retrieved,
}

struct Document {
    position: u32,
    source: u32,
    name: String,
    is_of_the_kind: bool,
    pages: Vec<Passage>,
}

pub fn find(
    db: &Db,
    session: SessionKey,
    scope: &Scope,
    question: &Question,
    vector: Option<&[i8]>,
) -> Result<Found> {
    let by_all_words = || Ok(Found { pages: Vec::new(), retrieved: scope.retrieve(question, vector)? });
    let Some(named) = &question.pages else { return by_all_words() };
    let mut documents = documents_for(db, session, scope, named)?;
    if documents.is_empty() {
        return by_all_words();
    }
    let retrieved = scope.retrieve(&Question::new(&named.rest, &[], today()), vector)?;

    let asked = words_of(&named.rest);
    let fit = |document: &Document| {
        let of_name = words_of(&document.name).intersection(&asked).map(String::len).sum::<usize>();
        (of_name, document.is_of_the_kind)
    };
    let best_fit = documents.iter().map(fit).max();
    documents.retain(|document| Some(fit(document)) == best_fit);
    let score = |document: &Document| {
        let is_in = |hit: &&Hit| {
            hit.position == document.position && hit.passage.is_some_and(|it| it.source == document.source)
        };
        retrieved.hits.iter().filter(is_in).map(|hit| hit.score).fold(0.0, f64::max)
    };
    documents.sort_by(|left, right| score(right).total_cmp(&score(left)));

    let mut pages = Vec::new();
    for Document { position, pages: passages, .. } in documents.into_iter().take(MOST_DOCUMENTS) {
        pages.extend(passages.into_iter().map(|whole| NamedPage { position, whole }));
    }
    Ok(Found { pages, retrieved })
}

impl NamedPage {
    /// Its passages: those that are among `hits`, and then the others from its top.
    pub fn parts(&self, db: &Db, session: SessionKey, hits: &[Hit]) -> Result<Vec<Passage>> {
        let Passage { source, start, end } = self.whole;
        let found = hits.iter().filter(|hit| hit.position == self.position).filter_map(|hit| hit.passage);
        let mut parts: Vec<Passage> =
            found.filter(|it| it.source == source && it.start < end && start < it.end).collect();
        for part in db.passages_within(session, self.position, self.whole, MOST_PARTS)? {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        Ok(parts)
    }
}

/// Those that have any of the pages, newest first. A file that was attached again counts once.
fn documents_for(db: &Db, session: SessionKey, scope: &Scope, named: &NamedPages) -> Result<Vec<Document>> {
    let (mut documents, mut blobs) = (Vec::new(), HashSet::new());
    for position in scope.positions_with_files(MOST_MESSAGES)? {
        let Some(outline) = db.outline_at(session, position)?.filter(|it| !it.entry.excluded) else {
            continue;
        };
        for (source, file) in (1..).zip(&outline.entry.message.attachments) {
            let starts = db.pages_of(&outline, source)?;
            let numbers = named.among(file.page_kind(), starts.len() as u32);
            if numbers.is_empty() || file.blob.as_ref().is_some_and(|blob| !blobs.insert(blob.clone())) {
                continue;
            }
            let pages =
                numbers.into_iter().filter_map(|it| file.page(it, &starts, outline.source_bytes(source)));
            documents.push(Document {
                position,
                source,
                name: file.name.clone(),
                is_of_the_kind: named.has_kind(file.page_kind()),
                pages: pages
                    .map(|page| Passage { source, start: page.bytes.start, end: page.bytes.end })
                    .collect(),
            });
        }
    }
    Ok(documents)
}

/// Without such as "the" and "of", which would match a name by chance.
fn words_of(text: &str) -> HashSet<String> {
    terms(text, &[]).iter().map(|term| folded(&term.text).into_owned()).collect()
}
