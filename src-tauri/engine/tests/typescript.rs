//! Keeps the window's types in step with the API. `UPDATE_TYPES=1` rewrites them.

use std::collections::BTreeMap;
use std::path::Path;

use throughline_engine::api::{Event, Failure, Replies, Request};
use throughline_interchange::{AttachmentError, ExportLabels, ImportError};
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_windows_types_are_current() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Replies>();
    declarations.visit::<Event>();
    declarations.visit::<Failure>();
    declarations.visit::<ImportError>();
    declarations.visit::<AttachmentError>();
    declarations.visit::<ExportLabels>();
    let body: Vec<String> = declarations.by_name.into_values().collect();
    let generated =
        format!("// Generated from src-tauri/engine/src/api. Do not edit.\n\n{}", body.join("\n"));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/api/types.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(stored == generated, "run this test with UPDATE_TYPES=1");
}
