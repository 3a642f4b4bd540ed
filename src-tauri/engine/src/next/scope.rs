//! What a request may be shown of the past. Recall, the history tools and reading everything read only through it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use throughline_context::recall::{Address, Elsewhere, Rows};
use throughline_context::{ChatKind, EntryId, Timestamp, title_from};
use throughline_store::{Db, Neighbour, Outline, Result, Session, SessionKey, StoreError};

use super::snapshot::Snapshot;
use super::walls::{Reach, Tie};

/// An excluded message of so many passages could take up a whole look-up, so the look-ups go around it.
const LONG_EXCLUSION: i64 = 200;
const MOST_STRETCHES: usize = 16;
/// What a match is worth in the farthest and oldest of the other chats, and in the nearest and newest.
const OTHERS_WEIGHT: RangeInclusive<f64> = 0.8..=0.88;
/// A model that names a chat is shown so many of its messages.
const TITLED_POSITIONS: u32 = 2;

/// Chats are numbered as `Address` has them, so the open one is the last.
pub struct Scope<'a> {
    pub db: &'a Db<'a>,
    pub snapshot: &'a Snapshot,
    /// Those of other branches and of excluded messages may lie among them. `outline` lets none of those through.
    pub rows: Rows,
    pub walled_off: u32,
    others: Vec<(Tie, Neighbour)>,
    numbers: HashMap<SessionKey, u32>,
    own_positions: Range<u32>,
    times: Option<Range<Timestamp>>,
    /// Read only for the few chats in which something is found.
    bounds: RefCell<HashMap<u32, Rc<Bounds>>>,
}

pub struct Bounds {
    pub session: Session,
    /// Of its active branch, after any fresh start.
    pub reach: Range<u32>,
    pub excluded: HashSet<EntryId>,
    /// Within the scope's times: the runs of `reach`, and any later results of which only the start is in view.
    pub runs: Vec<Range<u32>>,
}

impl<'a> Scope<'a> {
    /// The open chat up to the position `end`, and all that it may draw on as far out as `farthest`.
    pub fn new(db: &'a Db<'a>, snapshot: &'a Snapshot, end: u32, farthest: Tie) -> Result<Self> {
        let viewer = snapshot.viewer();
        let Reach { chats: others, walled_off } = viewer.reach(db, farthest)?;
        let keys = others.iter().map(|(_, other)| other.key).chain([snapshot.session.key]);
        let mut scope = Self {
            db,
            snapshot,
            rows: Rows::default(),
            walled_off: walled_off.len() as u32,
            numbers: keys.zip(0..).collect(),
            others,
            own_positions: viewer.floor.min(end)..end,
            times: None,
            bounds: RefCell::default(),
        };
        let mut stretches = Vec::new();
        for chat in 0..=scope.own() {
            match scope.distant(chat) {
                Some(other) => stretches.push(other.rows.clone()),
                None => stretches.extend_from_slice(scope.rows_of(&*scope.bounds(chat)?)?.stretches()),
            }
        }
        scope.rows = stretches.into_iter().collect();
        Ok(scope)
    }

    /// Only what was written then.
    pub fn during(mut self, times: Range<Timestamp>) -> Result<Self> {
        self.rows = self.rows_during(std::slice::from_ref(&times))?;
        self.bounds.get_mut().clear();
        Ok(Self { times: Some(times), ..self })
    }

    pub fn own(&self) -> u32 {
        self.others.len() as u32
    }

    pub fn tie(&self, chat: u32) -> Tie {
        self.others.get(chat as usize).map_or(Tie::Own, |(tie, _)| *tie)
    }

    pub fn is_file(&self, chat: u32) -> bool {
        self.distant(chat).is_some_and(|other| other.kind == ChatKind::File)
    }

    pub fn key(&self, chat: u32) -> SessionKey {
        self.others.get(chat as usize).map_or(self.snapshot.session.key, |(_, other)| other.key)
    }

