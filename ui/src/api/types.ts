// Generated from src-tauri/engine/src/api. Do not edit.

export type Action = { "type": "search_web", query: string, } | { "type": "read_page", url: string, } | { "type": "use_connector", connector: string, tool: string, title: string | null, } | { "type": "read_on" } | { "type": "find_tools", query: string, } | { "type": "search_history" } | { "type": "read_history" } | { "type": "start_fresh" } | { "type": "other", name: string, };

/**
 * What a chat is busy with.
 */
export type Activity = { "type": "replying" } | { "type": "reading", done: number, total: number, } | { "type": "waiting", until: number, class: ErrorClass, } | { "type": "compacting", step: number, steps: number, } | { "type": "starting_connector", connector: string, } | { "type": "asking", approval: Approval, } | { "type": "using_tool", action: Action, } | { "type": "reading_all", step: number, steps: number, };

export type AddressFault = { "type": "not_a_web_address" } | { "type": "holds_credentials" };

export type Admission = { outcome: Outcome, used_tokens: number, usable_tokens: number, window: number, };

export type Appearance = { theme: Theme, 
/**
 * Text size; 1 is normal.
 */
zoom: number, 
/**
 * Whether the app asks the model for a better title after a chat's first reply.
 */
improve_titles: boolean, 
/**
 * A language tag, such as `de`. Unset: the system's.
 */
language: string | null, };

/**
 * A call that waits for the person.
 */
export type Approval = { 
/**
 * For `decide`.
 */
id: number, action: Action, 
/**
 * All that a connector's tool would be given, as JSON. It is text, since the app would round a long number.
 */
arguments: string, doubt: Doubt, };

export type AttachmentError = { "type": "unreadable", detail: string, } | { "type": "not_a_file" } | { "type": "too_large", megabytes: number, } | { "type": "empty" } | { "type": "needs_scripts" } | { "type": "unsupported" } | { "type": "not_unicode" } | { "type": "unsupported_image" } | { "type": "too_many_pixels", megapixels: number, } | { "type": "old_or_locked_office" } | { "type": "locked_document" } | { "type": "too_intricate" } | { "type": "locked_pdf" } | { "type": "too_many_pages", most: number, } | { "type": "too_complex", megabytes: number, } | { "type": "too_much_memory", megabytes: number, } | { "type": "too_slow", seconds: number, } | { "type": "reader_not_started", detail: string, } | { "type": "damaged_image" } | { "type": "damaged_pdf" } | { "type": "damaged_document" };

export type AttachmentKind = "document" | "image" | "absent";

export type AttachmentView = { 
/**
 * Valid in a draft, and in a message that replaces the one that holds it.
 */
id: string, name: string, kind: AttachmentKind, blob: string | null, 
/**
 * An image's size in pixels.
 */
size: [number, number] | null, left_out: Array<LeftOut>, 
/**
 * A document's size.
 */
extent: Extent | null, 
/**
 * An earlier release read it, and `attach_again` may do better.
 */
can_read_again: boolean, 
/**
 * Where on the web it was read.
 */
url: string | null, tokens: number, };

export type Backup = { name: string, created_at: number, bytes: number, reason: BackupReason, };

export type BackupReason = "daily" | "asked" | "before_restore" | "before_update";

/**
 * Something that the person has to fill in.
 */
export type Blank = { 
/**
 * As it stands in the draft.
 */
text: string, is_secret: boolean, is_optional: boolean, };

/**
 * "2 of 3". `reveal_entry` on a neighbour switches to its branch.
 */
export type Branch = { number: number, count: number, previous: EntryId | null, next: EntryId | null, };

/**
 * A rule of our own export.
 */
export type BrokenRule = { "type": "wrong_hash" } | { "type": "no_id" } | { "type": "list_missing" } | { "type": "repeated_id" } | { "type": "not_a_hash" } | { "type": "pages_out_of_place" } | { "type": "before_parent" } | { "type": "leaf_missing" } | { "type": "ranges_apart" } | { "type": "summary_out_of_place" } | { "type": "keeps_uncovered" } | { "type": "pin_missing" };

/**
 * In the model's tokens.
 */
export type BudgetFigures = { window: number, usable: number, instructions: number, tools: number, pins: number, framing: number, 
/**
 * Zero where the overhead alone is too large.
 */
history: number, shortfall: number, 
/**
 * Whether Compact would help.
 */
can_compact: boolean, 
/**
 * The window is the chat's memory limit, not the model's own.
 */
limited: boolean, };

/**
 * What went wrong, with its figures. `Display` words it for the command line; the app has its own catalog.
 */
export type Cause = { "type": "store", error: StoreError, } | { "type": "not_opened", error: StoreError, folder: string, } | { "type": "provider", error: ProviderError, } | { "type": "models", error: ModelsError, } | { "type": "import", error: ImportError, } | { "type": "web", error: WebError, } | { "type": "connector", error: ConnectorError, } | { "type": "attachment", name: string, error: AttachmentError, } | { "type": "picture", error: AttachmentError, } | { "type": "unwritable", path: string | null, detail: string, } | { "type": "arguments", detail: string, } | { "type": "fault" } | { "type": "unknown" } | { "type": "cancelled" } | { "type": "chat_busy" } | { "type": "import_running" } | { "type": "download_running" } | { "type": "no_model" } | { "type": "meaning_too_slow" } | { "type": "no_room", budget: BudgetFigures, } | { "type": "chat_too_long", budget: BudgetFigures, } | { "type": "pin_too_large", pins: number, usable: number, limited: boolean, } | { "type": "pinned_edit_too_large", pins: number, usable: number, } | { "type": "summary_model_gone", model: string, } | { "type": "too_little_to_compact" } | { "type": "nothing_set_aside" } | { "type": "nothing_to_redo" } | { "type": "memory_empty" } | { "type": "summary_no_shorter" } | { "type": "no_room_for_pass" } | { "type": "empty_summary" } | { "type": "summary_declined" } | { "type": "reading_declined" } | { "type": "no_room_to_read" } | { "type": "empty_reply" } | { "type": "no_divider" } | { "type": "no_expansion" } | { "type": "not_newest_divider" } | { "type": "no_summary_to_redo" } | { "type": "not_newest_summary" } | { "type": "summary_shown_in_part" } | { "type": "summary_too_long", tokens: number, most: number, limited: boolean, } | { "type": "no_such_version" } | { "type": "newer_divider_in_the_way" } | { "type": "focus_too_long", most: number, } | { "type": "chapter_note_too_long", most: number, } | { "type": "memory_limit_too_low", least: number, } | { "type": "empty_title" } | { "type": "empty_note" } | { "type": "fact_too_long", most: number, } | { "type": "no_such_fact" } | { "type": "no_such_project" } | { "type": "not_a_chat" } | { "type": "project_text_too_long", most: number, } | { "type": "about_me_too_long", most: number, } | { "type": "empty_message" } | { "type": "message_too_long", most_megabytes: number, } | { "type": "not_a_message" } | { "type": "not_your_message" } | { "type": "not_a_reply" } | { "type": "nothing_to_retry" } | { "type": "nothing_to_answer" } | { "type": "nothing_to_continue" } | { "type": "no_longer_queued" } | { "type": "paste_unreadable" } | { "type": "attachment_gone" };

/**
 * Positions `start..end` of the active branch.
 */
export type ChapterView = { start: number, end: number, 
/**
 * Its last entry, for `edit_chapter`.
 */
last: EntryId, 
/**
 * Where a jump to it lands.
 */
position: number, began_at: number | null, ended_at: number | null, 
/**
 * The person's own words. Empty where they said nothing in it.
 */
heading: string, 
/**
 * Empty for none.
 */
note: string, edited: boolean, 
/**
 * The note was written from a message that is now excluded, so no request holds it.
 */
withheld: boolean, 
/**
 * It is above a fresh start.
 */
released: boolean, };

/**
 * A project and each of its files are stored as chats, so that the index, the trash and exports serve them too.
 */
export type ChatKind = "chat" | "temporary" | "project" | "file";

export type ChatLink = { id: SessionId, title: string, kind: ChatKind, shelf: Shelf, walls: Walls, };

export type ChatOptions = { instructions: string | null, 
/**
 * The chat's instructions follow those in Settings, instead of replacing them.
 */
adds_instructions: boolean, recall: boolean, 
/**
 * In tokens. Acts as the window where it is the smaller.
 */
memory_limit: number | null, memory_limit_declined: boolean, thinking: Thinking, writing: Writing, };

export type CheckpointId = number;

export type CheckpointKind = "auto" | "manual" | "overflow" | "resume_slice" | "fresh_start" | "imported";

/**
 * What a reply was reminded of, or a tool's result quotes.
 */
export type Citation = { entry: EntryId, 
/**
 * None for the whole of it.
 */
passage: Passage | null, };

