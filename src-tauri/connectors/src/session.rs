//! One connection to a connector, from the handshake to its end.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use rmcp::model::{
    CallToolRequestParams, ClientCapabilities, ClientConfig, ClientRequest, Implementation, ListToolsRequest,
    PaginatedRequestParams, ProtocolVersion, SubscriptionFilter,
};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, NotificationContext, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::auth::AuthClient;
use rmcp::{ClientHandler, Peer, RoleClient, ServiceError};
use serde_json::{Map, Value, json};
use throughline_models::Models;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::credentials::Credentials;
use crate::faults::{Challenge, Faults};
use crate::launch::Launch;
use crate::output::MOST_BYTES;
use crate::process::{GRACE, Process};
use crate::tool::Listing;
use crate::{ConnectorError, Output, remote};

const MOST_TOOLS: u32 = 5000;
/// However short the time for a call is set.
const LEAST_SECONDS_TO_START: u32 = 20;

type Service = RunningService<RoleClient, Listener>;

struct Listener {
    tools_changed: Arc<Notify>,
}

impl ClientHandler for Listener {
    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.tools_changed.notify_one();
    }

    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(
            ClientCapabilities::default(),
            Implementation::new("Throughline", env!("CARGO_PKG_VERSION")),
        )
        .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }
}

/// Dropping it ends the connection.
pub(crate) struct Session {
    pub launch: Launch,
    pub tools_changed: Arc<Notify>,
    /// Why it ended, once its program is gone too.
    pub ended: Shared<BoxFuture<'static, ConnectorError>>,
    peer: Peer<RoleClient>,
    faults: Faults,
    stop: CancellationToken,
}

