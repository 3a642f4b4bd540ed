//! Brings back what has left the context: what the person picked, pages that are named, a text that is asked for whole,
//! and then the passages that are worth most. Chapters go before them.

use throughline_context::chapters::Overview;
use throughline_context::recall::{
    Address, Allowance, Citation, Excerpt, Excerpts, Hit, MOST_COMPARED, Original, Passage, Question, Reader,
    best_long_texts, is_long, newest_first, terms,
};
use throughline_context::{Role, Tally, after_documents, paragraphs};
use throughline_store::{Db, Result};

use super::chapters::ChapterReader;
use super::links::note_on_links;
use super::named_pages::{Found, NamedPage, find};
use super::quoting::Quoter;
use super::retrieval::Retrieved;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::walls::Tie;
use crate::ground::clock::today;
use crate::ground::costs;

/// No text has more, so nothing longer than its room times this is read.
const MOST_BYTES_PER_TOKEN: u32 = 8;
/// Unasked, the best match comes whole only if it leaves most of the room to others.
const UNASKED_WHOLE_PARTS: u32 = 4;
/// Long texts that share words with the one that is asked for, and are compared with it.
const MOST_VERSIONS: usize = 16;
/// A question of order is shown replies only where they are among this many best matches.
const REPLIES_FOR_ORDER: usize = 2;
/// What a narrow question's chapters may take of the budget.
const MATCHING_CHAPTERS_PARTS: u32 = 3;
const MATCHING_CHAPTERS_MOST_TOKENS: u32 = 240;

#[derive(Default)]
pub struct Recalled {
    pub text: String,
    pub tally: Tally,
    pub citations: Vec<Citation>,
}

/// The message that the snapshot ends in, unless there is nothing to look up for it.
pub fn question_of(snapshot: &Snapshot) -> Option<Question> {
    let Snapshot { session, live, .. } = snapshot;
    if !session.options.recall || !snapshot.has_more_to_recall() {
        return None;
    }
    let (mut question, has_files) = match live.unanswered() {
        None => {
            let shown = live.epoch.as_ref()?.question.as_deref()?;
            // A document's own first and last words would find only themselves.
            let typed = after_documents(shown);
            (Question::new(typed.unwrap_or(shown), &[], today()), typed.is_some())
        }
        Some(asked) if live.tail[asked].excluded => return None,
        Some(asked) => {
            let before = |role| live.tail[..asked].iter().rfind(|it| it.message.role == role && !it.excluded);
            let last_exchange = [Role::User, Role::Assistant].into_iter().filter_map(before);
            let last_exchange: Vec<&str> = last_exchange.map(|entry| entry.message.text.as_str()).collect();
            let message = &live.tail[asked].message;
            (Question::new(&message.text, &last_exchange, today()), !message.attachments.is_empty())
        }
    };
    // "Summarize everything" then means the file.
    if has_files {
        question.breadth = None;
    }
    (!question.asks_nothing()).then_some(question)
}

pub fn recall(
    db: &Db,
    snapshot: &Snapshot,
    question: Option<&Question>,
    vector: Option<&[i8]>,
) -> Result<Recalled> {
    let Snapshot { frame, model, .. } = snapshot;
    let reader = Reader {
        charges: costs::charges(&model.view),
        tokens_per_second: if model.view.provider.on_this_computer {
            model.reading_tokens_per_second
        } else {
            None
        },
        timed_once: model.timed_once,
    };
    let (links, calibration) = (note_on_links(snapshot), &frame.setting.calibration);
    let mut used = snapshot.used() + calibration.count_text(&links);
    let facts = facts_without_room(snapshot, Allowance::new(frame, used, reader));
    used += calibration.count_text(&facts);
    let scope = Scope::new(db, snapshot, snapshot.live.cut(), farthest_for(snapshot, question))?;
    let mut packer = Packer {
        scope: &scope,
        allowance: Allowance::new(frame, used, reader),
        quoter: Quoter::new(&scope),
        excerpts: Excerpts::new(calibration),
    };
    packer.take_wanted()?;
    let chapters = match question {
        Some(question) => packer.take_found_beside_chapters(question, vector)?,
        None => Overview::default(),
    };
    let (excerpts, mut citations) = packer.excerpts.finish();
    let text = paragraphs([links, facts, chapters.text(), excerpts]);
    let is_broad = question.is_some_and(|question| question.breadth.is_some());
    let place = if is_broad { 0 } else { citations.len() };
    citations.splice(place..place, chapters.citations());
    Ok(Recalled { tally: Tally::of(&text), text, citations })
}

