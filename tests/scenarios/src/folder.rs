//! A data folder, seen from outside the engine.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;

pub struct Folder(TempDir, PathBuf);

impl Folder {
    /// Its name is as awkward as a person's may be.
    pub(crate) fn new(depth: usize) -> Self {
        let folder =
            Self(TempDir::new().unwrap(), "données 数据 #1%/".repeat(depth).split_terminator('/').collect());
        std::fs::create_dir_all(folder.data()).unwrap();
        folder
    }

    pub fn data(&self) -> PathBuf {
        self.0.path().join(&self.1)
    }

    /// A path beside the data folder, for what the person imports, attaches or exports.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_outside(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.outside(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn settings(&self) -> String {
        std::fs::read_to_string(self.data().join("settings.toml")).unwrap()
    }

    pub fn write_settings(&self, settings: &str) {
        std::fs::write(self.data().join("settings.toml"), settings).unwrap();
    }

    /// The files at or under `place` in the data folder whose bytes hold the word.
    pub fn files_holding(&self, place: &str, word: &str) -> Vec<PathBuf> {
        let holds =
            |path: &Path| String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).contains(word);
        let entries = walkdir::WalkDir::new(self.data().join(place)).into_iter().map(|entry| entry.unwrap());
        entries.map(walkdir::DirEntry::into_path).filter(|path| holds(path)).collect()
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.data().join("throughline.db")).unwrap()
    }

    /// Zeroes a leaf page in the middle of a table, as a bad sector would. Nothing may have the database open.
    pub fn spoil(&self, table: &str) {
        let sql = "SELECT pageno - 1 FROM dbstat WHERE name = ?1 AND pagetype = 'leaf' ORDER BY path";
        let database = self.database();
        let pages: Vec<u32> = database
            .prepare(sql)
            .unwrap()
            .query_map([table], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect();
        drop(database);
        let path = self.data().join("throughline.db");
        let mut bytes = std::fs::read(&path).unwrap();
        bytes[pages[pages.len() / 2] as usize * 4096..][..4096].fill(0);
        std::fs::write(path, bytes).unwrap();
    }

    /// A hash of each table's rows.
    fn tables(&self) -> BTreeMap<String, u64> {
        let database = self.database();
        let mut names =
            database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0").unwrap();
        let names = names.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap);
        let hash = |name: String| {
            let mut statement = database.prepare(&format!("SELECT * FROM \"{name}\"")).unwrap();
            let mut rows = statement.query([]).unwrap();
            let mut hasher = DefaultHasher::new();
            while let Some(row) = rows.next().unwrap() {
                for column in 0..row.as_ref().column_count() {
                    format!("{:?}", row.get_unwrap::<_, rusqlite::types::Value>(column)).hash(&mut hasher);
                }
            }
            (name, hasher.finish())
        };
        names.map(hash).collect()
    }

    #[track_caller]
    pub fn assert_writes_nothing<T>(&self, action: impl FnOnce() -> T) -> T {
        let before = self.tables();
        let result = action();
        let changed: Vec<_> =
            self.tables().into_iter().filter(|(name, hash)| before.get(name) != Some(hash)).collect();
        assert!(changed.is_empty(), "these tables changed: {changed:?}");
        result
    }

    #[track_caller]
    pub fn assert_database_is_sound(&self) {
        let database = self.database();
        let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(verdict, "ok");
        assert!(
            !database.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap(),
            "a reference dangles"
        );
    }
}