/**
 * A page that a reply was reminded of, or a passage of a file without pages.
 */
export type CitedFile = { 
/**
 * For `read_file`. It may be another chat's.
 */
session: SessionId, id: string, name: string, page: PageLabel | null, spot: Spot, };

export type Compacted = { passes: number, tokens_before: number, tokens_after: number, };

/**
 * The `[compaction]` table of the settings. A share is of the room, unless it says otherwise.
 */
export type CompactionPolicy = { enabled: boolean, 
/**
 * Unset: on for a server on this computer, off for the built-in model, asked once elsewhere.
 */
prepare_in_background: boolean | null, allow_new_context: boolean, 
/**
 * `provider/model` that writes summaries. Unset: the chat's own.
 */
summary_model: string | null, 
/**
 * Share of usable at which a chat compacts.
 */
trigger: number, facts_share: number, earlier_share: number, earlier_max_tokens: number, tail_share: number, tail_max_tokens: number, summary_share: number, summary_max_tokens: number, 
/**
 * Unset: it goes by the room.
 */
recall_max_tokens: number | null, 
/**
 * A model that charges gets as much recalled as one that does not.
 */
recall_more_when_charged: boolean, pass_max_chars: number, };

export type Connected = { provider: string, 
/**
 * Chat models only, the most suitable first.
 */
models: Array<ModelChoice>, passed_over: PassedOver | null, };

export type Connection = { 
/**
 * An existing provider to change. Unset: a new one, named after the service.
 */
provider: string | null, kind: ProviderKind, preset: string | null, base_url: string, key: string | null, key_place: KeyPlace, 
/**
 * The id of the model to try, which the server need not list. Unset: the most suitable that answers.
 */
model: string | null, };

/**
 * A connector that has been read, and not yet agreed to. It has a `command` or a `url`.
 */
export type ConnectorDraft = { name: string, command: string | null, args: Array<string>, url: string | null, 
/**
 * A command's variables, or an address's headers.
 */
values: { [key in string]: string }, blanks: Array<Blank>, 
/**
 * Keys that mean nothing here, such as another app's list of approved tools.
 */
unused: Array<string>, };

/**
 * `last_words` are the last lines that the program wrote to its standard error. No field holds a secret.
 */
export type ConnectorError = { "type": "unknown", connector: string, } | { "type": "program_missing", program: string, } | { "type": "not_started", program: string, detail: string, } | { "type": "exited", code: number | null, last_words: string, } | { "type": "start_timed_out", seconds: number, last_words: string, } | { "type": "timed_out", seconds: number, } | { "type": "unreachable", detail: string, } | { "type": "status", status: number, } | { "type": "session_ended" } | { "type": "unusable", detail: string, } | { "type": "too_large", most_megabytes: number, } | { "type": "too_many_tools", most: number, } | { "type": "stopped" } | { "type": "interrupted", cause: ConnectorError, } | { "type": "sign_in_needed" } | { "type": "sign_in_failed", detail: string, } | { "type": "sign_in_timed_out", minutes: number, } | { "type": "no_sign_in" } | { "type": "client_id_needed" } | { "type": "secret_missing", name: string, } | { "type": "bad_header", name: string, } | { "type": "not_added", cause: PasteProblem, } | { "type": "models", error: ModelsError, };

/**
 * Has a `command` or a `url`.
 */
export type ConnectorSettings = { 
/**
 * For a chat that has no choice of its own.
 */
enabled: boolean, command: string | null, args: Array<string>, env: { [key in string]: string }, url: string | null, headers: { [key in string]: string }, 
/**
 * The names of variables or headers whose values are in the keychain. `${NAME}` in `args` or `url` stands for one.
 */
secrets: Array<string>, 
/**
 * For a service that does not let apps register themselves.
 */
client_id: string | null, 
/**
 * Set on signing in, so that the keychain is opened only for a connector that has a sign-in there.
 */
signed_in: boolean, 
/**
 * Tools that run without asking.
 */
allow: Array<string>, 
/**
 * Tools that the model is not offered.
 */
deny: Array<string>, 
/**
 * The longest that one call may take.
 */
timeout_seconds: number, };

export type ConnectorState = "stopped" | "starting" | "running";

export type ConnectorTool = { name: string, title: string | null, description: string, permission: Permission, };

export type ConnectorView = { name: string, state: ConnectorState, last_error: ConnectorError | null, 
/**
 * The address at which the person is signing in just now.
 */
signing_in: string | null, 
/**
 * Where its sign-in is kept, if it has one.
 */
signed_in: KeyPlace | null, 
/**
 * Unset until they have been listed.
 */
tools: Array<ConnectorTool> | null, unfit_tools: Array<UnfitTool>, };

export type ContextReduced = { checkpoint: CheckpointId, 
/**
 * The entry below which the slice's divider is drawn.
 */
position: number, set_aside: number, 
/**
 * Of the model that has no room for the chat.
 */
model_label: string, 
/**
 * Present where it was the chat's memory limit, not that model, that had no room.
 */
memory_limit: number | null, 
/**
 * A connected model in which the chat would fit whole.
 */
would_fit: ModelChoice | null, 
/**
 * Null where the summary model is gone.
 */
summarizing: FoldEstimate | null, };

export type Decision = "allow" | "always_allow" | "refuse";

export type Divider = { id: CheckpointId, kind: CheckpointKind, summary: string, 
/**
 * How many messages it read, set aside or released.
 */
messages: number, passes: number, 
/**
 * Both zero where they are not known.
 */
tokens_before: number, tokens_after: number, cut_off: boolean, edited: boolean, 
/**
 * Only the one in force can be edited, redone or undone.
 */
in_force: boolean, can_be_edited: boolean, can_be_redone: boolean, 
/**
 * It summarized messages that were set aside, which saves nothing.
 */
read_set_aside: boolean, 
/**
 * Messages that it covered were brought back, so it stands above where it was made.
 */
cut_back: boolean, 
/**
 * Its other versions, newest first.
 */
versions: Array<SummaryVersion>, 
/**
 * No later summary or fresh start is in the way of `restore_summary`.
 */
can_be_restored: boolean, created_at: number, };

/**
 * Why a call is asked about.
 */
export type Doubt = "asks_first" | "may_have_run" | "composed_address" | "private_address";

export type DownloadProgress = { model: string, stage: DownloadStage, done_bytes: number, total_bytes: number, };

export type DownloadStage = "downloading" | "verifying" | "converting";

export type Draft = { text: string, attachments: Array<AttachmentView>, wishes: Wishes, };

export type Embedded = { 
/**
 * Passages that have a vector.
 */
done: number, total: number, };

export type EmptiedTrash = { chats: number, 
/**
 * Backups that still hold one of those chats.
 */
backups: Array<string>, 
/**
 * Other work was in the way, so their words may linger in the file. The app removes them once it is free.
 */
traces_remain: boolean, };

/**
 * How a reply ended.
 */
export type Ending = "complete" | "stopped" | "cut_off" | "interrupted";

export type EntryId = number;

export type EpochMark = { id: CheckpointId, kind: CheckpointKind, 
/**
 * The entry below which its divider is drawn.
 */
position: number, };

export type ErrorClass = "overflow" | "output_limit_too_high" | "per_minute_cap" | "rate_limit" | "quota" | "key" | "unknown_model" | "tools_unsupported" | "server_down" | "broken_stream" | "rejected";

export type Event = { "type": "sessions_changed", changed: Array<SessionSummary>, deleted: Array<SessionId>, } | { "type": "session_changed", session: SessionId, } | { "type": "library_changed" } | { "type": "library_work_changed", work: LibraryWork | null, } | { "type": "admitted", session: SessionId, outcome: Outcome | null, refusal: Failure | null, } | { "type": "settings_changed" } | { "type": "meaning_changed" } | { "type": "connectors_changed" } | { "type": "sign_in_page", address: string, } | { "type": "activity_changed", session: SessionId, activity: Activity | null, } | { "type": "reply_delta", session: SessionId, position: number, sequence: number, text: string, reasoning: string, } | { "type": "turn_finished", session: SessionId, 
/**
 * The person pressed Stop.
 */
stopped: boolean, } | { "type": "turn_failed", session: SessionId, failure: Failure, } | { "type": "compacted", session: SessionId, kind: CheckpointKind, messages: number, } | { "type": "resume_context_reduced", session: SessionId, reduced: ContextReduced, } | { "type": "notice", session: SessionId | null, notice: Notice, } | { "type": "import_progress", chats: number, done_bytes: number, total_bytes: number, } | { "type": "download_progress", progress: DownloadProgress, };

export type Excluded = { 
/**
 * A summary was written from it. Redo or Edit takes it out of that too.
 */
held_by_summary: boolean, 
/**
 * It was pinned, and no longer is.
 */
unpinned: boolean, };

