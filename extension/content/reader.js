// Read the page when asked: check that it may be recorded, send it, and paint the answer.

// How long an application gets to finish replacing a page that has only partly changed.
const TURNOVER_MILLISECONDS = 2000;
// And how long if every value of the old page still stands, as under a new heading or a spinner.
const SLOW_TURNOVER_MILLISECONDS = 8000;
// Applications answer every address with a success, and only then say that there is no page.
const NOT_FOUND_TITLE =
  /^(?:404\W+)?(?:page not found|(?:お探しの|ご?指定の)?ページ[がは]見つかりません(?:でした)?)\s*(?:$|[-–—|｜·。])/i;
const RETRY_MILLISECONDS = [1000, 4000, 15_000];

/**
 * @typedef {object} OpenVisit
 * @property {string} key
 * @property {string} url
 * @property {string} referrer
 * @property {number} openedAt
 * @property {boolean} isReturn Reloaded, restored or come back to, rather than newly opened.
 * @property {VisitView} view
 * @property {VisitStamp} [stamp] Set once the visit is stored.
 * @property {number} [digest]
 * @property {PairRanges[]} [pairs]
 */

/** @typedef {{admit: Admission, record: Recorded, withhold: null, styleShadowRoots: void}} PageAnswers */

class Reader {
  painter = new Painter();
  watcher = new Watcher(
    () => this.read(),
    (node) => this.painter.verify(node),
  );
  /** @type {TabState} */
  state = { phase: "reading" };
  /** @type {Set<() => void>} */
  stateListeners = new Set();

  /** @type {(Document | ShadowRoot)[]} */
  #roots = [document];
  #facts = new PageFacts();
  /** @type {OpenVisit | null} */
  #visit = null;
  /** What the latest reading showed, and of which page. @type {{key: string, text: ShownText} | null} */
  #shown = null;
  /** The latest text of a page that was not private. @type {ShownText | null} */
  #harmlessText = null;
  /** @type {PrivateText | null} */
  #privateText = null;
  /** It stays private when its signs scroll away. @type {{key: string, kind: Refusal} | null} */
  #privatePage = null;
  /** What the host is storing. @type {{digest: number, snapshot: LiveSnapshot, isShown: boolean} | null} */
  #sent = null;
  /** @type {Promise<void> | undefined} */
  #earlyPainting;
  #turnoverTimer = 0;
  #arrival = { at: performance.timeOrigin, isReturn: wasReturnedTo(), isRewrite: false };
  #loadedAt = 0;
  #insistedOn = "";
  #failures = 0;
  #isReading = false;
  #isDue = false;
  #hasShadowStyles = false;

  /** Those of the latest reading, less the frames that have since loaded another page. */
  get roots() {
    return this.#roots.filter(isAlive);
  }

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
    // A page that was forgotten is stored anew.
    if (this.#visit) this.#visit.stamp = undefined;
    this.reread();
  }

