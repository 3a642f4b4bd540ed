import type { WebError } from "../../api/types";
import { formatNumber } from "../format";
import { searchServiceNames as names } from "../searchServices";
import { modelsErrors } from "./models";
import { type Wording, word } from "./wording";

export const webErrors: Wording<WebError> = {
  not_an_address: () => "That is not a web address. It must start with http:// or https://.",
  holds_credentials: () => "An address that holds a name or password is not opened.",
  address_too_long: ({ most }) => `The address is longer than ${formatNumber(most)} characters.`,
  not_public: ({ url }) =>
    `${url} is on this computer or a private network, so it is not opened without your permission.`,
  no_such_site: ({ site }) =>
    `${site} was not found. Check the address, and your connection to the internet.`,
  unreachable: ({ site, detail }) => `${site} could not be reached: ${detail}.`,
  too_slow: ({ site, seconds }) =>
    `${site} did not finish its answer within ${formatNumber(seconds)} seconds.`,
  too_large: ({ site, megabytes }) =>
    `${site} sent more than ${formatNumber(megabytes)} MB, which is too much to read.`,
  too_many_redirects: ({ site }) =>
    `${site} kept sending the visit on to other addresses. It may need cookies, which are not kept.`,
  bad_redirect: ({ site }) => `${site} sent the visit on to something that cannot be opened as a web page.`,
  no_such_page: ({ site }) => `${site} has no page at that address.`,
  visit_refused: ({ site, status }) =>
    `${site} refused the visit (HTTP ${status}). It may need a sign-in, or let only browsers in.`,
  site_failed: ({ site, status }) => `${site} answered with an error (HTTP ${status}).`,
  empty_query: () => "There is nothing to search for.",
  address_needed: ({ service }) => `${names[service]} needs the address of your server.`,
  bad_service_address: ({ service }) =>
    `The address of ${names[service]} must start with http:// or https://, and hold no name or password.`,
  key_needed: ({ service }) => `${names[service]} needs a key. You can give it in Settings, under Web.`,
  key_gone: ({ service }) =>
    `The key for ${names[service]} is no longer here. Give it again in Settings, under Web.`,
  key_variable_empty: ({ variable }) =>
    `The variable ${variable}, which should hold the key for searching the web, is empty.`,
  key_malformed: () => "The key holds spaces or characters that no key has. Copy it again.",
  key_refused: ({ service }) =>
    `${names[service]} did not accept the key. Check that it is whole and still valid.`,
  keyless_limit: ({ service }) =>
    `${names[service]} allows no more searches without a key for now. Try later, or add a key in Settings.`,
  rate_limit: ({ service }) =>
    `${names[service]} allows no more searches for now. Try later, or choose another service in Settings.`,
  json_switched_off: () =>
    "This SearXNG server does not answer apps. Whoever runs it can add json to search.formats in its settings.yml.",
  engines_down: () => "None of the search engines behind this SearXNG server answered. Try later.",
  service_moved: ({ service, origin }) =>
    `${names[service]} has moved to ${origin}. If you trust that address, use it instead.`,
  search_failed: ({ service, status, detail }) =>
    `${names[service]} answered with an error (HTTP ${status}). ${detail}`,
  not_results: ({ service }) =>
    `The answer from ${names[service]} holds no search results. Check its address.`,
  models: ({ error }) => word(modelsErrors, error),
};
