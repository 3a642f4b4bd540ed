//! Bringing a database to this release's format.

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{M, Migrations};

use crate::{Result, StoreError, format_2};

pub(crate) const FORMAT: usize = 3;

pub(crate) fn migrations() -> Migrations<'static> {
    let migrations: [M; FORMAT] = [
        M::up(include_str!("../migrations/001-log.sql")),
        M::up_with_hook(include_str!("../migrations/002-library.sql"), |db: &Transaction| {
            Ok(format_2::migrate(db)?)
        }),
        M::up(include_str!("../migrations/003-ties.sql")),
    ];
    Migrations::new(migrations.into())
}

/// Refuses a database that a later release wrote.
pub(crate) fn format_of(connection: &Connection) -> Result<usize> {
    let found = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? as usize;
    if found > FORMAT {
        return Err(StoreError::TooNew { found, known: FORMAT });
    }
    Ok(found)
}

/// One transaction, so a failure changes nothing.
pub(crate) fn migrate(connection: &mut Connection) -> Result<()> {
    // What a migration drops must not linger in free pages.
    connection.execute_batch("PRAGMA secure_delete = ON")?;
    migrations().to_latest(connection)?;
    Ok(connection.execute_batch("PRAGMA secure_delete = FAST")?)
}
