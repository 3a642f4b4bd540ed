use std::path::PathBuf;

use serde::Deserialize;
use throughline_connectors::{ConnectorDraft, ConnectorView, NewConnector};
use throughline_context::recall::{Citation, Wishes};
use throughline_context::{ChatOptions, CheckpointId, EntryId, FactId, PinId, SessionId, Timestamp, Walls};
use throughline_interchange::ExportLabels;
use throughline_local_pipe::LocalModels;
use throughline_models::{
    Connected, Connection, FoundServer, KeyPlace, ModelView, Permission, ProviderModels, ProviderPreset,
    SettingsView,
};
use throughline_store::{Backup, Embedded, Hold, QueuedId, Repair, Shelf};
use throughline_web::SearchChoice;
use ts_rs::TS;

use super::chapters::ChapterView;
use super::citations::{Located, Recalled};
use super::facts::FactList;
use super::files::{FileText, Spot};
use super::library::{EmptiedTrash, ExportFormat, Exported, ImportReport, SearchHit};
use super::meaning::MeaningView;
use super::memory::{
    Admission, Compacted, Excluded, Expanded, ExpansionOffer, Memory, Preview, ReadingEstimate,
};
use super::projects::{ProjectFile, ProjectView};
use super::session::{Draft, Place, Sent, SessionSummary, SessionView};
use super::ties::{ReachView, Suggestions};
use super::timeline::{AttachmentView, TimelineEntry};
use super::tools::Decision;

/// What a request needs of the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// It does not wait for a restore.
    Nothing,
    /// A share. It is safe to ask again once damage that it met has been repaired.
    Reading,
    /// A share.
    Writing,
    /// All of it, which it takes once other work has given way.
    Alone,
}

