const KEY = "suggestions-unseen";

/** From an import until the person has seen a suggestion. Reading a library for them can take hours. */
export const unseenSuggestions = {
  get: () => localStorage.getItem(KEY) === "true",
  set: (unseen: boolean) => localStorage.setItem(KEY, String(unseen)),
};
