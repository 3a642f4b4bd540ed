import type { SearchService } from "../api/types";

/** The same in every language. */
export const searchServiceNames: Record<SearchService, string> = {
  tavily: "Tavily",
  brave: "Brave Search",
  ollama: "Ollama",
  searxng: "SearXNG",
};