/// Each line gives a request, its reply, what it needs, and the part and method that serve it.
macro_rules! for_each_request {
    ($then:ident) => {
        $then! {
            // The list

            /// Pinned chats first, then the most recently spoken in.
            ListSessions { shelf: Shelf, limit: Option<u32> } -> Vec<SessionSummary>, Reading by chats.list_sessions;
            /// A temporary chat belongs to no project.
            NewSession { #[serde(default)] #[ts(optional)] project: Option<SessionId>, #[serde(default)] #[ts(as = "Option<_>", optional)] temporary: bool } -> SessionId, Writing by chats.new_session;
            /// A new chat that starts from this one's summary, facts, pins and instructions, and recalls from it.
            ContinueInNewSession { session: SessionId, title: Option<String> } -> SessionId, Writing by continuing.continue_in_new_session;
            RenameSession { session: SessionId, title: String } -> (), Writing by chats.rename_session;
            PinSession { session: SessionId, pinned: bool } -> (), Writing by chats.pin_session;
            /// Archives, deletes or restores. A project takes its chats and files along, and comes back with any of them.
            ShelveSession { session: SessionId, shelf: Shelf } -> (), Writing by chats.shelve_session;
            /// All of them, or none.
            ShelveSessions { sessions: Vec<SessionId>, shelf: Shelf } -> (), Writing by chats.shelve_sessions;
            EmptyTrash {} -> EmptiedTrash, Writing by trash.empty_trash;
            /// Erases it, with no trash in between. So does closing the app.
            CloseTemporary { session: SessionId } -> (), Writing by trash.close_temporary;
            /// Up to 50 hits, best first, from every branch. `session` may be a project. Pages count from zero.
            Search { query: String, session: Option<SessionId>, #[serde(default)] #[ts(as = "Option<_>", optional)] page: u32 } -> Vec<SearchHit>, Reading by searches.search;
            /// The few messages that stand out by their meaning, best first. None without the embedding model.
            SearchByMeaning { query: String, session: Option<SessionId> } -> Vec<SearchHit>, Nothing by searches.search_by_meaning;

            // Across chats. A project is renamed, deleted, searched and exported as a chat is.

            NewProject { name: String } -> SessionId, Writing by projects.new_project;
            DescribeProject { project: SessionId } -> ProjectView, Reading by projects.describe_project;
            /// Changes what is given.
            EditProject { project: SessionId, #[serde(default)] #[ts(optional)] instructions: Option<String>, #[serde(default)] #[ts(optional)] notes: Option<String> } -> (), Writing by projects.edit_project;
            /// All of them, or none. With no `project`, out of theirs.
            MoveSessions { sessions: Vec<SessionId>, project: Option<SessionId> } -> (), Writing by projects.move_sessions;
            AddProjectFile { project: SessionId, path: PathBuf } -> ProjectFile, Writing by projects.add_project_file;
            /// Of a chat, or of a project, for which only `private` counts.
            SetWalls { session: SessionId, walls: Walls } -> (), Writing by admissions.set_walls;
            DescribeReach { session: SessionId } -> ReachView, Reading by reaches.describe_reach;
            /// Adds a line to "About me".
            Remember { text: String } -> (), Nothing by about_me.remember;
            SuggestAboutMe {} -> Suggestions, Reading by about_me.suggest_about_me;
            /// Those words are not suggested again.
            DismissSuggestion { session: SessionId, fact: FactId } -> (), Writing by about_me.dismiss_suggestion;

            // Reading a chat

            /// Runs admission, and again after each change until the chat is left or another is opened.
            /// After `budget_exceeded` the chat can still be described and read.
            OpenSession { session: SessionId } -> Admission, Reading by admissions.open_session;
            LeaveSession { session: SessionId } -> (), Nothing by admissions.leave_session;
            /// Writes nothing and contacts nobody.
            DescribeSession { session: SessionId } -> SessionView, Reading by descriptions.describe_session;
            /// Positions `from..from + count` of the active branch. Long texts are cut unless `whole`.
            Timeline { session: SessionId, from: u32, count: u32, whole: bool } -> Vec<TimelineEntry>, Reading by timelines.timeline;
            DescribeCitations { session: SessionId, citations: Vec<Citation> } -> Vec<Recalled>, Reading by citations.describe_citations;
            /// In a message's own text. `read_file` shows a passage of a document.
            LocateCitation { session: SessionId, citation: Citation } -> Located, Reading by citations.locate_citation;
            /// The table of contents of the active branch. Writes nothing.
            ListChapters { session: SessionId } -> Vec<ChapterView>, Reading by contents.list_chapters;
            /// Puts the person's `note` in place of a chapter's. Null takes their edits back.
            EditChapter { session: SessionId, start: u32, last: EntryId, note: Option<String> } -> (), Writing by contents.edit_chapter;
            /// The position of an entry. If it is on another branch, that branch becomes the active one.
            RevealEntry { session: SessionId, entry: EntryId } -> u32, Writing by steering.reveal_entry;
            /// The position of the first entry at or after a time, else of the last.
            FindDate { session: SessionId, at: Timestamp } -> u32, Reading by timelines.find_date;
            /// A file that the draft no longer holds is deleted.
            SaveDraft { session: SessionId, draft: Draft } -> (), Writing by drafts.save_draft;
            SavePlace { session: SessionId, place: Option<Place> } -> (), Writing by chats.save_place;
            /// Also makes it the model of new chats. Runs admission.
            ChooseModel { session: SessionId, model: String } -> Admission, Writing by admissions.choose_model;
            SetChatOptions { session: SessionId, options: ChatOptions } -> (), Writing by admissions.set_chat_options;

            // Turns. Without `wait` they return once the message is on disk, and events tell the rest.

            /// Takes the message out of the draft and stores it, contacting nobody. It is sent once the chat is free.
            Enqueue { session: SessionId, text: String, attachments: Vec<String>, #[serde(default)] #[ts(as = "Option<_>", optional)] wishes: Wishes } -> QueuedId, Writing by queue.enqueue;
            /// Lifts every hold, or `only` one kind. `agreed` names a message whose cost the person has agreed to.
            ReleaseQueue { session: SessionId, only: Option<Hold>, agreed: Option<QueuedId> } -> (), Writing by queue.release_queue;
            /// Takes a message out of the queue: to the start of the draft, or for good.
            Unqueue { session: SessionId, message: QueuedId, to_draft: bool } -> (), Writing by queue.unqueue;
            /// Sends at once or fails, and drains no queue.
            /// With `replacing`, the message becomes a new branch beside that one of the person's.
            Send { session: SessionId, text: String, attachments: Vec<String>, replacing: Option<EntryId>, #[serde(default)] #[ts(as = "Option<_>", optional)] read_all: bool, wait: bool } -> Sent, Writing by turns.send;
            /// Answers the last message again. In the app it repeats whatever failed, and releases what that failure held.
            Retry { session: SessionId, wait: bool } -> Sent, Writing by queue.retry;
            /// A new branch beside the reply `entry`. `model` is for this reply alone.
            Regenerate { session: SessionId, entry: EntryId, model: Option<String>, #[serde(default)] #[ts(as = "Option<_>", optional)] read_all: bool, wait: bool } -> Sent, Writing by turns.regenerate;
            /// What `regenerate` would take with `read_all`. Contacts nobody.
            EstimateReading { session: SessionId, entry: EntryId } -> ReadingEstimate, Reading by meter.estimate_reading;
            /// A new version of the last reply, which ended early: its text, and the rest.
            ContinueReply { session: SessionId, wait: bool } -> Sent, Writing by turns.continue_reply;
            /// A new branch beside the reply `entry`, in the person's words. Contacts nobody.
            EditReply { session: SessionId, entry: EntryId, text: String } -> (), Writing by editing.edit_reply;
            /// Stops a reply or cancels a compaction, and holds the queue.
            Stop { session: SessionId } -> (), Nothing by claims.stop;

            // Tools

            /// Switches a connector, or with none the web, in a chat or a project.
            SwitchTools { session: SessionId, connector: Option<String>, on: bool } -> (), Writing by admissions.switch_tools;
            /// Answers the activity `asking`. An answer that comes too late does nothing.
            Decide { approval: u32, decision: Decision } -> (), Nothing by approvals.decide;

            // Memory

            /// The meter for the next request with this draft. A draft never leaves this computer.
            MeasureDraft { session: SessionId, text: String, attachments: Vec<String>, #[serde(default)] #[ts(as = "Option<_>", optional)] wishes: Wishes } -> Memory, Reading by meter.measure_draft;
            /// The exact body that this draft would be sent in. Sends and writes nothing.
            Preview { session: SessionId, text: String, attachments: Vec<String>, #[serde(default)] #[ts(as = "Option<_>", optional)] wishes: Wishes } -> Preview, Reading by meter.preview;
            /// Only what that request would recall.
            RecallForDraft { session: SessionId, text: String, attachments: Vec<String>, #[serde(default)] #[ts(as = "Option<_>", optional)] wishes: Wishes } -> Vec<Recalled>, Reading by meter.recall_for_draft;
            /// Returns when it is done. With `set_aside`, also folds in what a slice dropped.
            Compact { session: SessionId, focus: Option<String>, set_aside: bool } -> Compacted, Writing by manual_folds.compact;
            /// Folds in what a slice dropped, and leaves the recent messages as they are.
            SummarizeSetAside { session: SessionId } -> Compacted, Writing by manual_folds.summarize_set_aside;
            FreshStart { session: SessionId } -> (), Writing by steering.fresh_start;
            /// Stops the `resume_context_reduced` warning of the present slice.
            DismissReduced { session: SessionId } -> (), Writing by admissions.dismiss_reduced;
            /// What `expand` would bring back, where that is worth offering. Writes nothing.
            OfferExpansion { session: SessionId } -> Option<ExpansionOffer>, Reading by expanding.offer_expansion;
            DeclineExpansion { session: SessionId } -> (), Writing by expanding.decline_expansion;
            /// Brings back word for word as much as the present window holds. Contacts nobody.
            Expand { session: SessionId } -> Expanded, Writing by expanding.expand;
            UndoExpansion { session: SessionId } -> (), Writing by expanding.undo_expansion;
            EditSummary { session: SessionId, checkpoint: CheckpointId, summary: String } -> (), Writing by steering.edit_summary;
            /// Writes the newest checkpoint's summary again. Returns when it is done.
            RedoSummary { session: SessionId, focus: Option<String> } -> Compacted, Writing by manual_folds.redo_summary;
            /// Takes back the newest checkpoint, or an expansion made since, and runs admission.
            /// Where `checkpoint` is given and is no longer the newest, nothing is undone.
            UndoCheckpoint { session: SessionId, checkpoint: Option<CheckpointId> } -> (), Writing by steering.undo_checkpoint;
            /// Puts a divider's version in force, or with no `version`, an undone divider as it was. Runs admission.
            RestoreSummary { session: SessionId, checkpoint: CheckpointId, #[serde(default)] version: Option<u32> } -> (), Writing by steering.restore_summary;
            PinEntry { session: SessionId, entry: EntryId, pinned: bool } -> (), Writing by steering.pin_entry;
            PinNote { session: SessionId, text: String, #[serde(default)] #[ts(optional)] replacing: Option<PinId> } -> (), Writing by steering.pin_note;
            RemovePin { session: SessionId, pin: PinId } -> (), Writing by steering.remove_pin;
            ExcludeEntry { session: SessionId, entry: EntryId, excluded: bool } -> Excluded, Writing by steering.exclude_entry;
            ListFacts { session: SessionId } -> FactList, Reading by facts.list_facts;
            /// Rewords a line, even a removed one, or with no `fact`, adds one.
            WriteFact { session: SessionId, fact: Option<FactId>, text: String } -> (), Writing by facts.write_fact;
            RemoveFact { session: SessionId, fact: FactId } -> (), Writing by facts.remove_fact;

            // Files

            /// Reads a file for a draft. Its `id` goes in `attachments`.
            AttachFile { session: SessionId, path: PathBuf } -> AttachmentView, Writing by drafts.attach_file;
            /// The same for pasted bytes.
            AttachBytes { session: SessionId, name: String, base64: String } -> AttachmentView, Writing by drafts.attach_bytes;
            /// The same for a page or a file on the web. Asking for it is the person's leave to fetch it.
            AttachLink { session: SessionId, url: String } -> AttachmentView, Writing by drafts.attach_link;
            /// Reads a stored file afresh, for a draft. The message that holds it keeps the text that it has.
            AttachAgain { session: SessionId, file: String } -> AttachmentView, Writing by drafts.attach_again;
            /// What the model is given for a document, by the `id` of an attachment.
            ReadFile { session: SessionId, file: String, spot: Spot } -> FileText, Reading by files.read_file;
            /// An image as a `data:` address, scaled to at most `max_side` pixels.
            ReadImage { blob: String, max_side: u32 } -> String, Reading by drafts.read_image;
            /// A file, folder or zip. Returns when it is done; `import_progress` tells how far it is.
            Import { path: PathBuf } -> ImportReport, Writing by imports.import;
            /// A name does not tell whether what was dropped is a folder.
            FoldersAmong { paths: Vec<PathBuf> } -> Vec<PathBuf>, Nothing by imports.folders_among;
            CancelImport {} -> (), Nothing by imports.cancel_import;
            /// `session` and `sessions`, or with neither, all chats. With no `path`, to standard output.
            Export { session: Option<SessionId>, #[serde(default)] #[ts(as = "Option<_>", optional)] sessions: Vec<SessionId>, format: ExportFormat, path: Option<PathBuf>, #[serde(default)] labels: Box<ExportLabels> } -> Exported, Reading by exports.export;
            ExportReply { session: SessionId, entry: EntryId, format: ExportFormat, path: PathBuf, #[serde(default)] labels: Box<ExportLabels> } -> (), Reading by exports.export_reply;

            // Settings and models

            ReadSettings {} -> SettingsView, Nothing by connections.read_settings;
            /// Sets one key of `settings.toml`, such as `["compaction", "trigger"]`; null removes it.
            ChangeSetting { key: Vec<String>, value: serde_json::Value } -> (), Nothing by connections.change_setting;
            ListPresets {} -> Vec<ProviderPreset>, Nothing by connections.list_presets;
            /// Looks for Ollama, LM Studio and llama-server on this computer.
            DiscoverServers {} -> Vec<FoundServer>, Nothing by connections.discover_servers;
            /// Tests the server and key, saves them, and sets the default model if there is none.
            Connect { connection: Connection } -> Connected, Nothing by connections.connect;
            /// Nothing is saved of a connection that is still being tested.
            CancelConnect {} -> (), Nothing by connections.cancel_connect;
            /// Tries the search service, and only then saves it. `cancel_connect` cancels that.
            ChooseSearch { choice: SearchChoice } -> (), Nothing by connections.choose_search;
            Disconnect { provider: String } -> (), Nothing by connections.disconnect;
            /// With `refresh`, asks each provider; otherwise gives the last known lists.
            ListModels { refresh: bool } -> Vec<ProviderModels>, Nothing by connections.list_models;
            /// Asks the server what it has loaded.
            DescribeModel { model: String } -> ModelView, Nothing by connections.describe_model;
            ListLocalModels {} -> LocalModels, Nothing by connections.list_local_models;
            /// Returns `provider/model` once it is ready, adding a built-in provider and a default if there is none.
            DownloadModel { model: String } -> String, Nothing by connections.download_model;
            CancelDownload { model: String } -> (), Nothing by connections.cancel_download;
            /// Uses a GGUF file where it is. Returns as `download_model` does.
            AddModelFile { path: PathBuf } -> String, Nothing by connections.add_model_file;
            DeleteModel { model: String } -> (), Nothing by connections.delete_model;

            // Connectors

            ListConnectors {} -> Vec<ConnectorView>, Nothing by connector_setup.list_connectors;
            /// Reads a pasted address or JSON. It saves and starts nothing.
            ReadConnectors { text: String } -> Vec<ConnectorDraft>, Nothing by connector_setup.read_connectors;
            /// Returns its name. It starts nothing.
            AddConnector { connector: NewConnector } -> String, Nothing by connector_setup.add_connector;
            /// The list says how that went.
            StartConnector { connector: String } -> (), Nothing by connector_setup.start_connector;
            /// Also gives up a start or a sign-in.
            StopConnector { connector: String } -> (), Nothing by connector_setup.stop_connector;
            SetConnectorSecret { connector: String, name: String, value: String, key_place: KeyPlace } -> (), Nothing by connector_setup.set_connector_secret;
            SetToolPermission { connector: String, tool: String, permission: Permission } -> (), Nothing by connector_setup.set_tool_permission;
            /// Announces the page to open, and waits for the browser, which then shows `farewell`. Returns where the sign-in is kept.
            SignInToConnector { connector: String, farewell: String } -> KeyPlace, Nothing by connector_setup.sign_in_to_connector;
            SignOutOfConnector { connector: String } -> (), Nothing by connector_setup.sign_out_of_connector;
            /// Also forgets its secrets and its sign-in.
            RemoveConnector { connector: String } -> (), Nothing by connector_setup.remove_connector;

            // Finding by meaning

            /// With the passages of one chat, or of all but the trash.
            ReadMeaning { session: Option<SessionId> } -> MeaningView, Reading by meaning_model.read_meaning;
            /// Returns once the model is here. The app then embeds in the background, also after a failure.
            StartMeaning {} -> (), Nothing by meaning_model.start_meaning;
            /// Deletes the model, and offers it no more. The vectors stay with their chats.
            RemoveMeaning {} -> (), Nothing by meaning_model.remove_meaning;
            /// Gets the model if need be, and returns once every passage has its vector.
            EmbedLibrary {} -> Embedded, Nothing by meaning_model.embed_library;
            /// Brings its facts up to date, and its vectors too unless much is left to do. Null without the model.
            EmbedChat { session: SessionId } -> Option<Embedded>, Nothing by meaning_model.embed_chat;

            // Upkeep

            ListBackups {} -> Vec<Backup>, Nothing by backups.list_backups;
            BackUpNow {} -> (), Writing by backups.back_up_now;
            /// The present library is backed up first.
            RestoreBackup { name: String } -> (), Alone by backups.restore_backup;
            DeleteBackups { names: Vec<String> } -> (), Writing by backups.delete_backups;
            /// What damage has cost, until it is dismissed.
            ReadRepair {} -> Option<Repair>, Reading by repairs.read_repair;
            /// Fetches what was lost from the backups that hold it, replacing nothing newer. Gives what is still lost.
            FetchLost {} -> Repair, Alone by repairs.fetch_lost;
            DismissRepair {} -> (), Writing by repairs.dismiss_repair;
            /// Saves versions and logs, with no keys or chat text.
            SaveProblemReport { path: PathBuf } -> (), Nothing by reports.save_problem_report;
        }
    };
}
pub(crate) use for_each_request;

macro_rules! declare {
    ($($(#[doc = $doc:literal])* $variant:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* } -> $reply:ty, $need:ident by $part:ident.$method:ident;)*) => {
        #[derive(Clone, Deserialize, TS)]
        #[serde(tag = "type", rename_all = "snake_case")]
        pub enum Request {
            $($(#[doc = $doc])* $variant { $($(#[$attribute])* $field: $type),* },)*
        }

        /// The reply to each request, by the request's `type`.
        #[derive(TS)]
        pub struct Replies {
            $(pub $method: $reply,)*
        }

        /// Each has a request's name, and takes only that request's reply.
        impl Replies {
            $(pub(crate) fn $method(reply: $reply) -> serde_json::Value {
                serde_json::to_value(reply).expect("replies have only string keys")
            })*
        }

        impl Request {
            pub(crate) fn need(&self) -> Need {
                match self {
                    $(Self::$variant { .. } => Need::$need,)*
                }
            }
        }
    };
}
for_each_request!(declare);