export type Expanded = { 
/**
 * Zero where nothing changed.
 */
messages: number, everything: boolean, 
/**
 * US dollars for a message from now on, where the model has a price.
 */
next_cost: number | null, };

export type ExpansionOffer = { 
/**
 * How many would come back.
 */
messages: number, 
/**
 * All, as far back as any fresh start.
 */
everything: boolean, 
/**
 * The window has grown, and the person has not said no: offer it unasked.
 */
is_news: boolean, 
/**
 * US dollars for a message, where the model has a price.
 */
cost_now: number | null, cost_then: number | null, };

export type ExportFormat = "json" | "markdown" | "html";

/**
 * Plain text. What the English has in braces, such as `{name}`, is filled in.
 */
export type ExportLabels = { 
/**
 * The tag of the language that these are in, such as `de`.
 */
language: string, right_to_left: boolean, untitled: string, all_chats: string, no_chats: string, unreadable: string, instructions: string, pinned_note: string, you: string, assistant: string, tool_result: string, reasoning: string, 
/**
 * Only its result says whether it ran.
 */
tool_call: string, sources: string, attached: string, attached_image: string, attached_by_name: string, summarized: string, summarized_elsewhere: string, set_aside: string, fresh_start: string, stopped: string, cut_off: string, interrupted: string, edited: string, pinned: string, hidden: string, read_all: string, read_with_gaps: string, };

export type Exported = { chats: number, 
/**
 * Those that could not be read, and are not in the file.
 */
unreadable: Array<UnreadableChat>, };

export type Extent = { "type": "pages", kind: PageKind, count: number, } | { "type": "rows", count: number, } | { "type": "about_pages", count: number, };

export type FactId = number;

export type FactKind = "instruction" | "preference" | "detail";

export type FactList = { 
/**
 * Oldest first, and then those that the person added.
 */
facts: Array<FactView>, 
/**
 * The embedding model is here. Without it, no new fact is found.
 */
can_find: boolean, 
/**
 * The newest messages, which have yet to be read for facts.
 */
unread_messages: number, 
/**
 * The chat has more than a list holds. Recall finds the others.
 */
has_more: boolean, };

export type FactOrigin = "said" | "edited" | "added" | "carried";

export type FactView = { id: FactId, kind: FactKind, text: string, said_at: number | null, citation: Citation | null, origin: FactOrigin, 
/**
 * What the model is told that it replaced.
 */
was: string | null, 
/**
 * Newest first.
 */
history: Array<FormerFact>, 
/**
 * Null where no model is connected.
 */
placement: Placement | null, };

export type FailedAttempt = { 
/**
 * The name of the provider that was asked.
 */
provider: string | null, 
/**
 * What Retry would ask, where that is not the chat's own model.
 */
other_model: string | null, can_retry: boolean, };

/**
 * An error as it crosses the API. All else follows from its cause.
 */
export type Failure = { code: FailureCode, 
/**
 * The provider's own words.
 */
detail: string | null, figures: Figures | null, cause: Cause, };

export type FailureCode = "not_found" | "invalid_input" | "busy" | "cancelled" | "no_model" | "budget_exceeded" | "pin_too_large" | "nothing_to_compact" | "compaction_failed" | "summary_model_gone" | "empty_reply" | "overflow" | "output_limit_too_high" | "per_minute_cap" | "rate_limit" | "quota" | "key" | "unknown_model" | "server_down" | "broken_stream" | "rejected" | "no_keychain" | "settings" | "import" | "attachment" | "local_model" | "web" | "connector" | "storage";

/**
 * How much of a wanted message a request holds, or why it holds none.
 */
export type Fate = "whole" | "part" | "no_room" | "left_out" | "excluded" | "released" | "other_branch";

export type Figures = { "type": "budget" } & BudgetFigures | { "type": "per_minute_cap", suggested_memory_limit: number, };

/**
 * Where in a file a person would look.
 */
export type FilePlace = { "type": "whole" } | { "type": "line", number: number, } | { "type": "item", number: number, };

/**
 * One page of what the model is given for a document, or a stretch where that is long or there are no pages.
 */
export type FileText = { name: string, blob: string | null, left_out: Array<LeftOut>, can_read_again: boolean, page: PageLabel | null, page_count: number, 
/**
 * Of the table that the stretch begins within.
 */
headings: string | null, 
/**
 * The text, parted where the passage that was asked for starts and ends.
 */
before: string, marked: string, after: string, previous: Spot | null, next: Spot | null, };

export type FoldEstimate = { steps: number, minutes: number, 
/**
 * US dollars. Null where the model is free, or its price is not known.
 */
cost: number | null, };

export type FormerFact = { text: string, said_at: number | null, citation: Citation | null, };

export type FoundServer = { label: ServiceName, kind: ProviderKind, preset: string, base_url: string, 
/**
 * Model ids, the most suitable first.
 */
models: Array<string>, };

/**
 * Why a queued message waits for the person.
 */
export type Hold = "stop" | "failure" | "question" | "restart" | "other_branch";

export type ImportError = { "type": "unreadable", detail: string, } | { "type": "not_a_file_or_folder" } | { "type": "damaged_zip", detail: string, } | { "type": "locked_zip" } | { "type": "unpacks_too_large", times: number, gigabytes: number, } | { "type": "nested_too_deep", most: number, } | { "type": "newer_format", version: string, } | { "type": "claude_manifest" } | { "type": "all_skipped", what: Skipped, cause: SkipReason, } | { "type": "no_chats" };

export type ImportReport = { 
/**
 * Chats that were already here are listed too.
 */
sessions: Array<ImportedSession>, 
/**
 * Those that the export describes, or that its chats belong to.
 */
projects: Array<ImportedProject>, skipped: Array<SkippedItem>, cancelled: boolean, };

export type ImportedProject = { id: SessionId, name: string, 
/**
 * The export has no name for it, so it has that of one of its chats.
 */
unnamed: boolean, files: number, in_trash: boolean, };

