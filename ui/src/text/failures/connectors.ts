import type { ConnectorError, PasteProblem, Unfit } from "../../api/types";
import { formatNumber } from "../format";
import { productWith } from "../products";
import { modelsErrors } from "./models";
import { type Wording, word } from "./wording";

const lastWords = (words: string) => (words ? ` It last wrote:\n${words}` : "");

export const pasteProblems: Wording<PasteProblem> = {
  too_long: ({ most_kilobytes }) => `That is longer than ${formatNumber(most_kilobytes)} KB.`,
  malformed: ({ detail }) => `That is neither a web address nor a connector’s JSON (${detail}).`,
  no_connector: () => "That names no connector: nothing in it has a “command” or a “url”.",
  retired_transport: ({ name }) =>
    `${name} uses SSE, a way of connecting that has been retired. Look for its “streamable HTTP” address, which often ends in /mcp.`,
  no_name: () => "The connector needs a name.",
  name_taken: ({ name }) => `There is already a connector called ${name}. Choose another name.`,
  unfilled: ({ blank }) => `Fill in ${blank} first.`,
};

export const connectorErrors: Wording<ConnectorError> = {
  unknown: ({ connector }) => `There is no connector called ${connector}.`,
  program_missing: ({ program }) =>
    `The connector needs the program ${program}, which was not found on this computer. Install ${productWith(program)}, then open Throughline again.`,
  not_started: ({ program, detail }) => `The program ${program} could not be started (${detail}).`,
  exited: ({ code, last_words }) =>
    (code === null ? "The connector’s program ended." : `The connector’s program ended with code ${code}.`) +
    lastWords(last_words),
  start_timed_out: ({ seconds, last_words }) =>
    `The connector was not ready within ${formatNumber(seconds)} seconds.${lastWords(last_words)}`,
  timed_out: ({ seconds }) => `The tool did not answer within ${formatNumber(seconds)} seconds.`,
  unreachable: ({ detail }) =>
    `The connector could not be reached (${detail}). Check its address and the internet connection.`,
  status: ({ status }) =>
    status === 404 || status === 405
      ? `No connector answers at that address (HTTP ${status}). Check the address, which often ends in /mcp.`
      : `The connector’s server did not do what was asked (HTTP ${status}).`,
  session_ended: () => "The connector’s server had ended the session, so nothing ran. Try again.",
  unusable: ({ detail }) => `The connector gave no usable answer (${detail}).`,
  too_large: ({ most_megabytes }) =>
    `The connector’s answer is larger than ${formatNumber(most_megabytes)} MB.`,
  too_many_tools: ({ most }) => `The connector has more than ${formatNumber(most)} tools.`,
  stopped: () => "The connector was stopped.",
  interrupted: ({ cause }) => word(connectorErrors, cause),
  sign_in_needed: () => "The connector needs you to sign in.",
  sign_in_failed: ({ detail }) => `Signing in failed (${detail}).`,
  sign_in_timed_out: ({ minutes }) => `Signing in was not finished within ${formatNumber(minutes)} minutes.`,
  no_sign_in: () =>
    "This connector offers no sign-in. If it needs a key, add it with the JSON that its makers publish.",
  client_id_needed: () =>
    "This service does not let apps register themselves. Remove the connector, and add it again with a client ID from the service.",
  secret_missing: ({ name }) =>
    `The connector’s secret ${name} is not in the keychain. Enter it again in Settings.`,
  bad_header: ({ name }) => `The header ${name} holds characters that cannot be sent.`,
  not_added: ({ cause }) => word(pasteProblems, cause),
  models: ({ error }) => word(modelsErrors, error),
};

export const unfitTools: Wording<Unfit> = {
  malformed: () => "Its definition is malformed.",
  too_large: () => "Its definition is too large, or nested too deeply.",
  argument_name: ({ argument }) => `Some providers refuse the name of its argument ${argument}.`,
  duplicate: () => "Another of the connector’s tools has the same name.",
};
