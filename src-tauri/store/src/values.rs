//! Values of the library as a whole.

use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::columns::Json;
use crate::{Db, Result};

#[derive(Debug, Clone, Copy)]
pub(crate) enum LibraryValue {
    /// Changes when a restore or a salvage replaces every row.
    Generation,
    IndexVersion,
    /// Present while deleted text may linger in the index, in free pages or in the log.
    Traces,
    /// What damage has cost, until the person has seen it.
    Repair,
}

impl LibraryValue {
    fn name(self) -> &'static str {
        match self {
            Self::Generation => "generation",
            Self::IndexVersion => "index version",
            Self::Traces => "traces",
            Self::Repair => "repair",
        }
    }
}

impl Db<'_> {
    pub(crate) fn value<T: DeserializeOwned>(&self, value: LibraryValue) -> Result<Option<T>> {
        let sql = "SELECT value FROM library WHERE name = ?1";
        self.first(sql, [value.name()], |row| Ok(row.get::<_, Json<T>>(0)?.0))
    }

    pub(crate) fn set_value(&self, value: LibraryValue, to: &impl Serialize) -> Result<()> {
        self.run("INSERT OR REPLACE INTO library VALUES (?1, ?2)", params![value.name(), Json(to)]).map(drop)
    }

    pub(crate) fn clear_value(&self, value: LibraryValue) -> Result<()> {
        self.run("DELETE FROM library WHERE name = ?1", [value.name()]).map(drop)
    }
}

pub(crate) fn unique_word() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}
