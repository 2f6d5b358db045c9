// Read the page when asked: check that it may be recorded, send it, and paint the answer.

// How long an application gets to finish replacing a page that has only partly changed.
const TURNOVER_MILLISECONDS = 2000;
const RETRY_MILLISECONDS = [1000, 4000, 15_000];

/**
 * @typedef {object} OpenVisit
 * @property {string} key
 * @property {string} url
 * @property {string} referrer
 * @property {number} openedAt
 * @property {boolean} isReturn Reloaded, restored or come back to, rather than newly opened.
 * @property {VisitStamp} [stamp] Set once the visit is stored.
 * @property {number} [digest]
 * @property {PairRanges[]} [pairs]
 */

class Reader {
  painter = new Painter();
  watcher = new Watcher(
    () => this.read(),
    (node) => this.painter.verify(node),
  );
  /** @type {TabState} */
  state = { phase: "reading" };
  /** @type {(Document | ShadowRoot)[]} */
  roots = [document];
  /** @type {Set<() => void>} */
  stateListeners = new Set();

  #facts = new PageFacts();
  /** @type {OpenVisit | null} */
  #visit = null;
  /** What the latest reading showed, and of which page. @type {{key: string, text: ShownText} | null} */
  #shown = null;
  #arrival = { at: performance.timeOrigin, isReturn: wasReturnedTo(), isRewrite: false };
  #insistedOn = "";
  #failures = 0;
  #isReading = false;
  #isDue = false;
  #hasShadowStyles = false;

