//! Connectors: programs and services that give a model tools, through the Model Context Protocol.

mod cache;
mod connectors;
mod credentials;
mod environment;
mod error;
mod faults;
mod issuer;
mod launch;
mod manage;
mod output;
mod pasted;
mod process;
mod remote;
mod schema;
mod session;
mod sign_in;
mod slot;
mod tool;
mod view;

pub use connectors::Connectors;
pub use error::{ConnectorError, PasteProblem};
pub use manage::NewConnector;
pub use output::{Output, OutputFile};
pub use pasted::{Blank, ConnectorDraft, read_pasted};
pub use sign_in::SignIn;
pub use tool::{Tool, Unfit, UnfitTool};
pub use view::{ConnectorState, ConnectorTool, ConnectorView};
