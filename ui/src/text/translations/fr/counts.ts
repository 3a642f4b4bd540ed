import { pagesIn, plural, wordsIn } from "../../format";

export const chats = (count: number) => plural(count, "# discussion", "# discussions");
export const messages = (count: number) => plural(count, "# message", "# messages");
export const files = (count: number) => plural(count, "# fichier", "# fichiers");
export const tokens = (count: number) => plural(count, "# jeton", "# jetons");
export const characters = (count: number) => plural(count, "# caractère", "# caractères");
export const seconds = (count: number) => plural(count, "# seconde", "# secondes");
export const aboutPages = (length: number) => plural(pagesIn(length), "environ # page", "environ # pages");
export const aboutWords = (length: number) => plural(wordsIn(length), "environ # mot", "environ # mots");
export const moreRoom = (limited: boolean) =>
  limited ? "augmentez la limite de mémoire" : "choisissez un modèle doté de plus de mémoire";