export type ImportedSession = { id: SessionId, title: string, messages: number, 
/**
 * How many entries this import added.
 */
added: number, 
/**
 * An earlier import had read it wrongly, or without its files.
 */
mended: boolean, 
/**
 * It would have been mended, but a reply or a compaction holds it.
 */
in_use: boolean, 
/**
 * The person deleted it, and it stays there.
 */
in_trash: boolean, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyPlace = "keychain" | "until_close";

export type KeychainProblem = { "type": "key_not_taken" } | { "type": "locked" };

/**
 * These are stored, so a released kind keeps its name and fields. Pages are counted from 1, and in order.
 */
export type LeftOut = { "type": "scanned_pages", pages: Array<number>, } | { "type": "unreadable_pages", pages: Array<number>, } | { "type": "pictures", count: number, } | { "type": "objects", count: number, } | { "type": "hidden_rows", count: number, } | { "type": "hidden_columns", count: number, } | { "type": "hidden_sheets", names: Array<string>, } | { "type": "hidden_text" } | { "type": "scripts" } | { "type": "around_main_text" } | { "type": "whole_file" } | { "type": "detail" };

export type LibraryWork = { "type": "erasing", done: number, total: number, } | { "type": "restoring" } | { "type": "repairing" };

export type LineKind = "note" | "heading";

export type Link = { title: string, url: string, };

export type LocalCause = { "type": "unfit_processor" } | { "type": "not_included" } | { "type": "not_started", detail: string, } | { "type": "crashed", detail: string, } | { "type": "shut_down" } | { "type": "not_installed", model: string, } | { "type": "picked_file_unusable", path: string, cause: ModelFlaw, } | { "type": "downloaded_file_unusable", path: string, cause: ModelFlaw, } | { "type": "out_of_memory", window: number, detail: string, } | { "type": "template_refused", detail: string, } | { "type": "no_room_for_reply", tokens: number, window: number, } | { "type": "failed_at_work", detail: string, } | { "type": "unusable", name: string, cause: ModelFlaw, } | { "type": "no_disk_space", needed_bytes: number, free_bytes: number, } | { "type": "download_in_progress" } | { "type": "not_saved", detail: string, } | { "type": "not_deleted", model: string, detail: string, } | { "type": "setup_crashed", detail: string, } | { "type": "not_a_hub_name", name: string, } | { "type": "not_on_hub", name: string, } | { "type": "hub_forbids", name: string, } | { "type": "hub_rate_limit" } | { "type": "hub_error", status: number, } | { "type": "hub_connection_refused" } | { "type": "hub_unreachable", detail: string, } | { "type": "hub_timed_out" } | { "type": "download_not_begun", detail: string, } | { "type": "download_interrupted", detail: string | null, } | { "type": "wrong_checksum", file: string, };

export type LocalModel = { 
/**
 * The model id under a `built-in` provider.
 */
id: string, label: string, 
/**
 * Only for trying the app.
 */
tiny: boolean, licence: string | null, download_bytes: number, memory_bytes: number, fits: boolean, recommended: boolean, installed: boolean, 
/**
 * What an interrupted download has fetched so far.
 */
partial_bytes: number, };

export type LocalModels = { 
/**
 * The short list, smallest first, then any others on this computer.
 */
models: Array<LocalModel>, 
/**
 * Why this computer cannot run the built-in engine, if it cannot.
 */
unavailable: LocalCause | null, };

/**
 * Where cited words are in a message's text, in UTF-16 units as the app counts them.
 */
export type Located = { start: number, end: number, };

/**
 * What the whole of a request costs once its prompt is longer than `above_tokens`.
 */
export type LongPrice = { above_tokens: number, price: Price, };

export type Loss = { session: SessionId, title: string, lost: Lost, 
/**
 * The newest backup that holds the chat.
 */
backup: string | null, };

export type Lost = { "type": "chat" } | { "type": "part", messages: number, 
/**
 * Its title, model and options were lost too.
 */
options: boolean, } | { "type": "reply", path: string, };

export type MeaningSettings = { 
/**
 * Whether the app offers the embedding model while that is not here. A no switches it off.
 */
offer: boolean, };

export type MeaningView = { 
/**
 * The name by which `download_progress` and `cancel_download` know it.
 */
model: string, download_bytes: number, 
/**
 * What an interrupted download has fetched so far.
 */
partial_bytes: number, downloading: boolean, 
/**
 * Why this computer cannot run the model, if it cannot.
 */
unavailable: LocalCause | null, 
/**
 * Null without the model.
 */
passages: Embedded | null, 
/**
 * Why the download or the reading of passages stopped.
 */
failure: Failure | null, 
/**
 * Why the last question was looked up by its words alone.
 */
question_failure: Failure | null, };

export type Memory = { used_tokens: number, usable_tokens: number, trigger_tokens: number, 
/**
 * Used over usable. It can pass 100.
 */
percent: number, trigger_percent: number, over_trigger: boolean, compaction_enabled: boolean, 
/**
 * It kept failing, and is not tried unasked for a few turns.
 */
compaction_paused: boolean, 
/**
 * They add up to `used_tokens`.
 */
parts: Array<MemoryPart>, 
/**
 * As the model is shown it. Empty for none.
 */
summary: string, 
/**
 * What the draft would recall. It takes only room that is free, so it is no part of `used_tokens`.
 */
recalled_tokens: number, 
/**
 * What would become of each message that the draft wants.
 */
wanted: Array<Wanted>, 
/**
 * About how many more messages fit before the trigger.
 */
messages_left: number, 
/**
 * US dollars for the next message, where the model has a price.
 */
next_cost: number | null, 
/**
 * Present where the draft is larger than the room: ask before sending it.
 */
reading_in_parts: FoldEstimate | null, 
/**
 * The draft has an image, and is read in parts, so a model that sees answers without it.
 */
images_crowded_out: boolean, 
/**
 * Present where the draft wishes everything read: ask before sending it.
 */
reading_all: ReadingEstimate | null, 
/**
 * Present where messages are set aside, unless the summary model is gone.
 */
summarizing_set_aside: FoldEstimate | null, 
/**
 * Present before a chat's first expensive send: offer this memory limit.
 */
suggested_memory_limit: number | null, 
/**
 * The draft has an image, and the model cannot see.
 */
images_unseen: boolean, 
/**
 * The draft's scanned pages that the model cannot see, or has no room for.
 */
pages_unseen: Array<UnseenPages>, 
/**
 * The draft's first few links that are not among its files: offer `attach_link`.
 */
unread_links: Array<string>, 
/**
 * Present where the connectors have too many tools to offer at once, so that the model looks them up.
 */
tools_to_find: number | null, 
/**
 * Last messages that have no reply, and fit only after a compaction. No other figure here counts them.
 */
waiting_messages: number, };

export type MemoryPart = { kind: MemoryPartKind, tokens: number, 
/**
 * Of usable.
 */
percent: number, };

export type MemoryPartKind = "instructions" | "tools" | "facts" | "summary" | "earlier" | "recent" | "draft";

export type MessageState = "verbatim" | "summarized" | "set_aside" | "released" | "excluded";

export type MissingModel = { "type": "not_connected", model: string, } | { "type": "not_downloaded", model: string, } | { "type": "no_such_provider", provider: string, };

export type ModelChoice = { 
/**
 * `provider/model`.
 */
model: string, label: string, window: number | null, retires_at: number | null, };

/**
 * What is wrong with a model's file or repository.
 */
export type ModelFlaw = { "type": "gone" } | { "type": "unreadable", detail: string, } | { "type": "path_not_unicode" } | { "type": "not_gguf" } | { "type": "damaged_header" } | { "type": "split" } | { "type": "incomplete", missing_bytes: number, whole_bytes: number, } | { "type": "not_loaded", detail: string, } | { "type": "no_chat_template" } | { "type": "unusable_template", detail: string, } | { "type": "unusable_vocabulary", detail: string, } | { "type": "window_too_small", window: number, least: number, } | { "type": "no_such_variant", variant: string, } | { "type": "no_weights" } | { "type": "missing_file", file: string, } | { "type": "unreadable_weights", detail: string, } | { "type": "foreign_architecture", architecture: string, } | { "type": "foreign_layers" } | { "type": "foreign_scaling" } | { "type": "foreign_file", file: string, detail: string, } | { "type": "foreign_tensor", tensor: string, } | { "type": "foreign_tokenizer" };

export type ModelOverrides = { context_window: number | null, max_output_tokens: number | null, tools: boolean | null, vision: boolean | null, };

export type ModelView = { 
/**
 * `provider/model`.
 */
model: string, label: string, provider: ProviderView, built_in: boolean, window: number, window_source: WindowSource, 
/**
 * The most that a reply may ask for. The budget lowers it to a quarter of the window.
 */
max_output_tokens: number, tools: boolean, 
/**
 * Whether it also gets the app's own, for the past, the web and long results. A small model misuses those.
 */
own_tools: boolean, vision: boolean, reasons: boolean, 
/**
 * Whether it can be told how hard to think, and how freely to write.
 */
takes_thinking: boolean, takes_writing: boolean, 
/**
 * When its provider means to withdraw it.
 */
retires_at: number | null, price: Price | null, long_price: LongPrice | null, };

export type ModelsError = { "type": "no_model", cause: MissingModel, } | { "type": "settings", cause: SettingsProblem, } | { "type": "no_keychain", cause: KeychainProblem, } | { "type": "provider", error: ProviderError, } | { "type": "local_model", cause: LocalCause, } | { "type": "cancelled" };

/**
 * A draft that the person has agreed to.
 */
export type NewConnector = { draft: ConnectorDraft, 
/**
 * By the text of each blank.
 */
filled: { [key in string]: string }, client_id: string | null, client_secret: string | null, key_place: KeyPlace, };

export type Notice = { "type": "model_started_fresh", checkpoint: CheckpointId, } | { "type": "silent_cut", window: number, } | { "type": "continued_from_part" } | { "type": "wanted_not_whole", fates: Array<Fate>, } | { "type": "expansion_withdrawn", messages: number, } | { "type": "pictures_unread", names: Array<string>, } | { "type": "pictures_left_out", names: Array<string>, } | { "type": "pictures_shrunk", side: number, } | { "type": "reply_capped", tokens: number, by_balance: boolean, } | { "type": "choice_refused", of_thinking: boolean, } | { "type": "compaction_failed", failure: Failure, } | { "type": "compaction_paused", turns: number, } | { "type": "summary_model_replaced", model: string, instead: string, } | { "type": "ask_to_prepare_in_background" } | { "type": "repaired", repair: Repair, } | { "type": "backup_failed", failure: Failure, } | { "type": "recalled_by_words", failure: Failure, } | { "type": "connector_unavailable", connector: string, failure: Failure, } | { "type": "tool_rounds_spent", rounds: number, } | { "type": "model_has_no_tools" } | { "type": "step_fell_short", step: StepView, } | { "type": "failure_not_kept", failure: Failure, };

export type Outcome = "fits" | "compaction_required" | "reduced" | "read_only";

export type PageKind = "page" | "slide" | "sheet";

/**
 * One page, slide or sheet.
 */
export type PageLabel = { kind: PageKind, 
/**
 * Counted from 1.
 */
number: number, name: string | null, };

/**
 * The reply so far. Deltas with a higher `sequence` continue it.
 */
export type PartialReply = { position: number, sequence: number, text: string, reasoning: string, };

/**
 * Bytes `start..end` of a message's text (source 0), or of its attachment `source - 1`.
 */
export type Passage = { source: number, start: number, end: number, };

/**
 * The most suitable model refused, and another answered.
 */
export type PassedOver = { refused: string, error: ProviderError, answered: string, };

export type PasteProblem = { "type": "too_long", most_kilobytes: number, } | { "type": "malformed", detail: string, } | { "type": "no_connector" } | { "type": "retired_transport", name: string, } | { "type": "no_name" } | { "type": "name_taken", name: string, } | { "type": "unfilled", blank: string, };

export type Permission = "allow" | "ask" | "deny";

export type PinId = number;

export type PinView = { id: PinId, 
/**
 * Null for a typed note.
 */
entry: EntryId | null, text: string, 
/**
 * The names of its attachments.
 */
files: Array<string>, 
/**
 * It has a picture of which the model is told only the name.
 */
pictures_unseen: boolean, 
/**
 * Its message is not on the branch that is shown.
 */
on_other_branch: boolean, };

/**
 * Where the person was reading. No place means the end.
 */
export type Place = { position: number, 
/**
 * Pixels from that entry's top to the top of the view.
 */
offset: number, };

/**
 * How a fact reaches the model.
 */
export type Placement = "listed" | "in_message" | "recalled";

export type Preview = { 
/**
 * Without recalled excerpts.
 */
used_tokens: number, sent_tokens: number, request: JsonValue, 
/**
 * The same request, for reading.
 */
parts: Array<RequestPart>, 
/**
 * Best first.
 */
recalled: Array<Recalled>, 
/**
 * Sending would first write a summary, which this request cannot show.
 */
compaction_due: boolean, };

/**
 * US dollars per million tokens.
 */
export type Price = { input: number, output: number, cache_read: number, cache_write: number, };

export type ProjectFile = { 
/**
 * For `read_file`, and for `shelve_session`, which takes it to the trash.
 */
session: SessionId, attachment: AttachmentView, };

/**
 * Its chats are those of the list that name it.
 */
export type ProjectView = { summary: SessionSummary, instructions: string, notes: string, 
/**
 * Oldest first.
 */
files: Array<ProjectFile>, walls: Walls, 
/**
 * For its chats that have no choice of their own.
 */
switches: Switches, };

export type ProviderCause = { "type": "chat_too_long", service: ServiceName, } | { "type": "output_limit_too_high", service: ServiceName, } | { "type": "per_minute_cap", service: ServiceName, } | { "type": "rate_limit", service: ServiceName, } | { "type": "daily_quota", service: ServiceName, 
/**
 * Until it lifts, where the refusal says.
 */
minutes: number | null, } | { "type": "not_in_plan", service: ServiceName, 
/**
 * One that its free plan is reported to include.
 */
instead: string | null, } | { "type": "privacy_settings", service: ServiceName, } | { "type": "billing", service: ServiceName, } | { "type": "unknown_model", service: ServiceName, } | { "type": "tools_unsupported", service: ServiceName, } | { "type": "images_unsupported", service: ServiceName, } | { "type": "body_too_large", service: ServiceName, } | { "type": "too_many_images", service: ServiceName, most: number | null, } | { "type": "image_too_large", service: ServiceName, } | { "type": "out_of_memory", service: ServiceName, } | { "type": "busy", service: ServiceName, } | { "type": "filtered", service: ServiceName, } | { "type": "rejected", service: ServiceName, } | { "type": "key_needed", service: ServiceName, } | { "type": "key_refused", service: ServiceName, } | { "type": "key_spans_workspaces", service: ServiceName, } | { "type": "key_malformed" } | { "type": "key_variable_empty", variable: string, } | { "type": "keychain_locked" } | { "type": "connection_refused", service: ServiceName, origin: string, hosted: boolean, } | { "type": "connection_timed_out", service: ServiceName, origin: string, hosted: boolean, } | { "type": "unreachable", service: ServiceName, origin: string, hosted: boolean, } | { "type": "redirected", service: ServiceName, } | { "type": "wrong_address", service: ServiceName, } | { "type": "not_a_model_server", origin: string, } | { "type": "no_answer", service: ServiceName, } | { "type": "no_list", service: ServiceName, } | { "type": "fell_silent", service: ServiceName, } | { "type": "too_much_data", service: ServiceName, } | { "type": "failed_mid_reply", service: ServiceName, } | { "type": "stream_broke", service: ServiceName, } | { "type": "broke_off" } | { "type": "built_in", cause: LocalCause, };

export type ProviderError = { 
/**
 * What the engine does about it.
 */
class: ErrorClass, 
/**
 * What the person is told.
 */
cause: ProviderCause, 
/**
 * The provider's own words. They may quote the chat, so they never reach a log.
 */
detail: string, 
/**
 * The context limit that the refusal states.
 */
context_limit: number | null, 
/**
 * The highest output limit that this request may ask for.
 */
output_limit: number | null, tokens_per_minute: number | null, };

export type ProviderKind = "openai-chat" | "openai-responses" | "anthropic" | "gemini" | "ollama" | "built-in";

export type ProviderModels = { provider: ProviderView, 
/**
 * The last known list, where the server did not answer.
 */
models: Array<ModelChoice>, problem: ProviderError | null, };

/**
 * A service that the person can pick when connecting.
 */
export type ProviderPreset = { id: string, label: string, kind: ProviderKind, base_url: string, needs_key: boolean, 
/**
 * The page on which the service hands out keys.
 */
key_url: string | null, };

export type ProviderSettings = { kind: ProviderKind, 
/**
 * Names the service's quirks. Unset: judged from `base_url`.
 */
preset: string | null, base_url: string | null, api_key_env: string | null, models: { [key in string]: ModelOverrides }, };

export type ProviderView = { name: string, 
/**
 * Unset for the built-in provider, which the app names.
 */
label: string | null, on_this_computer: boolean, };

export type QueuedId = number;

export type QueuedMessage = { id: QueuedId, text: string, attachments: Array<AttachmentView>, wishes: Wishes, 
/**
 * Null while it only waits for the chat to be free.
 */
hold: Hold | null, };

/**
 * How many others a chat would draw on with its own model, and how many a wall keeps from it.
 */
export type ReachView = { parents: number, project_chats: number, project_files: number, other_chats: number, private: number, only_here: number, 
/**
 * The nearest and newest of those last.
 */
kept_here: Array<ChatLink>, };

/**
 * What reading everything for a question would take, its answer included.
 */
export type ReadingEstimate = { messages: number, files: number, 
/**
 * The messages and files include those of so many parents and chats of its project.
 */
other_chats: number, project_files: number, 
/**
 * More of those, which are private or kept on this computer.
 */
walled_off: number, 
/**
 * Those of the files that the model could not be shown.
 */
files_unseen: number, pages_unseen: number, excluded: number, released: number, 
/**
 * An earlier attempt made these, and `left` does not count them.
 */
steps_done: number, left: FoldEstimate, on_this_computer: boolean, };

/**
 * What was read for a reply, and what was not.
 */
export type ReadingReport = { 
/**
 * Fewer than `of` by the messages that damage has cost, and those that hold only files that were not seen.
 */
read: number, 
/**
 * The messages that may be read: neither excluded nor above a fresh start.
 */
of: number, excluded: number, released: number, 
/**
 * The other chats and the project's files that were read too, and those that a wall kept out.
 */
other_chats?: number, project_files?: number, walled_off?: number, 
/**
 * Pictures that the model could not be shown, and files that are known only by name.
 */
files_unseen: number, 
/**
 * Pages that are scanned and that it could not be shown, or that are damaged.
 */
pages_unseen: number, 
/**
 * Passes whose notes reached the output limit.
 */
steps_cut_off: number, 
/**
 * Notes that did not fit the answer's request as they were written.
 */
notes_condensed: number, 
/**
 * So many of the reply's first citations are what the notes rest on. `[#1]` in its text is the first.
 */
sources: number, };

export type RecallSettings = { 
/**
 * Whether a chat draws on all others, unless it has a choice of its own.
 */
across_chats: boolean, 
/**
 * Whether the app offers that after an import. A no switches it off.
 */
offer: boolean, };

/**
 * A citation, as a list shows it.
 */
export type Recalled = { 
/**
 * The chat that it is in.
 */
session: SessionId, 
/**
 * Present where that is another than the one that cites it.
 */
elsewhere: ChatLink | null, 
/**
 * It has been deleted for good, or was not imported. No other field then says anything.
 */
gone: boolean, 
/**
 * Null where the message is not on the active branch.
 */
position: number | null, role: Role, 
/**
 * What brought it, where it is a result.
 */
action: Action | null, created_at: number | null, 
/**
 * The document that the passage is in, or the first that a whole message brings along.
 */
file: string | null, 
/**
 * For `read_file`, where a passage of that document is cited.
 */
file_id: string | null, 
/**
 * The page on which the passage starts.
 */
page: PageLabel | null, 
/**
 * It holds some of a table's rows, and not all.
 */
some_rows: boolean, 
/**
 * The first words of what is cited.
 */
opening: string, 
/**
 * It is all of the message, of its text or of the document.
 */
whole: boolean, 
/**
 * The whole message has pictures, and recall brings only their names.
 */
pictures_unseen: boolean, 
/**
 * Present where a chapter is cited. The opening of a note is as it now stands.
 */
chapter: LineKind | null, entry: EntryId, 
/**
 * None for the whole of it.
 */
passage: Passage | null, };

export type Repair = { chats: Array<Loss>, 
/**
 * Something that tells what there was could not be read, so more may be lost than can be named.
 */
others_unknown: boolean, 
/**
 * Where the damaged database was copied. Null if nothing in it was lost.
 */
damaged_file: string | null, };

/**
 * The reply to each request, by the request's `type`.
 */
export type Replies = { list_sessions: Array<SessionSummary>, new_session: SessionId, continue_in_new_session: SessionId, rename_session: null, pin_session: null, shelve_session: null, shelve_sessions: null, empty_trash: EmptiedTrash, close_temporary: null, search: Array<SearchHit>, search_by_meaning: Array<SearchHit>, new_project: SessionId, describe_project: ProjectView, edit_project: null, move_sessions: null, add_project_file: ProjectFile, set_walls: null, describe_reach: ReachView, remember: null, suggest_about_me: Suggestions, dismiss_suggestion: null, open_session: Admission, leave_session: null, describe_session: SessionView, timeline: Array<TimelineEntry>, describe_citations: Array<Recalled>, locate_citation: Located, list_chapters: Array<ChapterView>, edit_chapter: null, reveal_entry: number, find_date: number, save_draft: null, save_place: null, choose_model: Admission, set_chat_options: null, enqueue: QueuedId, release_queue: null, unqueue: null, send: Sent, retry: Sent, regenerate: Sent, estimate_reading: ReadingEstimate, continue_reply: Sent, edit_reply: null, stop: null, switch_tools: null, decide: null, measure_draft: Memory, preview: Preview, recall_for_draft: Array<Recalled>, compact: Compacted, summarize_set_aside: Compacted, fresh_start: null, dismiss_reduced: null, offer_expansion: ExpansionOffer | null, decline_expansion: null, expand: Expanded, undo_expansion: null, edit_summary: null, redo_summary: Compacted, undo_checkpoint: null, restore_summary: null, pin_entry: null, pin_note: null, remove_pin: null, exclude_entry: Excluded, list_facts: FactList, write_fact: null, remove_fact: null, attach_file: AttachmentView, attach_bytes: AttachmentView, attach_link: AttachmentView, attach_again: AttachmentView, read_file: FileText, read_image: string, import: ImportReport, folders_among: Array<string>, cancel_import: null, export: Exported, export_reply: null, read_settings: SettingsView, change_setting: null, list_presets: Array<ProviderPreset>, discover_servers: Array<FoundServer>, connect: Connected, cancel_connect: null, choose_search: null, disconnect: null, list_models: Array<ProviderModels>, describe_model: ModelView, list_local_models: LocalModels, download_model: string, cancel_download: null, add_model_file: string, delete_model: null, list_connectors: Array<ConnectorView>, read_connectors: Array<ConnectorDraft>, add_connector: string, start_connector: null, stop_connector: null, set_connector_secret: null, set_tool_permission: null, sign_in_to_connector: KeyPlace, sign_out_of_connector: null, remove_connector: null, read_meaning: MeaningView, start_meaning: null, remove_meaning: null, embed_library: Embedded, embed_chat: Embedded | null, list_backups: Array<Backup>, back_up_now: null, restore_backup: null, delete_backups: null, read_repair: Repair | null, fetch_lost: Repair, dismiss_repair: null, save_problem_report: null, };

export type Request = { "type": "list_sessions", shelf: Shelf, limit: number | null, } | { "type": "new_session", project?: SessionId, temporary?: boolean, } | { "type": "continue_in_new_session", session: SessionId, title: string | null, } | { "type": "rename_session", session: SessionId, title: string, } | { "type": "pin_session", session: SessionId, pinned: boolean, } | { "type": "shelve_session", session: SessionId, shelf: Shelf, } | { "type": "shelve_sessions", sessions: Array<SessionId>, shelf: Shelf, } | { "type": "empty_trash", } | { "type": "close_temporary", session: SessionId, } | { "type": "search", query: string, session: SessionId | null, page?: number, } | { "type": "search_by_meaning", query: string, session: SessionId | null, } | { "type": "new_project", name: string, } | { "type": "describe_project", project: SessionId, } | { "type": "edit_project", project: SessionId, instructions?: string, notes?: string, } | { "type": "move_sessions", sessions: Array<SessionId>, project: SessionId | null, } | { "type": "add_project_file", project: SessionId, path: string, } | { "type": "set_walls", session: SessionId, walls: Walls, } | { "type": "describe_reach", session: SessionId, } | { "type": "remember", text: string, } | { "type": "suggest_about_me", } | { "type": "dismiss_suggestion", session: SessionId, fact: FactId, } | { "type": "open_session", session: SessionId, } | { "type": "leave_session", session: SessionId, } | { "type": "describe_session", session: SessionId, } | { "type": "timeline", session: SessionId, from: number, count: number, whole: boolean, } | { "type": "describe_citations", session: SessionId, citations: Array<Citation>, } | { "type": "locate_citation", session: SessionId, citation: Citation, } | { "type": "list_chapters", session: SessionId, } | { "type": "edit_chapter", session: SessionId, start: number, last: EntryId, note: string | null, } | { "type": "reveal_entry", session: SessionId, entry: EntryId, } | { "type": "find_date", session: SessionId, at: number, } | { "type": "save_draft", session: SessionId, draft: Draft, } | { "type": "save_place", session: SessionId, place: Place | null, } | { "type": "choose_model", session: SessionId, model: string, } | { "type": "set_chat_options", session: SessionId, options: ChatOptions, } | { "type": "enqueue", session: SessionId, text: string, attachments: Array<string>, wishes?: Wishes, } | { "type": "release_queue", session: SessionId, only: Hold | null, agreed: QueuedId | null, } | { "type": "unqueue", session: SessionId, message: QueuedId, to_draft: boolean, } | { "type": "send", session: SessionId, text: string, attachments: Array<string>, replacing: EntryId | null, read_all?: boolean, wait: boolean, } | { "type": "retry", session: SessionId, wait: boolean, } | { "type": "regenerate", session: SessionId, entry: EntryId, model: string | null, read_all?: boolean, wait: boolean, } | { "type": "estimate_reading", session: SessionId, entry: EntryId, } | { "type": "continue_reply", session: SessionId, wait: boolean, } | { "type": "edit_reply", session: SessionId, entry: EntryId, text: string, } | { "type": "stop", session: SessionId, } | { "type": "switch_tools", session: SessionId, connector: string | null, on: boolean, } | { "type": "decide", approval: number, decision: Decision, } | { "type": "measure_draft", session: SessionId, text: string, attachments: Array<string>, wishes?: Wishes, } | { "type": "preview", session: SessionId, text: string, attachments: Array<string>, wishes?: Wishes, } | { "type": "recall_for_draft", session: SessionId, text: string, attachments: Array<string>, wishes?: Wishes, } | { "type": "compact", session: SessionId, focus: string | null, set_aside: boolean, } | { "type": "summarize_set_aside", session: SessionId, } | { "type": "fresh_start", session: SessionId, } | { "type": "dismiss_reduced", session: SessionId, } | { "type": "offer_expansion", session: SessionId, } | { "type": "decline_expansion", session: SessionId, } | { "type": "expand", session: SessionId, } | { "type": "undo_expansion", session: SessionId, } | { "type": "edit_summary", session: SessionId, checkpoint: CheckpointId, summary: string, } | { "type": "redo_summary", session: SessionId, focus: string | null, } | { "type": "undo_checkpoint", session: SessionId, checkpoint: CheckpointId | null, } | { "type": "restore_summary", session: SessionId, checkpoint: CheckpointId, version: number | null, } | { "type": "pin_entry", session: SessionId, entry: EntryId, pinned: boolean, } | { "type": "pin_note", session: SessionId, text: string, replacing?: PinId, } | { "type": "remove_pin", session: SessionId, pin: PinId, } | { "type": "exclude_entry", session: SessionId, entry: EntryId, excluded: boolean, } | { "type": "list_facts", session: SessionId, } | { "type": "write_fact", session: SessionId, fact: FactId | null, text: string, } | { "type": "remove_fact", session: SessionId, fact: FactId, } | { "type": "attach_file", session: SessionId, path: string, } | { "type": "attach_bytes", session: SessionId, name: string, base64: string, } | { "type": "attach_link", session: SessionId, url: string, } | { "type": "attach_again", session: SessionId, file: string, } | { "type": "read_file", session: SessionId, file: string, spot: Spot, } | { "type": "read_image", blob: string, max_side: number, } | { "type": "import", path: string, } | { "type": "folders_among", paths: Array<string>, } | { "type": "cancel_import", } | { "type": "export", session: SessionId | null, sessions?: Array<SessionId>, format: ExportFormat, path: string | null, labels: ExportLabels, } | { "type": "export_reply", session: SessionId, entry: EntryId, format: ExportFormat, path: string, labels: ExportLabels, } | { "type": "read_settings", } | { "type": "change_setting", key: Array<string>, value: JsonValue, } | { "type": "list_presets", } | { "type": "discover_servers", } | { "type": "connect", connection: Connection, } | { "type": "cancel_connect", } | { "type": "choose_search", choice: SearchChoice, } | { "type": "disconnect", provider: string, } | { "type": "list_models", refresh: boolean, } | { "type": "describe_model", model: string, } | { "type": "list_local_models", } | { "type": "download_model", model: string, } | { "type": "cancel_download", model: string, } | { "type": "add_model_file", path: string, } | { "type": "delete_model", model: string, } | { "type": "list_connectors", } | { "type": "read_connectors", text: string, } | { "type": "add_connector", connector: NewConnector, } | { "type": "start_connector", connector: string, } | { "type": "stop_connector", connector: string, } | { "type": "set_connector_secret", connector: string, name: string, value: string, key_place: KeyPlace, } | { "type": "set_tool_permission", connector: string, tool: string, permission: Permission, } | { "type": "sign_in_to_connector", connector: string, farewell: string, } | { "type": "sign_out_of_connector", connector: string, } | { "type": "remove_connector", connector: string, } | { "type": "read_meaning", session: SessionId | null, } | { "type": "start_meaning", } | { "type": "remove_meaning", } | { "type": "embed_library", } | { "type": "embed_chat", session: SessionId, } | { "type": "list_backups", } | { "type": "back_up_now", } | { "type": "restore_backup", name: string, } | { "type": "delete_backups", names: Array<string>, } | { "type": "read_repair", } | { "type": "fetch_lost", } | { "type": "dismiss_repair", } | { "type": "save_problem_report", path: string, };

export type RequestPart = { kind: RequestPartKind, 
/**
 * Null for what is no message.
 */
role: Role | null, text: string, tool_calls: Array<ToolCall>, };

export type RequestPartKind = "instructions" | "pins" | "tools" | "facts" | "earlier" | "summary" | "recalled" | "message";

export type Role = "user" | "assistant" | "tool";

/**
 * It has no `Debug`, so that the key cannot reach a log.
 */
export type SearchChoice = { service: SearchService, 
/**
 * Unset: the service's usual address.
 */
base_url: string | null, key: string | null, 
/**
 * With no new key, the present one stays, if the service and its origin do.
 */
keep_key: boolean, key_place: KeyPlace, };

export type SearchHit = { session: SessionId, 
/**
 * `session` is then no chat, but a file of this project.
 */
file_of: SessionId | null, title: string, entry: EntryId, role: Role, created_at: number | null, snippet: Array<SnippetPiece>, 
/**
 * The stretch of text that the snippet is taken from.
 */
passage: string, 
/**
 * The name of the attached document that holds it.
 */
document: string | null, 
/**
 * Where it lies in that.
 */
spot: Spot | null, 
/**
 * Revealing it changes the chat's branch.
 */
on_other_branch: boolean, 
/**
 * There is a page after this hit's.
 */
more_follow: boolean, };

export type SearchService = "tavily" | "brave" | "ollama" | "searxng";

export type Sent = { 
/**
 * Present where the request waited for it.
 */
reply: string | null, 
/**
 * Present where the whole chat was read for that reply.
 */
reading: ReadingReport | null, 
/**
 * What the marks in such a reply name, from `[#1]` on.
 */
sources: Array<Citation>, 
/**
 * That reply's sources on the web.
 */
links: Array<Link>, };

/**
 * Such as "Ollama". Unset for a server of no known make.
 */
export type ServiceName = string | null;

export type SessionId = string;

export type SessionSummary = { id: SessionId, 
/**
 * Empty until the first message.
 */
title: string, 
/**
 * On the active branch, tool traffic left out.
 */
messages: number, files: number, 
/**
 * The format that it was imported from.
 */
source: string | null, updated_at: number, pinned: boolean, shelf: Shelf, activity: Activity | null, 
/**
 * Its last turn failed.
 */
failed: boolean, 
/**
 * A list holds projects and their files too.
 */
kind: ChatKind, project: SessionId | null, private: boolean, };

export type SessionView = { summary: SessionSummary, 
/**
 * Null where no model is connected.
 */
model: ModelView | null, options: ChatOptions, ties: TiesView, switches: Switches, 
/**
 * The number of positions on the active branch.
 */
length: number, 
/**
 * The last entry. When it changes other than by growing, the branch has changed.
 */
leaf: EntryId | null, 
/**
 * The state of every position, for the epoch map.
 */
spans: Array<Span>, epochs: Array<EpochMark>, states: StateCounts, pins: Array<PinView>, 
/**
 * The warning to show, until it is dismissed.
 */
reduced: ContextReduced | null, 
/**
 * How many messages `expand` brought back, while that can be undone.
 */
brought_back: number | null, streaming: PartialReply | null, 
/**
 * The last message has no whole reply and nothing is running: offer Retry.
 */
unanswered: boolean, 
/**
 * Retry would go on reading everything.
 */
retry_reads_all: boolean, 
/**
 * Why the last turn failed, or a queued message was refused.
 */
failure: Failure | null, 
/**
 * Present with `failure`.
 */
attempt: FailedAttempt | null, 
/**
 * The last reply ended early: offer Continue.
 */
can_continue: boolean, draft: Draft, 
/**
 * Oldest first.
 */
queue: Array<QueuedMessage>, place: Place | null, 
/**
 * Estimates in US dollars, summaries included.
 */
chat_cost: number, month_cost: number, };

/**
 * A `key` is the setting's path, as a change names it.
 */
export type SettingMistake = { "type": "not_utf8" } | { "type": "malformed", detail: string, } | { "type": "no_such_setting" } | { "type": "not_a_table", key: Array<string>, } | { "type": "out_of_range", key: Array<string>, lowest: number, highest: number, } | { "type": "too_low", key: Array<string>, lowest: number, } | { "type": "shares_over_trigger", key: Array<string>, } | { "type": "not_a_model_name", key: Array<string>, } | { "type": "bad_provider_name", key: Array<string>, } | { "type": "unknown_preset", key: Array<string>, } | { "type": "command_or_url", key: Array<string>, } | { "type": "bad_address", key: Array<string>, cause: AddressFault, };

export type Settings = { 
/**
 * Provider name, `/`, model id.
 */
model: string | null, instructions: string, 
/**
 * What every chat but a temporary one is told of the person.
 */
about_me: string, 
/**
 * Whether models are told today's date, and the day of each message.
 */
send_dates: boolean, 
/**
 * By name. A chat that is given one keeps a copy.
 */
saved_instructions: { [key in string]: string }, providers: { [key in string]: ProviderSettings }, compaction: CompactionPolicy, appearance: Appearance, meaning: MeaningSettings, recall: RecallSettings, web: WebSettings, connectors: { [key in string]: ConnectorSettings }, };

export type SettingsProblem = { "type": "folder_unusable", path: string, detail: string, } | { "type": "unreadable", detail: string, } | { "type": "too_large", most_megabytes: number, } | { "type": "mistake", line: number, cause: SettingMistake, } | { "type": "mend_first", cause: SettingsProblem, } | { "type": "change_refused", cause: SettingMistake, } | { "type": "not_saved", detail: string, } | { "type": "needs_no_connection" } | { "type": "unknown_service" } | { "type": "bad_address", cause: AddressFault, };

export type SettingsView = { settings: Settings, providers: Array<ProviderView>, 
/**
 * What is wrong with the file, and on which line. The last good settings stay in force.
 */
problem: SettingsProblem | null, };

export type Shelf = "active" | "archived" | "trash";

export type SkipReason = { "type": "failed", cause: ImportError, } | { "type": "not_json" } | { "type": "cut_short" } | { "type": "not_unicode" } | { "type": "too_deep", most: number, } | { "type": "too_large", megabytes: number, million_values: number, } | { "type": "log_too_large", gigabytes: number, million_records: number, } | { "type": "not_a_chat" } | { "type": "empty_file" } | { "type": "only_zeros" } | { "type": "web_page" } | { "type": "not_an_export" } | { "type": "gemini_as_web_page" } | { "type": "no_messages" } | { "type": "unknown_role", role: string, } | { "type": "file_unread", name: string, } | { "type": "damaged_or_empty" } | { "type": "damaged", detail: string, } | { "type": "breaks_rule", cause: BrokenRule, } | { "type": "rest_missing", messages: number, } | { "type": "stray_part" } | { "type": "provider_data_too_large" };

/**
 * What an import left out. `file` is a path within the chosen folder or zip.
 */
export type Skipped = { "type": "part", file: string, place: FilePlace, } | { "type": "chat", title: string, file: string, place: FilePlace, } | { "type": "attached_file", file: string, place: FilePlace, } | { "type": "more_parts", count: number, file: string, };

export type SkippedItem = { thing: Skipped, reason: SkipReason, };

export type SnippetPiece = { text: string, matched: boolean, };

/**
 * Positions `start..end` of a branch, all in one state.
 */
export type Span = { start: number, end: number, state: MessageState, };

/**
 * A place in a document. Bytes are of its text.
 */
export type Spot = { "type": "from", byte: number, } | { "type": "page", number: number, } | { "type": "passage", start: number, end: number, };

export type StateCounts = { verbatim: number, summarized: number, set_aside: number, released: number, excluded: number, };

export type StepEnd = "done" | "failed" | "refused" | "not_allowed" | "not_run" | "interrupted";

/**
 * A call together with how it ended.
 */
export type StepView = { action: Action, 
/**
 * Null for a call that another app recorded with no result after it.
 */
end: StepEnd | null, 
/**
 * As the model wrote them. Empty where no call asked for it.
 */
arguments: string, failure: Failure | null, links: Array<Link>, 
/**
 * The model was given only the start. The entry's first attachment is the whole.
 */
in_part: boolean, 
/**
 * It came from outside, so it is recalled, and can be excluded.
 */
is_material: boolean, };

export type StoreError = { "type": "no_such_chat", id: SessionId, } | { "type": "no_such_message", id: EntryId, } | { "type": "no_such_file" } | { "type": "no_such_backup", name: string, } | { "type": "leaf_moved" } | { "type": "too_new", found: number, known: number, } | { "type": "disk_full" } | { "type": "read_only" } | { "type": "busy" } | { "type": "in_use" } | { "type": "gave_way" } | { "type": "damaged" } | { "type": "backup_damaged", name: string, } | { "type": "other", detail: string, };

export type Suggestion = { session: SessionId, title: string, fact: FactId, text: string, said_at: number | null, citation: Citation, };

export type Suggestions = { 
/**
 * Best first. None is from a private chat.
 */
lines: Array<Suggestion>, 
/**
 * The embedding model is here. Without it, no new fact is found.
 */
can_find: boolean, 
/**
 * These have yet to be read for facts.
 */
unread_chats: number, };

export type SummaryVersion = { 
/**
 * For `restore_summary`, with the divider's id.
 */
number: number, summary: string, edited: boolean, created_at: number, };

/**
 * What is on in a chat or project: by its own choice, else by its project's, else by the settings.
 */
export type Switches = { web: boolean, 
/**
 * Every connector of the settings.
 */
connectors: { [key in string]: boolean }, };

export type Theme = "system" | "light" | "dark";

/**
 * How hard a model that reasons should think.
 */
export type Thinking = "least" | "usual" | "most";

export type TiesView = { walls: Walls, project: ChatLink | null, 
/**
 * The chat that it continues.
 */
parent: ChatLink | null, 
/**
 * That was deleted for good, or was not imported with it.
 */
parent_is_gone: boolean, continuations: Array<ChatLink>, 
/**
 * By its own choice, or else by the settings.
 */
across_chats: boolean, 
/**
 * It has other chats to draw on, and no wall of its own against that.
 */
may_draw: boolean, 
/**
 * It then draws on nothing without `walls.past_fresh_start`.
 */
had_fresh_start: boolean, 
/**
 * All its turns went to models on this computer, so it is recalled to no other without `walls.may_leave`.
 */
only_here: boolean, };

export type TimelineEntry = { id: EntryId, position: number, role: Role, 
/**
 * False for tool results, and for replies that only call tools.
 */
spoken: boolean, text: string, 
/**
 * How many characters were cut from the end of `text`.
 */
more_chars: number, 
/**
 * Present on the line that begins a continued chat: the other's title, which may be empty.
 */
continued_from: string | null, reasoning: string, 
/**
 * A result's own. A reply has those of its calls that no result follows.
 */
steps: Array<StepView>, 
/**
 * The pages that a reply's turn read, and then those that its searches found.
 */
sources: Array<Link>, attachments: Array<AttachmentView>, state: MessageState, pinned: boolean, 
/**
 * Damage has cost this message. Its text is only a note for the model.
 */
lost: boolean, created_at: number | null, model: string | null, ending: Ending, 
/**
 * A reply whose text the person has changed.
 */
edited: boolean, 
/**
 * Present where it has siblings.
 */
branch: Branch | null, 
/**
 * What was brought back for this reply, best first. `describe_citations` tells more.
 */
recalled: Array<Citation>, 
/**
 * The best few of those that are in files.
 */
cited_files: Array<CitedFile>, 
/**
 * The files of whose tables it was shown only some rows.
 */
some_rows_of: Array<string>, 
/**
 * How many of those are notes and headings of chapters.
 */
recalled_chapters: number, 
/**
 * How many other chats and project files they are from.
 */
recalled_elsewhere: number, 
/**
 * Present on a reply for which the whole chat was read.
 */
reading: ReadingReport | null, 
/**
 * Drawn below this entry, oldest first.
 */
dividers: Array<Divider>, 
/**
 * Those that stood below it and were undone.
 */
undone: Array<Divider>, };

export type ToolCall = { id: string, name: string, 
/**
 * As the model wrote them, so not always valid JSON.
 */
arguments: string, };

export type Unfit = { "type": "malformed" } | { "type": "too_large" } | { "type": "argument_name", argument: string, } | { "type": "duplicate" };

/**
 * A tool that no model is offered, since a provider would refuse the whole request.
 */
export type UnfitTool = { name: string, cause: Unfit, };

export type UnreadableChat = { id: SessionId, title: string, };

export type UnseenPages = { 
/**
 * The file's.
 */
name: string, pages: Array<number>, };

export type Walls = { 
/**
 * Nothing leaves the chat, or the project.
 */
private: boolean, 
/**
 * Whether it draws on all chats. None follows the settings.
 */
across_chats: boolean | null, 
/**
 * It draws on others although it has had a fresh start.
 */
past_fresh_start: boolean, 
/**
 * It may be recalled into a request to another computer, though its own turns all stayed on this one.
 */
may_leave: boolean, };

export type Wanted = { entry: EntryId, fate: Fate, };

/**
 * A `site` is a host's name, without the rest of the address.
 */
export type WebError = { "type": "not_an_address" } | { "type": "holds_credentials" } | { "type": "address_too_long", most: number, } | { "type": "not_public", url: string, } | { "type": "no_such_site", site: string, } | { "type": "unreachable", site: string, detail: string, } | { "type": "too_slow", site: string, seconds: number, } | { "type": "too_large", site: string, megabytes: number, } | { "type": "too_many_redirects", site: string, } | { "type": "bad_redirect", site: string, } | { "type": "no_such_page", site: string, } | { "type": "visit_refused", site: string, status: number, } | { "type": "site_failed", site: string, status: number, } | { "type": "empty_query" } | { "type": "address_needed", service: SearchService, } | { "type": "bad_service_address", service: SearchService, } | { "type": "key_needed", service: SearchService, } | { "type": "key_gone", service: SearchService, } | { "type": "key_variable_empty", variable: string, } | { "type": "key_malformed" } | { "type": "key_refused", service: SearchService, } | { "type": "keyless_limit", service: SearchService, } | { "type": "rate_limit", service: SearchService, } | { "type": "json_switched_off" } | { "type": "engines_down" } | { "type": "service_moved", service: SearchService, origin: string, } | { "type": "search_failed", service: SearchService, status: number, detail: string, } | { "type": "not_results", service: SearchService, } | { "type": "models", error: ModelsError, };

export type WebSettings = { 
/**
 * For a chat that has no choice of its own.
 */
enabled: boolean, 
/**
 * Unset until the person has been told who sees the queries. Then Tavily is used.
 */
search: SearchService | null, base_url: string | null, api_key_env: string | null, 
/**
 * Set on giving a key, so that the keychain is opened only for a service that has one.
 */
key_kept: boolean, };

export type WindowSource = "override" | "server" | "chosen" | "catalog" | "guess" | "learned" | "chat_limit";

export type Wishes = { 
/**
 * These come first, and whole where they fit.
 */
wanted: Array<EntryId>, 
/**
 * Each bars all that overlaps it.
 */
unwanted: Array<Citation>, 
/**
 * The whole chat is read for it. This is asked for in sending, so no draft keeps it.
 */
read_all?: boolean, };

/**
 * How freely it should write.
 */
export type Writing = "precise" | "usual" | "inventive";