  /** The host has found the pairs, and is still storing the page.
   * @param {number} digest @param {PairRanges[]} pairs */
  paintEarly(digest, pairs) {
    if (this.#sent?.digest !== digest) return;
    const { snapshot, isShown } = this.#sent;
    // The reply is painted too, and meets any trouble that this does.
    this.#earlyPainting = inSlices(this.painter.paint(snapshot, pairs, isShown)).catch(() => {});
  }

  /** @param {string} navigationType As the Navigation API names it. */
  noteNavigation(navigationType) {
    const [isReturn, isRewrite] = ["traverse", "replace"].map((type) => type === navigationType);
    this.#arrival = { at: Date.now(), isReturn, isRewrite };
    this.watcher.noteChange();
    // Players and maps rewrite their address all the time.
    this.watcher.shortenRest(isRewrite ? LONGEST_REST_WHILE_SCROLLING : 0);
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
    const admission = await askBackground({ type: "admit", url, isInsisted });
    const { key, refusal } = admission;
    if (refusal && admission.isWholeSite) {
      this.watcher.stop();
      return this.#refuse(refusal, admission, url);
    }

    // The first admission is asked for while the page loads, and may be out of date by the end.
    if (document.readyState === "loading") {
      await documentParsed();
      this.#isDue ||= document.hidden || location.href !== url;
      if (this.#isDue) return;
    }
    this.#loadedAt ||= Date.now();
    this.watcher.watch([document]);
    const whole = await LiveSnapshot.take();
    this.#roots = whole.roots;
    this.watcher.watch(whole.roots);
    const isTrusted = isInsisted || "trust" in admission.rules;
    if (isTrusted) this.#privateText = null;
    if (isTrusted || this.#privatePage?.key !== key) this.#privatePage = null;
    const privateKind = isTrusted
      ? null
      : (refusal ??
        this.#privatePage?.kind ??
        (await inSlices(privateKindOf(whole, admission.isReference))));
    if (location.href !== url) return this.watcher.noteChange();
    if (privateKind) return this.#withhold(privateKind, admission, url, whole);
    // A dead link must not replace the copy that was stored while it lived.
    if (!isInsisted && isErrorPage()) {
      const isPassing = (documentLoad().responseStatus ?? 0) >= 500;
      if (!isPassing && this.#shown?.key !== key) tellWithheld(url, "errorPage");
      this.#refuse("errorPage", admission, url);
      return this.#remember(key, whole);
    }

    const part = await this.#partBelongingTo(key, url, whole, isInsisted);
    if (!part) return;
    const { visit, snapshot, isAddition } = part;
    const hasChanged = await this.#record(visit, snapshot, isInsisted, admission.highlights);
    if (!visit.pairs) {
      this.watcher.stop();
      this.#refuse("forgotten", admission, url);
      return this.#remember(key, whole);
    }
    await inSlices(this.painter.paint(snapshot, visit.pairs, admission.highlights));
    const revision = (this.state.revision ?? 0) + Number(hasChanged);
    const { truncated } = snapshot;
    this.#setState({ phase: "recorded", url: visit.url, admission, revision, truncated });
    await this.#styleShadowRoots();
    if (!isAddition) await this.#remember(visit.key, whole);
  }

  /**
   * The visit that the document now shows and the text that is its own, or null if the document
   * still shows the page before, or nothing yet.
   * @param {string} key @param {string} url @param {LiveSnapshot} whole @param {boolean} isInsisted
   */
  async #partBelongingTo(key, url, whole, isInsisted) {
    const earlier = isInsisted ? null : this.#textBefore(key);
    const change = earlier ? await inSlices(earlier.compare(whole)) : "replaced";
    const isNewPage = change === "replaced" || change === "altered";
    // Shops and analytics rewrite the query of a page that stays what it was.
    const isRewritten =
      !isNewPage && this.#arrival.isRewrite && this.#visit && samePath(this.#visit.url, url);
    if (!isRewritten && change === "same") return null;
    if (!isRewritten && change !== "replaced") {
      const hasMoved = change === "altered" && !samePath(this.#visit?.url ?? url, url);
      const isSlow =
        hasMoved && earlier && (await inSlices(earlier.shareOfValuesGone(whole))) === 0;
      if (this.#awaitsTurnover(isSlow ? SLOW_TURNOVER_MILLISECONDS : undefined)) return null;
    }
    const ongoing = this.#visit?.key === key || isRewritten ? this.#visit : null;
    const overlays = ongoing?.view.foreignOverlays(whole) ?? [];

    const isAddition = !isNewPage && !isRewritten;
    /** @param {Text} text */
    const isLeftOut = (text) =>
      !!(this.#privateText?.includes(text) || (isAddition && earlier?.includes(text)));
    const isPartial = isAddition || this.#privateText || overlays.length > 0;
    const snapshot = isPartial ? await LiveSnapshot.take(isLeftOut, overlays) : whole;
    if (location.href !== url) return null;
    // A blank page is about to fill, or to redirect.
    if (!snapshot.hasText && (whole.hasText || this.#awaitsTurnover())) return null;
    if (ongoing) await inSlices(ongoing.view.follow(snapshot, this.#shown?.text));
    if (!this.#visit || !ongoing) {
      const view = new VisitView(whole, change === "altered" ? earlier : null);
      const referrer = this.#visit?.url ?? document.referrer;
      const { at, isReturn } = this.#arrival;
      this.#visit = { key, url, referrer, openedAt: Math.floor(at), isReturn, view };
    }
    return { visit: this.#visit, snapshot, isAddition };
  }

  /** @param {string} key */
  #textBefore(key) {
    return this.#shown?.key === key ? null : this.#shown?.text;
  }

  /** Whether the address is still new. If so, the page is read again when it no longer is. */
  #awaitsTurnover(patience = TURNOVER_MILLISECONDS) {
    const wait = Math.max(this.#arrival.at, this.#loadedAt) + patience - Date.now();
    clearTimeout(this.#turnoverTimer);
    if (wait > 0) this.#turnoverTimer = setTimeout(() => this.read(), wait);
    return wait > 0;
  }

  /** Whether the page had changed, and so was sent.
   * @param {OpenVisit} visit @param {LiveSnapshot} snapshot @param {boolean} isInsisted
   * @param {boolean} isShown Whether highlights are. */
  async #record(visit, snapshot, isInsisted, isShown) {
    const facts = {
      ...this.#facts.of(visit.key, snapshot),
      truncated: snapshot.truncated,
      version: RULES.version,
      view: visit.view.number,
    };
    const digest = hashOf(JSON.stringify(facts), await inSlices(snapshot.digest()));
    if (digest === visit.digest) return false;
    const nodes = await inSlices(snapshot.serialize());
    const { url, referrer, openedAt, isReturn, stamp } = visit;
    const sent = { url, referrer, openedAt, isReturn, stamp, isInsisted, facts, nodes, digest };
    this.#sent = { digest, snapshot, isShown };
    const recorded = await askBackground({ type: "record", ...sent }).finally(() => {
      this.#sent = null;
      return this.#earlyPainting;
    });
    if (recorded.refusal && recorded.refusal !== "forgotten") {
      throw new Error(`The rules changed while the page was read: ${recorded.refusal}.`);
    }
    visit.stamp = recorded.stamp;
    visit.digest = recorded.refusal ? undefined : digest;
    visit.pairs = recorded.refusal ? undefined : recorded.highlights;
    if (recorded.refusal) this.#insistedOn = "";
    return true;
  }

  /** @param {string} key @param {LiveSnapshot} snapshot @param {boolean} [isPrivate] */
  async #remember(key, snapshot, isPrivate = false) {
    const text = await inSlices(ShownText.of(snapshot, (node) => this.painter.holdsValue(node)));
    this.#shown = { key, text };
    if (!isPrivate) this.#harmlessText = text;
  }

  /**
   * What a private page shows must not be stored as part of the next one, so it is followed for as
   * long as it is open, in this tab's memory only.
   * @param {Refusal} kind @param {Admission} admission @param {string} url
   * @param {LiveSnapshot} whole
   */
  async #withhold(kind, admission, url, whole) {
    const { key } = admission;
    this.#refuse(kind, admission, url);
    const earlier = admission.refusal ? null : this.#textBefore(key);
    if (earlier && earlier !== this.#harmlessText) {
      // The signs may be those of the private page before, which has yet to make way.
      if ((await inSlices(earlier.compare(whole))) === "same" || this.#awaitsTurnover()) return;
    }
    // A sign-in form gives way to the page behind it, often at the same address.
    if (kind !== "signIn") {
      if (!this.#privatePage && !admission.refusal) {
        tellWithheld(url, kind, this.#visit?.key === key ? this.#visit.stamp : undefined);
      }
      this.#privatePage = { key, kind };
      // Its title and metadata are then known to be its own.
      if (location.href === url) this.#facts.of(key, whole);
      this.#privateText ??= new PrivateText();
      await inSlices(this.#privateText.add(whole, this.#harmlessText));
    }
    await this.#remember(key, whole, true);
  }

  /** @param {Refusal} refusal @param {Admission} admission @param {string} url */
  #refuse(refusal, admission, url) {
    this.painter.clear();
    this.#setState({ phase: "skipped", url, admission, refusal, revision: this.state.revision });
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

/**
 * @template {keyof PageAnswers} Type
 * @param {{type: Type} & Record<string, unknown>} message
 * @returns {Promise<PageAnswers[Type]>}
 */
async function askBackground(message) {
  /** @type {{result: PageAnswers[Type], error?: Failure}} */
  const reply = await chrome.runtime.sendMessage(message);
  if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
  return reply.result;
}

/** So that the host can take back a page that it was sent while that loaded, or note a dead link.
 * @param {string} url @param {Refusal} refusal @param {VisitStamp} [stamp] */
function tellWithheld(url, refusal, stamp) {
  // If the host is down, the next reading says so.
  askBackground({ type: "withhold", url, refusal, stamp }).catch(() => {});
}

/** @returns {Partial<PerformanceNavigationTiming>} */
function documentLoad() {
  return performance.getEntriesByType("navigation")[0] ?? {};
}

function wasReturnedTo() {
  return ["reload", "back_forward"].includes(documentLoad().type ?? "");
}

function isErrorPage() {
  const { name = location.href, responseStatus = 0 } = documentLoad();
  const hasFailed = responseStatus >= 400 && new URL(name).pathname === location.pathname;
  return hasFailed || NOT_FOUND_TITLE.test(document.title);
}

/** @param {string} one @param {string} other */
function samePath(one, other) {
  const [a, b] = [new URL(one), new URL(other)];
  return a.pathname === b.pathname && a.hash === b.hash;
}