impl Session {
    pub async fn open(launch: Launch, models: &Models, challenge: Challenge) -> Result<Self, ConnectorError> {
        let faults = Faults { secrets: launch.secrets(models).await?, challenge };
        let probing = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::LATEST],
            legacy_version: None,
        };
        let (service, process) = match connect(&launch, models, &faults, probing).await {
            // Some older servers fail at any first request but `initialize`.
            Err(
                ConnectorError::Exited { .. }
                | ConnectorError::Unusable { .. }
                | ConnectorError::Status { .. },
            ) => connect(&launch, models, &faults, ClientLifecycleMode::Initialize).await?,
            connected => connected?,
        };
        let (peer, tools_changed) = (service.peer().clone(), Arc::clone(&service.service().tools_changed));
        let stop = CancellationToken::new();
        tokio::spawn(
            stop.clone().run_until_cancelled_owned(subscribe(peer.clone(), Arc::clone(&tools_changed))),
        );
        let watching = tokio::spawn(watch(service, process, stop.clone()));
        let ended = watching.map(|reason| reason.unwrap_or(ConnectorError::Stopped)).boxed().shared();
        Ok(Self { launch, tools_changed, ended, peer, faults, stop })
    }

    pub fn is_open(&self) -> bool {
        !self.stop.is_cancelled() && !self.peer.is_transport_closed()
    }

    pub async fn close(&self) {
        self.stop.cancel();
        self.ended.clone().await;
    }

    pub async fn list(&self) -> Result<Listing, ConnectorError> {
        let seconds = seconds_to_start(&self.launch);
        match timeout(Duration::from_secs(seconds.into()), self.definitions()).await {
            Ok(definitions) => Ok(Listing::new(&self.launch.name, &definitions?)),
            Err(_) => Err(ConnectorError::StartTimedOut { seconds, last_words: String::new() }),
        }
    }

    /// As JSON, since the library's own listing fails whole for one malformed tool.
    async fn definitions(&self) -> Result<Vec<Value>, ConnectorError> {
        let (mut definitions, mut cursor) = (Vec::new(), None);
        loop {
            let request = ListToolsRequest::with_param(PaginatedRequestParams::default().with_cursor(cursor));
            let mut page = match self.peer.send_request(ClientRequest::ListToolsRequest(request)).await {
                Ok(page) => json!(page),
                Err(ServiceError::McpError(refusal))
                    if refusal.code == rmcp::model::ErrorCode::METHOD_NOT_FOUND =>
                {
                    return Ok(definitions);
                }
                Err(error) => return Err(self.explain(&error).await),
            };
            let Some(Value::Array(tools)) = page.get_mut("tools") else {
                return Err(self.faults.unusable("tools/list"));
            };
            definitions.append(tools);
            if definitions.len() > MOST_TOOLS as usize {
                return Err(ConnectorError::TooManyTools { most: MOST_TOOLS });
            }
            match page["nextCursor"].as_str() {
                Some("") | None => return Ok(definitions),
                Some(next) => cursor = Some(next.to_owned()),
            }
        }
    }

    /// Dropping the future tells the connector to stop.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Result<Output, ConnectorError> {
        // The peer's own method sends one request. The service's would send more if the server asked for input.
        match self.peer.call_tool(CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments)).await
        {
            Ok(result) => Ok(Output::new(result)),
            Err(ServiceError::McpError(refusal)) => Ok(Output {
                text: self.faults.secrets.hide(&refusal.message),
                files: Vec::new(),
                is_error: true,
            }),
            Err(error) => Err(self.explain(&error).await.during_call()),
        }
    }

    async fn explain(&self, error: &ServiceError) -> ConnectorError {
        match self.faults.of_request(error) {
            ConnectorError::Stopped => match timeout(6 * GRACE, self.ended.clone()).await {
                Ok(reason) => reason,
                Err(_) => self.faults.unusable(&error.to_string()),
            },
            ConnectorError::SessionEnded => {
                self.close().await;
                ConnectorError::SessionEnded
            }
            other => other,
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn seconds_to_start(launch: &Launch) -> u32 {
    launch.settings.timeout_seconds.max(LEAST_SECONDS_TO_START)
}

async fn connect(
    launch: &Launch,
    models: &Models,
    faults: &Faults,
    lifecycle: ClientLifecycleMode,
) -> Result<(Service, Option<Process>), ConnectorError> {
    let seconds = seconds_to_start(launch);
    let deadline = Instant::now() + Duration::from_secs(seconds.into());
    let listener = Listener { tools_changed: Arc::default() };
    let mut process = None;
    let handshake = match launch.address() {
        Some(address) => {
            let (client, config) =
                (remote::client(&address)?, remote::config(&launch.settings, &faults.secrets)?);
            match Credentials::restore(launch, models, faults).await? {
                Some(manager) => {
                    let transport =
                        StreamableHttpClientTransport::with_client(AuthClient::new(client, manager), config);
                    listener.serve_with_lifecycle(transport, lifecycle).boxed()
                }
                None => listener
                    .serve_with_lifecycle(
                        StreamableHttpClientTransport::with_client(client, config),
                        lifecycle,
                    )
                    .boxed(),
            }
        }
        None => {
            let program = launch.settings.command.as_deref().unwrap_or_default();
            let (started, output, input) = Process::start(program, &launch.settings, &faults.secrets).await?;
            process = Some(started);
            let transport = AsyncRwTransport::new(output, input).with_max_line_length(MOST_BYTES);
            listener.serve_with_lifecycle(transport, lifecycle).boxed()
        }
    };
    let error = match timeout_at(deadline, handshake).await {
        Ok(Ok(service)) => return Ok((service, process)),
        Ok(Err(error)) => Some(faults.of_start(&error)),
        Err(_) => None,
    };
    let exit = match process {
        Some(process) => Some(process.end().await),
        None => None,
    };
    Err(match (error, exit) {
        (None, exit) => ConnectorError::StartTimedOut { seconds, last_words: exit.unwrap_or_default().1 },
        (Some(ConnectorError::Stopped), Some((code, last_words))) => {
            ConnectorError::Exited { code, last_words }
        }
        (Some(ConnectorError::Stopped), None) => faults.unusable("the connection was closed"),
        (Some(error), _) => error,
    })
}

/// Since 2026-07-28, a server tells of changes only those who ask.
async fn subscribe(peer: Peer<RoleClient>, tools_changed: Arc<Notify>) {
    let Some(server) = peer.peer_info() else { return };
    let tells = server.capabilities.tools.as_ref().is_some_and(|tools| tools.list_changed == Some(true));
    if !tells || server.protocol_version < ProtocolVersion::NO_INITIALIZE {
        return;
    }
    if let Ok(mut changes) = peer.listen(SubscriptionFilter::builder().tools_list_changed().build()).await {
        while let Ok(Some(_)) = changes.next().await {
            tools_changed.notify_one();
        }
    }
}

/// Waits until either side ends the connection, leaves nothing of it, and says why it ended.
async fn watch(service: Service, mut process: Option<Process>, stop: CancellationToken) -> ConnectorError {
    let closing = service.cancellation_token();
    let mut closed = pin!(service.waiting().fuse());
    let exited = async {
        match &mut process {
            Some(process) => process.exited().await,
            None => std::future::pending().await,
        }
        // What it wrote last may be unread. What it started may hold its output open for ever.
        tokio::time::sleep(GRACE).await;
    };
    let is_closed = tokio::select! {
        _ = &mut closed => true,
        () = exited => false,
        () = stop.cancelled() => false,
    };
    let was_stopped = stop.is_cancelled();
    stop.cancel();
    closing.cancel();
    if !is_closed {
        timeout(GRACE, closed).await.ok();
    }
    let Some(process) = process else { return ConnectorError::Stopped };
    let (code, last_words) = process.end().await;
    if was_stopped { ConnectorError::Stopped } else { ConnectorError::Exited { code, last_words } }
}