fn farthest_for(snapshot: &Snapshot, question: Option<&Question>) -> Tie {
    let Some(question) = question else { return Tie::Own };
    // "Summarize everything so far" means this conversation, once there is one.
    let is_of_this_chat = question.breadth.is_some_and(|breadth| breadth.has_no_subject())
        && question.when.is_none()
        && snapshot.live.length() > 1;
    if is_of_this_chat { Tie::Parent } else { Tie::Library }
}

fn facts_without_room(Snapshot { session, frame, live, .. }: &Snapshot, allowance: Allowance) -> String {
    let asked = live.unanswered().map(|asked| &live.tail[asked]);
    let Some(asked) = asked.filter(|asked| session.options.recall && !asked.excluded) else {
        return String::new();
    };
    frame.recalled_facts(live, &asked.message.text, allowance.warranted(0.0) / 2)
}

struct Packer<'a> {
    scope: &'a Scope<'a>,
    allowance: Allowance,
    quoter: Quoter<'a>,
    excerpts: Excerpts<'a>,
}

impl Packer<'_> {
    /// Each whole if it fits, and then the start of the others.
    fn take_wanted(&mut self) -> Result<()> {
        let (Scope { db, snapshot, .. }, chat, free) = (self.scope, self.scope.own(), self.allowance.free);
        let mut too_long = Vec::new();
        for &id in &snapshot.wishes.wanted {
            let Some(address) = self.scope.address_of(id)?.filter(|address| address.chat == chat) else {
                continue;
            };
            let Some(outline) = self.scope.outline(address)? else { continue };
            let entry = outline.entry.clone();
            if !entry.message.is_spoken()
                || snapshot.frame.is_pinned(&entry)
                || snapshot.wishes.bars(Citation { entry: id, passage: None })
            {
                continue;
            }
            let day = snapshot.frame.date_of(&entry);
            if entry.tokens / 2 > free
                || !self.excerpts.take_message(chat, &db.with_documents(outline)?, day, free)
            {
                too_long.push(entry);
            }
        }
        for entry in too_long {
            for source in 0..=entry.message.attachments.len() as u32 {
                let start = Passage { source, start: 0, end: free.saturating_mul(MOST_BYTES_PER_TOKEN) };
                if let Some(excerpt) =
                    self.quoter.excerpt(Address { chat, position: entry.position }, Some(start), 0.0)?
                {
                    self.excerpts.take_start(excerpt, free);
                }
            }
        }
        Ok(())
    }

    fn take_found_beside_chapters(&mut self, question: &Question, vector: Option<&[i8]>) -> Result<Overview> {
        let reader = ChapterReader::new(self.scope)?;
        let picked = self.excerpts.tokens();
        let budget = self.allowance.usual.min(self.allowance.free.saturating_sub(picked));
        let Some(breadth) = question.breadth else {
            let most = (budget / MATCHING_CHAPTERS_PARTS).min(MATCHING_CHAPTERS_MOST_TOKENS);
            let chapters = reader.matching(question, most)?;
            self.take_found(
                question,
                vector,
                chapters.tokens(&self.scope.snapshot.frame.setting.calibration),
            )?;
            return Ok(chapters);
        };
        let reserved = if reader.is_empty() { 0 } else { breadth.reserve(budget) };
        self.take_found(question, vector, reserved)?;
        let left = (picked + budget).saturating_sub(self.excerpts.tokens());
        reader.across(question, &self.excerpts, left.max(reserved))
    }

    /// Leaves `reserved` tokens of the budget to chapters.
    fn take_found(&mut self, question: &Question, vector: Option<&[i8]>, reserved: u32) -> Result<()> {
        let Found { pages, retrieved: Retrieved { mut hits, evidence } } =
            find(self.scope, question, vector)?;

        let Allowance { free, asked, usual } = self.allowance.less(reserved);
        let mut warranted = self.allowance.warranted(evidence).min(usual);
        if question.breadth.is_none() {
            warranted = self.allowance.warranted(evidence).saturating_sub(reserved);
        }
        let picked = self.excerpts.tokens();
        let mut budget = (picked + warranted).min(free);
        if !pages.is_empty() {
            let most = picked.saturating_add(self.allowance.for_pages()).min(free);
            self.take_pages(&pages, &hits, most)?;
            budget = (self.excerpts.tokens() + warranted).min(most);
        } else if question.cues.whole {
            let most = picked.saturating_add(if question.cues.in_full { asked } else { usual }).min(free);
            if self.take_whole(question, &mut hits, most)? {
                budget = budget.max(self.excerpts.tokens() + self.allowance.warranted(0.0)).min(most);
            }
        } else {
            self.take_whole(question, &mut hits, budget.min(picked + warranted / UNASKED_WHOLE_PARTS))?;
        }

        let Self { quoter, excerpts, .. } = self;
        let of_order = question.breadth.is_some_and(|breadth| breadth.of_order);
        let mut ranked = hits.iter().enumerate().filter_map(|(place, hit)| {
            match quoter.excerpt(hit.address, hit.passage, hit.score) {
                Ok(Some(found)) if of_order && found.role != Role::User && place >= REPLIES_FOR_ORDER => None,
                found => found.transpose(),
            }
        });
        let mut best: Vec<Excerpt> = ranked.by_ref().take(MOST_COMPARED).collect::<Result<_>>()?;
        if !question.cues.earliest {
            newest_first(&mut best);
        }
        excerpts.fill(best.into_iter().map(Ok).chain(ranked), budget)
    }

    /// Each whole if it fits, and otherwise what of it is worth most.
    fn take_pages(&mut self, pages: &[NamedPage], hits: &[Hit], budget: u32) -> Result<()> {
        let Self { scope, quoter, excerpts, .. } = self;
        for page @ NamedPage { address, whole } in pages {
            if whole.end - whole.start <= budget.saturating_mul(MOST_BYTES_PER_TOKEN)
                && let Some(excerpt) = quoter.excerpt(*address, Some(*whole), 0.0)?
                && excerpts.take(excerpt, budget)
            {
                continue;
            }
            let parts = page.parts(scope, hits)?.into_iter();
            excerpts
                .fill(parts.filter_map(|it| quoter.excerpt(*address, Some(it), 0.0).transpose()), budget)?;
        }
        Ok(())
    }

    /// Takes the long text that matches best, in the version that is meant, and drops the hits in its other versions.
    fn take_whole(&mut self, question: &Question, hits: &mut Vec<Hit>, budget: u32) -> Result<bool> {
        let most_bytes = budget.saturating_mul(MOST_BYTES_PER_TOKEN);
        let texts = best_long_texts(hits, |bytes| bytes <= most_bytes);
        let earliest = question.cues.earliest;
        let Some(text) = (if earliest { texts.first() } else { texts.last() }) else { return Ok(false) };
        let Some(found) = self.quoter.excerpt(text.address, Some(text.whole), 0.0)? else {
            return Ok(false);
        };
        let mut versions =
            if question.cues.whole { self.versions_of(question, found, most_bytes)? } else { vec![found] };
        let Some(meant) = (if earliest { versions.drain(..1).next() } else { versions.pop() }) else {
            return Ok(false);
        };
        // "The full name" must not bring a book.
        let usual = self.excerpts.tokens() + self.allowance.usual;
        let budget = if meant.file.is_some() { budget.min(usual) } else { budget };
        let taken = self.excerpts.take(meant, budget);
        if taken {
            hits.retain(|hit| versions.iter().all(|other| other.address != hit.address));
        }
        Ok(taken)
    }

    /// Oldest first, itself among them. A later one may have none of the question's words: "make it darker".
    fn versions_of(&mut self, question: &Question, text: Excerpt, most_bytes: u32) -> Result<Vec<Excerpt>> {
        let original = Original::new(&text.quote.text, &question.text);
        let alike = self.scope.holding(&terms(&text.quote.text, &[]))?;
        let mut compared = vec![(text.address, text.quote.passage.source)];
        let mut versions = vec![text];
        for hit in alike.iter().filter(|hit| is_long(hit.source_bytes)) {
            let source = hit.passage.map_or(0, |passage| passage.source);
            if compared.contains(&(hit.address, source)) || compared.len() > MOST_VERSIONS {
                continue;
            }
            compared.push((hit.address, source));
            // One that is too long to come still counts, or an outdated one would come in its place.
            let whole = Passage { source, start: 0, end: hit.source_bytes.min(most_bytes) };
            let other = self.quoter.excerpt(hit.address, Some(whole), 0.0)?;
            versions.extend(other.filter(|other| original.has_version(&other.quote.text)));
        }
        versions.sort_by_key(|version| version.address);
        Ok(versions)
    }
}
