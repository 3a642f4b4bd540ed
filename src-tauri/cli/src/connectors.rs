//! The commands for connectors.

use serde_json::{Value, json};
use throughline_engine::Engine;
use throughline_engine::api::{Cause, ConnectorError, Failure, Request};

use crate::arguments::ConnectorCommand;
use crate::output::{Output, items, pick, plain};

const FAREWELL: &str = "You can close this page and go back to the terminal.";

pub async fn run(engine: &Engine, command: ConnectorCommand) -> Result<Output, Failure> {
    match command {
        ConnectorCommand::List => {
            let mut rows = Vec::new();
            for view in items(&engine.handle(Request::ListConnectors {}).await?) {
                let tools = view["tools"].as_array().map(Vec::len);
                rows.push(json!({ "name": view["name"], "tools": tools, "signed_in": !view["signed_in"].is_null() }));
            }
            Ok(Output::rows(rows, &["name", "tools"]))
        }
        ConnectorCommand::Tools { name } => tools(engine, name).await,
        ConnectorCommand::SignIn { name } => {
            let request = Request::SignInToConnector { connector: name, farewell: FAREWELL.into() };
            if engine.handle(request).await? == "until_close" {
                // It would be gone before the next command.
                let detail = "this computer has no keychain that would keep the sign-in".into();
                return Err(Cause::Connector { error: ConnectorError::SignInFailed { detail } }.into());
            }
            Ok(Output::done())
        }
    }
}

async fn tools(engine: &Engine, name: String) -> Result<Output, Failure> {
    engine.handle(Request::StartConnector { connector: name.clone() }).await?;
    let views = engine.handle(Request::ListConnectors {}).await?;
    let view = items(&views).find(|view| view["name"] == *name).unwrap_or(&Value::Null);
    if let Ok(error) = serde_json::from_value::<ConnectorError>(view["last_error"].clone()) {
        return Err(Cause::Connector { error }.into());
    }
    for unfit in items(&view["unfit_tools"]) {
        eprintln!("Models are not offered {}, since providers would refuse it.", plain(&unfit["name"]));
    }
    let rows: Vec<Value> =
        items(&view["tools"]).map(|tool| pick(tool, &["name", "permission", "description"])).collect();
    Ok(Output::rows(rows, &["name", "permission"]))
}
