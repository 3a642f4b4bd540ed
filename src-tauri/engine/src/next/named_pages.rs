//! Which document's pages a question names.

use std::collections::HashSet;

use throughline_context::recall::{Address, Hit, NamedPages, Passage, Question, folded, terms};
use throughline_store::Result;

use super::retrieval::Retrieved;
use super::scope::Scope;
use super::walls::Tie;
use crate::ground::clock::today;

/// The newest messages with files that are looked through.
const MOST_MESSAGES: usize = 500;
/// Where nothing tells which is meant, the page comes from this many.
const MOST_DOCUMENTS: usize = 3;
/// Of a page that is too long to come whole.
const MOST_PARTS: u32 = 60;

pub struct NamedPage {
    pub address: Address,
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
    address: Address,
    source: u32,
    name: String,
    is_of_the_kind: bool,
    pages: Vec<Passage>,
}

pub fn find(scope: &Scope, question: &Question, vector: Option<&[i8]>) -> Result<Found> {
    let by_all_words = || Ok(Found { pages: Vec::new(), retrieved: scope.retrieve(question, vector)? });
    let Some(named) = &question.pages else { return by_all_words() };
    let mut documents = documents_for(scope, named)?;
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
            hit.address == document.address && hit.passage.is_some_and(|it| it.source == document.source)
        };
        retrieved.hits.iter().filter(is_in).map(|hit| hit.score).fold(0.0, f64::max)
    };
    documents.sort_by(|left, right| score(right).total_cmp(&score(left)));

    let mut pages = Vec::new();
    for Document { address, pages: passages, .. } in documents.into_iter().take(MOST_DOCUMENTS) {
        pages.extend(passages.into_iter().map(|whole| NamedPage { address, whole }));
    }
    Ok(Found { pages, retrieved })
}

impl NamedPage {
    /// Its passages: those that are among `hits`, and then the others from its top.
    pub fn parts(&self, scope: &Scope, hits: &[Hit]) -> Result<Vec<Passage>> {
        let Passage { source, start, end } = self.whole;
        let found = hits.iter().filter(|hit| hit.address == self.address).filter_map(|hit| hit.passage);
        let mut parts: Vec<Passage> =
            found.filter(|it| it.source == source && it.start < end && start < it.end).collect();
        for part in scope.db.passages_within(
            scope.key(self.address.chat),
            self.address.position,
            self.whole,
            MOST_PARTS,
        )? {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        Ok(parts)
    }
}

/// Those that have any of the pages, nearest and newest first. A file that was attached again counts once.
fn documents_for(scope: &Scope, named: &NamedPages) -> Result<Vec<Document>> {
    let (mut documents, mut blobs) = (Vec::new(), HashSet::new());
    // Any chat of a library may have a page 3.
    for address in scope.messages_with_files(Tie::Project, MOST_MESSAGES)? {
        let Some(outline) = scope.outline(address)? else { continue };
        for (source, file) in (1..).zip(&outline.entry.message.attachments) {
            let starts = scope.db.pages_of(&outline, source)?;
            let numbers = named.among(file.page_kind(), starts.len() as u32);
            if numbers.is_empty() || file.blob.as_ref().is_some_and(|blob| !blobs.insert(blob.clone())) {
                continue;
            }
            let pages =
                numbers.into_iter().filter_map(|it| file.page(it, &starts, outline.source_bytes(source)));
            documents.push(Document {
                address,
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
