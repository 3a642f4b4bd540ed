//! Searching the web, and fetching a page from a public address.