  /** A hidden or prerendered page waits until it is shown. */
  async read() {
    this.#isDue = true;
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.#isDue && document.visibilityState === "visible" && !document.prerendering) {
      this.#isDue = false;
      try {
        await this.#readOnce();
        this.#failures = 0;
      } catch (error) {
        this.#fail(error);
      }
    }
    this.#isReading = false;
  }

  readIfDue() {
    if (this.#isDue) this.read();
  }

  /** Ask the host again even if the page is unchanged, as the user's edits have changed. */
  reread() {
    if (this.#visit) this.#visit.digest = undefined;
    this.read();
  }

  /** Record this page although it looks private. */
  insist() {
    this.#insistedOn = location.href;
    this.read();
  }

  /** @param {string} navigationType As the Navigation API names it. */
  noteNavigation(navigationType) {
    const [isReturn, isRewrite] = ["traverse", "replace"].map((type) => type === navigationType);
    this.#arrival = { at: Date.now(), isReturn, isRewrite };
    this.watcher.noteChange();
    this.watcher.shortenRest(0);
  }

  /** The whole document has come into view, from the back/forward cache or a prerendering.
   * @param {boolean} isReturn */
  noteShown(isReturn) {
    this.#arrival = { at: Date.now(), isReturn, isRewrite: false };
    this.#visit = null;
    this.read();
  }

  async #readOnce() {
    const url = location.href;
    const isInsisted = this.#insistedOn === url;
    /** @type {Admission} */
    const admission = await askBackground({ type: "admit", url, isInsisted });
    const { refusal } = admission;
    if (refusal) return this.#refuse(refusal, admission, url);

    this.watcher.watch([document]);
    const whole = await LiveSnapshot.take();
    this.roots = whole.roots;
    this.watcher.watch(whole.roots);
    const isTrusted = isInsisted || "trust" in admission.rules;
    const privateKind = isTrusted ? null : await inSlices(privateKindOf(whole));
    if (location.href !== url) return this.watcher.noteChange();
    if (privateKind) return this.#refuse(privateKind, admission, url);

    const part = await this.#partBelongingTo(admission.key, url, whole);
    if (!part) return;
    const { visit, snapshot } = part;
    const hasChanged = await this.#record(visit, snapshot, isInsisted);
    if (!visit.pairs) return this.#refuse("forgotten", admission, url);
    await inSlices(this.painter.paint(snapshot, visit.pairs, admission.highlights));
    const revision = (this.state.revision ?? 0) + Number(hasChanged);
    const { truncated } = snapshot;
    this.#setState({ phase: "recorded", url: visit.url, admission, revision, truncated });
    await this.#styleShadowRoots();
    if (snapshot === whole) await this.#remember(visit.key, whole);
  }

  /**
   * The visit that the document now shows and the text that is its own, or null if the document
   * still shows the page before.
   * @param {string} key @param {string} url @param {LiveSnapshot} whole
   */
  async #partBelongingTo(key, url, whole) {
    const earlier = this.#shown?.key === key ? null : this.#shown?.text;
    const change = earlier ? await inSlices(earlier.compare(whole)) : "replaced";
    const isNewPage = change === "replaced" || change === "altered";
    // Shops and analytics rewrite the query of a page that stays what it was.
    if (!isNewPage && this.#visit && this.#arrival.isRewrite && samePath(this.#visit.url, url)) {
      return { visit: this.#visit, snapshot: whole };
    }
    if (change === "same") return null;
    const unsettledFor = this.#arrival.at + TURNOVER_MILLISECONDS - Date.now();
    if (change !== "replaced" && unsettledFor > 0) {
      setTimeout(() => this.read(), unsettledFor);
      return null;
    }
    if (this.#visit?.key !== key) {
      const referrer = this.#visit?.url ?? document.referrer;
      const { at, isReturn } = this.#arrival;
      this.#visit = { key, url, referrer, openedAt: Math.floor(at), isReturn };
    }
    const visit = this.#visit;
    const snapshot = isNewPage
      ? whole
      : await LiveSnapshot.take((text) => !!earlier?.includes(text));
    return location.href === url ? { visit, snapshot } : null;
  }

  /** Whether the page had changed, and so was sent.
   * @param {OpenVisit} visit @param {LiveSnapshot} snapshot @param {boolean} isInsisted */
  async #record(visit, snapshot, isInsisted) {
    const facts = { ...this.#facts.of(visit.key), truncated: snapshot.truncated };
    const digest = hashOf(JSON.stringify(facts), await inSlices(snapshot.digest()));
    if (digest === visit.digest) return false;
    const nodes = await inSlices(snapshot.serialize());
    const { url, referrer, openedAt, isReturn } = visit;
    // Insisting on a page that was forgotten stores it anew.
    const stamp = isInsisted && !visit.pairs ? undefined : visit.stamp;
    const sent = { url, referrer, openedAt, isReturn, stamp, isInsisted, facts, nodes };
    /** @type {Recorded} */
    const recorded = await askBackground({ type: "record", ...sent });
    if (recorded.refusal && recorded.refusal !== "forgotten") {
      throw new Error(`The rules changed while the page was read: ${recorded.refusal}.`);
    }
    visit.stamp = recorded.stamp;
    visit.digest = recorded.refusal ? undefined : digest;
    visit.pairs = recorded.refusal ? undefined : recorded.highlights;
    if (recorded.refusal) this.#insistedOn = "";
    return true;
  }

  /** @param {string} key @param {LiveSnapshot} snapshot */
  async #remember(key, snapshot) {
    const text = await inSlices(ShownText.of(snapshot, (node) => this.painter.holdsValue(node)));
    this.#shown = { key, text };
  }

  /** @param {Refusal} refusal @param {Admission} admission @param {string} url */
  async #refuse(refusal, admission, url) {
    this.painter.clear();
    // A sign-in form gives way to the page behind it, often at the same address.
    if (refusal !== "signIn") this.watcher.stop();
    this.#setState({ phase: "skipped", url, admission, refusal, revision: this.state.revision });
    // What a private page shows must not be stored as the start of the next one. It stays in
    // this tab's memory only, to be compared.
    if (!["paused", "blocked", "not_allowed", "local"].includes(refusal)) {
      await this.#remember(admission.key, await LiveSnapshot.take());
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.watcher.stop();
    // The extension was updated or removed, and this script is left over.
    if (!chrome.runtime?.id) return this.painter.clear();
    const { code = "internal_error", message } = /** @type {Failure} */ (error);
    this.#setState({ phase: "failed", failure: { code, message }, revision: this.state.revision });
    const delay = RETRY_MILLISECONDS[this.#failures++];
    if (delay) setTimeout(() => this.read(), delay);
  }

  /** Firefox applies only user style sheets inside shadow roots. */
  async #styleShadowRoots() {
    if (chrome.dom || this.#hasShadowStyles || !this.roots.some((root) => "host" in root)) return;
    this.#hasShadowStyles = true;
    await askBackground({ type: "styleShadowRoots" });
  }

  /** @param {TabState} state */
  #setState(state) {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    for (const listener of this.stateListeners) listener();
  }
}

/** @param {object} message */
async function askBackground(message) {
  /** @type {Reply} */
  const reply = await chrome.runtime.sendMessage(message);
  if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
  return reply.result;
}

function wasReturnedTo() {
  const [entry] = performance.getEntriesByType("navigation");
  const { type } = /** @type {PerformanceNavigationTiming | undefined} */ (entry) ?? {};
  return type === "reload" || type === "back_forward";
}

/** @param {string} one @param {string} other */
function samePath(one, other) {
  const [a, b] = [new URL(one), new URL(other)];
  return a.pathname === b.pathname && a.hash === b.hash;
}
