//! Random pairs of operations at once, in two processes that are killed at random moments.

use std::collections::HashSet;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Operation {
    Send,
    Enter,
    Compact,
    Import,
    EmptyTrash,
    BackUp,
    Restore,
}
use Operation::*;

const OPERATIONS: [Operation; 7] = [Send, Enter, Compact, Import, EmptyTrash, BackUp, Restore];

struct Step {
    operation: Operation,
    chat: String,
    number: usize,
    pick: usize,
    /// For `Import`, or for the chat that `EmptyTrash` deletes.
    file: std::path::PathBuf,
}

fn imported_texts(number: usize) -> Vec<Vec<String>> {
    (0..4)
        .map(|chat| (0..20).map(|line| format!("Import {number}, chat {chat}, line {line}")).collect())
        .collect()
}

impl Step {
    fn new(app: &App, operation: Operation, chat: &str, number: usize, pick: usize) -> Self {
        let lines: Vec<String> = imported_texts(number)
            .iter()
            .map(|texts| json!({"messages": alternating(texts)}).to_string())
            .collect();
        let file = app.folder.write_outside(&format!("{number}.jsonl"), lines.join("\n"));
        Self { operation, chat: chat.to_owned(), number, pick, file }
    }

    /// Gives the messages that it was told are stored.
    fn run(&self, host: &Host) -> Result<Vec<String>, Value> {
        let (session, text) = (&self.chat, tagged(1_000 + self.number, 40));
        let message = json!({"session": session, "text": text, "attachments": [], "wait": false});
        match self.operation {
            Send => return host.attempt("send", message).map(|_| vec![text]),
            Enter => return host.attempt("enqueue", message).map(|_| vec![text]),
            Import => {
                return host
                    .attempt("import", json!({"path": self.file}))
                    .map(|_| imported_texts(self.number).concat());
            }
            Compact => host.attempt("compact", json!({"session": session, "set_aside": false}))?,
            EmptyTrash => {
                let doomed = host.attempt("import", json!({"path": self.file}))?["sessions"][0]["id"].take();
                host.attempt("shelve_session", json!({"session": doomed, "shelf": "trash"}))?;
                host.attempt("empty_trash", json!({}))?
            }
            BackUp => host.attempt("back_up_now", json!({}))?,
            Restore => {
                let backups = host.attempt("list_backups", json!({}))?;
                host.attempt(
                    "restore_backup",
                    json!({"name": backups[self.pick % list(&backups).len()]["name"]}),
                )?
            }
        };
        Ok(Vec::new())
    }
}

fn texts_in(file: &Path) -> HashSet<String> {
    let database = rusqlite::Connection::open(file).unwrap();
    let sql = "SELECT text FROM (SELECT session, text FROM entries UNION ALL SELECT session, text FROM queue)
               JOIN sessions ON key = session WHERE shelf != 'hidden'";
    database.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_acknowledged_message_is_kept_and_the_app_starts() {
    let seed = std::env::var("PAIRS_SEED").map_or(11, |seed| seed.parse().unwrap());
    let app = Setup::window(4096).start();
    app.script(Reply { chunk_delay_ms: 5, ..Reply::text(tagged(0, 20)).always() });
    let chats = [app.import(&history(2_000, 60)).id, app.import(&history(2_000, 50)).id];
    app.ask("back_up_now", json!({}));
    app.restart();
    let mut hosts = [app.start_host(), app.start_host()];
    let mut dice = Dice(seed);
    let mut pairs: Vec<[Operation; 2]> =
        OPERATIONS.iter().flat_map(|&first| OPERATIONS.map(|second| [first, second])).collect();
    let (mut acknowledged, mut kept_in_backups, mut read_backups) =
        (Vec::new(), HashSet::new(), HashSet::new());
    let mut done = Vec::new();

    while !pairs.is_empty() {
        let (pair, round) = (pairs.swap_remove(dice.below(pairs.len())), pairs.len());
        let steps = [0, 1].map(|side| {
            Step::new(&app, pair[side], &chats[dice.below(2)], round * 2 + side, dice.below(100))
        });
        let (victim, pause) = (dice.below(5), Duration::from_millis(dice.below(120) as u64));
        let outcomes = thread::scope(|scope| {
            let running = [0, 1].map(|side| {
                let (step, host) = (&steps[side], &hosts[side]);
                scope.spawn(move || step.run(host))
            });
            if let Some(victim) = hosts.get(victim) {
                thread::sleep(pause);
                victim.kill();
            }
            running.map(|running| running.join().unwrap())
        });
        if victim < hosts.len() {
            hosts[victim] = app.start_host();
        }
        for (operation, outcome) in pair.into_iter().zip(outcomes) {
            match outcome {
                Ok(texts) => {
                    acknowledged.push(texts);
                    done.push(operation);
                }
                Err(failure) => {
                    let is_fair = ["busy", "nothing_to_compact", "not_found"]
                        .iter()
                        .any(|code| failure["code"] == *code);
                    assert!(is_fair || failure.is_null(), "{operation:?} in {pair:?}: {failure}");
                }
            }
        }

        for backup in list(&hosts[0].attempt("list_backups", json!({})).unwrap()) {
            if backup["reason"] == "before_restore" && read_backups.insert(backup["name"].clone()) {
                kept_in_backups
                    .extend(texts_in(&app.folder.data().join("backups").join(string(&backup["name"]))));
            }
        }
        let library = texts_in(&app.folder.data().join("throughline.db"));
        for texts in &acknowledged {
            let is_in = |place: &HashSet<String>| texts.iter().all(|text| place.contains(text));
            assert!(is_in(&library) || is_in(&kept_in_backups), "after {pair:?}, {:?} is gone", texts[0]);
        }
    }

    drop(hosts);
    assert!(
        OPERATIONS.iter().all(|operation| done.contains(operation)),
        "only these ever succeeded: {done:?}"
    );
    assert!(app.ask("read_repair", json!({})).is_null(), "a reply was set aside");
    for session in app.sessions() {
        let chat = app.chat(&session["id"]);
        chat.assert_each_message_has_one_state();
        let mut asked = chat.asked();
        assert!(chats.contains(&chat.id) || asked.len() == 10, "half a chat was imported");
        asked.sort();
        assert!(asked.windows(2).all(|pair| pair[0] != pair[1]), "a message was sent twice");
    }
    app.folder.assert_database_is_sound();
}
