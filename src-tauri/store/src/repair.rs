//! Repairing a damaged library, telling what it cost, and fetching that from a backup.

use std::collections::HashSet;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use throughline_context::{SessionId, Timestamp};
use ts_rs::TS;

use crate::backups::remove_if_there;
use crate::connections::{connect_to_read, log_of};
use crate::database::commit;
use crate::locks::Alone;
use crate::salvage::{raise_sequences, salvage};
use crate::values::LibraryValue;
use crate::{Db, Result, Store};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Repair {
    pub chats: Vec<Loss>,
    /// Something that tells what there was could not be read, so more may be lost than can be named.
    pub others_unknown: bool,
    /// Where the damaged database was copied. Null if nothing in it was lost.
    pub damaged_file: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Loss {
    pub session: SessionId,
    pub title: String,
    pub lost: Lost,
    /// The newest backup that holds the chat.
    pub backup: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Lost {
    Chat,
    /// A note stands in the place of each message. With none, it lost a file, a summary, a mark or a draft.
    Part {
        messages: u32,
        /// Its title, model and options were lost too.
        options: bool,
    },
    /// An unfinished reply had no message to follow. Its text is in this file.
    Reply {
        path: String,
    },
}

impl Repair {
    pub fn lost_anything(&self) -> bool {
        self.others_unknown || !self.chats.is_empty()
    }
}

impl Db<'_> {
    /// What damage has cost, until `dismiss_repair`.
    pub fn reported_repair(&self) -> Result<Option<Repair>> {
        self.value(LibraryValue::Repair)
    }

    pub fn dismiss_repair(&self) -> Result<()> {
        self.clear_value(LibraryValue::Repair)
    }

    pub(crate) fn report_repair(&self, repair: &Repair) -> Result<()> {
        let mut all = self.reported_repair()?.unwrap_or_default();
        all.chats.extend_from_slice(&repair.chats);
        all.others_unknown |= repair.others_unknown;
        all.damaged_file = repair.damaged_file.clone().or(all.damaged_file);
        self.set_value(LibraryValue::Repair, &all)
    }
}

impl Store {
    /// Builds the library again from every row that can be read. None if nobody has met damage since the last time.
    pub fn repair(&self, alone: &Alone, now: Timestamp) -> Result<Option<Repair>> {
        if !self.is_suspect() {
            return Ok(None);
        }
        // Stray pages are looked for in the file alone.
        drop(self.empty_log());
        let damaged = self.keep_damaged_file(alone, now)?;
        let discard_copy = || remove_if_there(&log_of(&damaged)).and_then(|()| remove_if_there(&damaged));
        let rebuilt = || {
            let mut new = self.scratch(alone)?;
            let mut repair = salvage(&damaged, &mut new.connection)?;
            self.look_in_backups(&mut repair, &new.connection, now)?;
            if repair.lost_anything() {
                repair.damaged_file = Some(damaged.display().to_string());
                Db(&new.connection).report_repair(&repair)?;
            }
            Ok((new, repair))
        };
        let (new, repair) = match rebuilt() {
            Ok(rebuilt) => rebuilt,
            Err(error) => return discard_copy().and(Err(error)),
        };
        self.replace_with(alone, &new.connection)?;
        if !repair.lost_anything() {
            discard_copy()?;
        }
        tracing::error!(
            chats = repair.chats.len(),
            repair.others_unknown,
            "the database was damaged, and was repaired"
        );
        Ok(Some(repair))
    }

    fn look_in_backups(&self, repair: &mut Repair, new: &Connection, now: Timestamp) -> Result<()> {
        let mut backups = self.backups()?;
        // One that is dated in the future may be of any age.
        backups.sort_by_key(|backup| backup.created_at > now);
        let mut names_the_unknown = repair.others_unknown;
        for backup in backups {
            let Ok(file) = connect_to_read(&self.backup_path(&backup.name)?) else { continue };
            let sql = "SELECT id, title FROM sessions WHERE shelf IN ('active', 'archived')";
            let Ok(chats) = Db(&file).all(sql, [], |row| Ok((SessionId(row.get(0)?), row.get(1)?))) else {
                continue;
            };
            // So that its rows can be fetched under the ids that they have.
            raise_sequences(&file, new)?;
            let held: HashSet<SessionId> = chats.iter().map(|(id, _)| id.clone()).collect();
            if std::mem::take(&mut names_the_unknown) {
                for (session, title) in chats {
                    if Db(new).session_if_any(&session)?.is_none() {
                        repair.chats.push(Loss { session, title, lost: Lost::Chat, backup: None });
                    }
                }
            }
            for loss in &mut repair.chats {
                if loss.backup.is_none() && held.contains(&loss.session) {
                    loss.backup = Some(backup.name.clone());
                }
            }
        }
        Ok(())
    }

    /// Fetches what the reported repair lost from the backups that it names. Nothing newer is replaced.
    /// Gives what is still lost, which is also what stays reported.
    pub fn fetch_lost(&self, alone: &Alone) -> Result<Repair> {
        let mut repair = self.read(|db| db.reported_repair())?.unwrap_or_default();
        while let Some(name) = repair.chats.iter().find_map(|loss| loss.backup.clone()) {
            let (mut backup, _) = self.copy_of_backup(alone, &name)?;
            commit(backup.connection.transaction()?, |backup| {
                self.write(|db| {
                    for loss in std::mem::take(&mut repair.chats) {
                        if loss.backup.as_ref() != Some(&name) {
                            repair.chats.push(loss);
                        } else if let Some(lost) = db.fetch_chat(backup, &loss)? {
                            repair.chats.push(Loss { lost, backup: None, ..loss });
                        }
                    }
                    if repair.lost_anything() {
                        db.set_value(LibraryValue::Repair, &repair)
                    } else {
                        db.dismiss_repair()
                    }
                })
            })?;
        }
        Ok(repair)
    }
}