    /// As far out as `farthest`. The open one is the last.
    pub fn chats(&self, farthest: Tie) -> RangeInclusive<u32> {
        self.others.partition_point(|(tie, _)| *tie < farthest) as u32..=self.own()
    }

    pub fn chat_of_row(&self, row: i64) -> Option<u32> {
        self.numbers.get(&SessionKey::of_row(row)).copied()
    }

    /// The open chat wins over others, the nearer over the farther, and the newer over the older.
    pub fn weight(&self, chat: u32) -> f64 {
        let behind = f64::from(self.own().saturating_sub(chat + 1)) / f64::from(self.own().max(2) - 1);
        let (least, most) = OTHERS_WEIGHT.into_inner();
        if chat == self.own() { 1.0 } else { most - (most - least) * behind }
    }

    pub fn bounds(&self, chat: u32) -> Result<Rc<Bounds>> {
        if let Some(known) = self.bounds.borrow().get(&chat) {
            return Ok(Rc::clone(known));
        }
        let (session, reach) = if chat == self.own() {
            (self.snapshot.session.clone(), self.own_positions.clone())
        } else {
            let session = self.db.session_at(self.key(chat))?.ok_or(StoreError::Damaged)?;
            let reach = self.db.floor(&session)?..session.length;
            (session, reach)
        };
        let mut runs = match &self.times {
            Some(times) => self.db.positions_between(session.key, reach.clone(), times.clone())?,
            None => Vec::from([reach.clone()]),
        };
        if chat == self.own() {
            for result in self.snapshot.shown_in_part().filter(|result| result.position >= reach.end) {
                let said = result.created_at;
                if self.times.as_ref().is_none_or(|times| said.is_some_and(|at| times.contains(&at))) {
                    runs.push(result.position..result.position + 1);
                }
            }
        }
        let bounds = Rc::new(Bounds { excluded: self.db.exclusions(session.key)?, session, reach, runs });
        self.bounds.borrow_mut().insert(chat, Rc::clone(&bounds));
        Ok(bounds)
    }

    /// The message there may be an excluded one.
    pub fn spans(&self, Address { chat, position }: Address) -> Result<bool> {
        Ok(self.bounds(chat)?.runs.iter().any(|run| run.contains(&position)))
    }

    /// None for what may not be shown.
    pub fn outline(&self, address: Address) -> Result<Option<Outline>> {
        if !self.spans(address)? {
            return Ok(None);
        }
        Ok(self.db.outline_at(self.key(address.chat), address.position)?.filter(|it| !it.entry.excluded))
    }

    /// None for one of another branch, or of a chat that is out of reach.
    pub fn address_of(&self, entry: EntryId) -> Result<Option<Address>> {
        let Some(Session { key, .. }) = self.db.session_of(entry)? else { return Ok(None) };
        let Some(&chat) = self.numbers.get(&key) else { return Ok(None) };
        let position = self.db.outline(key, entry)?.entry.position;
        Ok((self.db.id_at(key, position)? == Some(entry)).then_some(Address { chat, position }))
    }

    /// None for the open chat.
    pub fn elsewhere(&self, chat: u32) -> Result<Option<Elsewhere>> {
        if chat == self.own() {
            return Ok(None);
        }
        if self.is_file(chat) {
            return Ok(Some(Elsewhere::ProjectFile));
        }
        let session = &self.bounds(chat)?.session;
        Ok(Some(Elsewhere::Chat(may_name(self.db, session)?.then(|| session.title.clone()))))
    }

    /// Nearest and newest first. Some may be excluded.
    pub fn messages_with_files(&self, farthest: Tie, most: usize) -> Result<Vec<Address>> {
        let mut found = Vec::new();
        for chat in self.chats(farthest).rev() {
            if found.len() == most || self.distant(chat).is_some_and(|other| !other.has_files) {
                continue;
            }
            for run in self.bounds(chat)?.runs.iter().rev() {
                let positions =
                    self.db.positions_with_files(self.key(chat), run.clone(), most - found.len())?;
                found.extend(positions.into_iter().map(|position| Address { chat, position }));
            }
        }
        Ok(found)
    }

