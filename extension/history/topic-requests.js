// Themes are named in the interface's language, so every request for them says which it is.

import { ask } from "../common/host.js";
import { t } from "../common/words.js";

/**
 * @param {{parent?: number | null, hidden?: boolean, offset?: number, limit: number}} fields
 * @returns {Promise<{topics: Topic[], regrouping: boolean}>}
 */
export function askTopics(fields) {
  return ask("topics", { ...fields, language: t("language") });
}

/**
 * @param {{topic_id: number, hidden?: boolean, offset?: number, limit: number}} fields
 * @returns {Promise<{topic: Topic, parent: Topic | null, pages: PageLink[]}>}
 */
export function askTopic(fields) {
  return ask("topic", { ...fields, language: t("language") });
}
