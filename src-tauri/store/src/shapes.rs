//! Telling which table a stray row belongs to.

use rusqlite::types::Value;

use crate::pages::StrayRow;
use crate::{Db, Result};

/// The list of chats has grown by several columns since format 1. No other table but `entries` is as wide.
const OLDEST_SESSION_COLUMNS: usize = 17;

pub(crate) struct Column {
    kind: String,
    is_required: bool,
    is_row_id: bool,
}

pub(crate) fn columns_of(db: &Db, table: &str) -> Result<Vec<Column>> {
    let sql = "SELECT type, \"notnull\", type = 'INTEGER' AND pk AND sum(pk) OVER () = 1 FROM pragma_table_info(?1)";
    db.all(sql, [table], |row| {
        Ok(Column { kind: row.get(0)?, is_required: row.get(1)?, is_row_id: row.get(2)? })
    })
}

/// A stray page does not say whose it is, but no two tables have the same types in the same order.
pub(crate) fn fits(values: &[Value], columns: &[Column]) -> bool {
    // A row that is older than a column ends before it.
    let is_complete = values.len() == columns.len()
        || ((values.len() + 1 == columns.len()
            || (OLDEST_SESSION_COLUMNS..columns.len()).contains(&values.len()))
            && columns[values.len()..].iter().all(|column| !column.is_required));
    let fits = |(value, column): (&Value, &Column)| match value {
        Value::Null => column.is_row_id || !column.is_required,
        Value::Integer(_) => !column.is_row_id && ["INTEGER", "REAL"].contains(&column.kind.as_str()),
        Value::Real(_) => column.kind == "REAL",
        Value::Text(_) => column.kind == "TEXT",
        Value::Blob(_) => column.kind == "BLOB",
    };
    is_complete && values.iter().zip(columns).all(fits)
}

pub(crate) fn completed((id, mut values): StrayRow, columns: &[Column]) -> Vec<Value> {
    values.resize(columns.len(), Value::Null);
    if let Some(index) = columns.iter().position(|column| column.is_row_id) {
        values[index] = Value::Integer(id);
    }
    values
}