    /// From the earliest time in any of the chats to the latest.
    pub fn time_span(&self) -> Result<Option<RangeInclusive<Timestamp>>> {
        let own = self.db.time_span(self.key(self.own()))?.map(|span| [*span.start(), *span.end()]);
        let times = || self.others.iter().map(|(_, it)| [it.created_at, it.updated_at]).chain(own).flatten();
        Ok(times().min().zip(times().max()).map(|(first, last)| first..=last))
    }

    pub fn rows_during(&self, periods: &[Range<Timestamp>]) -> Result<Rows> {
        let mut stretches = Vec::new();
        for (chat, times) in (0..=self.own()).flat_map(|chat| periods.iter().map(move |times| (chat, times)))
        {
            let key = self.key(chat);
            match self.distant(chat) {
                // Its day is when it was added, which says nothing of what it holds.
                Some(_) if self.is_file(chat) => {}
                Some(other) if other.updated_at < times.start || times.end <= other.created_at => {}
                Some(other) if times.contains(&other.created_at) && times.contains(&other.updated_at) => {
                    stretches.extend(self.db.time_span(key)?.map(|_| other.rows.clone()));
                }
                _ => {
                    let runs = self.db.positions_between(key, 0..u32::MAX, times.clone())?;
                    stretches.append(&mut rows_at(self.db, key, &runs)?);
                }
            }
        }
        Ok(self.rows.common(&stretches.into_iter().collect()))
    }

    /// One of the many that are not looked into until something is found in them.
    fn distant(&self, chat: u32) -> Option<&Neighbour> {
        self.others.get(chat as usize).filter(|(tie, _)| *tie < Tie::Parent).map(|(_, other)| other)
    }

    fn rows_of(&self, Bounds { session, excluded, runs, .. }: &Bounds) -> Result<Rows> {
        let mut rows: Rows = rows_at(self.db, session.key, runs)?.into_iter().collect();
        for long in
            self.db.rows_of_long_entries(session.key, excluded, LONG_EXCLUSION)?.iter().take(MOST_STRETCHES)
        {
            rows = rows.common(&[0..long.start, long.end..i64::MAX].into_iter().collect());
        }
        Ok(rows)
    }
}

/// Where there are too many runs, the oldest are taken as one, with what lies between them.
fn rows_at(db: &Db, session: SessionKey, runs: &[Range<u32>]) -> Result<Vec<Range<i64>>> {
    let (oldest, rest) = runs.split_at(runs.len().saturating_sub(MOST_STRETCHES));
    let as_one = oldest.first().zip(oldest.last()).map(|(first, last)| first.start..last.end);
    rest.iter().cloned().chain(as_one).map(|positions| db.index_rows_at(session, positions)).collect()
}

/// A title is made from a chat's first messages, and must not tell what they may not.
fn may_name(db: &Db, session: &Session) -> Result<bool> {
    let mut sources = vec![session.clone()];
    // A chat that continues another takes that one's title into its own.
    while let Some(parent) = db.parent_of(&sources[sources.len() - 1])?
        && session.title.contains(&parent.title)
        && !sources.contains(&parent)
    {
        if parent.walls.private {
            return Ok(false);
        }
        sources.push(parent);
    }
    for source in &sources {
        let mut withheld: Vec<EntryId> = db.exclusions(source.key)?.into_iter().collect();
        if let Some(first) = db.id_at(source.key, 0)? {
            withheld.extend(db.siblings(source.key, first)?.into_iter().filter(|version| *version != first));
        }
        for id in withheld {
            let entry = db.outline(source.key, id)?.entry;
            if (entry.excluded && entry.position < TITLED_POSITIONS)
                || title_from(&entry.message) == source.title
            {
                return Ok(false);
            }
        }
        if db.floor(source)? > 0 {
            return Ok(false);
        }
    }
    Ok(!session.title.is_empty())
}
