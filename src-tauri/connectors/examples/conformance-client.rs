//! The client that the protocol's conformance suite runs, with its server's address as the last argument.
//! It adds that as a person would, signs in when asked to, and calls each tool.

use std::error::Error;

use serde_json::{Value, json};
use throughline_connectors::{ConnectorError, Connectors, NewConnector, read_pasted};
use throughline_models::{KeyPlace, Models, ModelsOptions};

/// As often as a person might press "Sign in".
const MOST_SIGN_INS: usize = 3;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let options =
        ModelsOptions { data_dir: folder.path().into(), program: None, discover: Some(String::new()) };
    let connectors = Connectors::new(Models::open(options, || {})?, folder.path(), || {});
    let context = std::env::var("MCP_CONFORMANCE_CONTEXT").unwrap_or_default();
    let context: Value = serde_json::from_str(&context).unwrap_or_default();
    let new = NewConnector {
        draft: read_pasted(&std::env::args().next_back().unwrap_or_default())?.remove(0),
        filled: Default::default(),
        client_id: context["client_id"].as_str().map(Into::into),
        client_secret: context["client_secret"].as_str().map(Into::into),
        key_place: KeyPlace::UntilClose,
    };
    let name = connectors.add(new).await?;
    let outcome = use_signing_in(&connectors, &name).await;
    connectors.remove(&name).await?;
    outcome
}

async fn use_signing_in(connectors: &Connectors, name: &str) -> Result<(), Box<dyn Error>> {
    for _ in 0..MOST_SIGN_INS {
        match call_each_tool(connectors, name).await {
            Err(ConnectorError::SignInNeeded) => {}
            outcome => return Ok(outcome?),
        }
        let sign_in = connectors.sign_in(name, String::new()).await?;
        // The suite's page sends the browser straight back.
        reqwest::Client::builder().no_proxy().build()?.get(&sign_in.address).send().await?;
        sign_in.finished().await?;
    }
    Ok(call_each_tool(connectors, name).await?)
}

async fn call_each_tool(connectors: &Connectors, name: &str) -> Result<(), ConnectorError> {
    for tool in connectors.tools(name).await?.iter() {
        let mut arguments = tool.spec.parameters["properties"].as_object().cloned().unwrap_or_default();
        arguments.values_mut().for_each(|argument| *argument = json!(2));
        println!("{}", connectors.call(name, &tool.name, arguments).await?.text);
    }
    Ok(())
}
