//! Looking after connectors from the command line, and by editing the settings.

use crate::prelude::*;

#[test]
fn listing_starts_nothing_and_asking_for_tools_says_why_it_fails() {
    let app = Setup::window(8192).start();
    let tools = json!([{"name": "inventory", "description": "Lists the shed."}]);
    let connector = app.add_connector("shed", json!({"tools": tools}), &["inventory"]);
    assert_eq!(app.cli(&["connector", "list"]), json!([{"name": "shed", "tools": null, "signed_in": false}]));
    assert!(connector.log().is_empty());

    let listed = json!([{"name": "inventory", "permission": "allow", "description": "Lists the shed."}]);
    assert_eq!(app.cli(&["connector", "tools", "shed"]), listed);
    assert_eq!(app.cli(&["connector", "list"])[0]["tools"], 1);

    app.change_setting("connectors.attic", json!({"command": "no-such-program"}));
    for (command, name, code, said) in [
        ("tools", "attic", "connector", "no-such-program"),
        ("tools", "cellar", "not_found", "no connector called cellar"),
        ("sign-in", "shed", "connector", "no sign-in"),
    ] {
        let error = app.cli_error(&["connector", command, name]);
        assert!(string(&error["message"]).contains(said), "{error}");
        assert_eq!(error["code"], code);
    }
}

#[cfg(unix)]
#[test]
fn a_connector_that_leaves_the_settings_is_stopped() {
    let app = Setup::window(8192).in_app().start();
    let connector = app.add_connector("shed", json!({}), &[]);
    app.ask("start_connector", json!({"connector": "shed"}));
    assert_eq!(app.ask("list_connectors", json!({}))[0]["state"], "running");
    let mut probe = std::process::Command::new("ps");
    probe.args(["-p", &connector.log()[0]["pid"].to_string()]);
    assert!(probe.output().unwrap().status.success());
    app.change_setting("connectors.shed", Value::Null);
    eventually("its end", || (!probe.output().unwrap().status.success()).then_some(()));
}
