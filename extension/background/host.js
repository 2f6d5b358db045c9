// The one connection to the native host. It opens on demand, and closes when nothing needs it.

const HOST_NAME = "org.pageglean.host";
const PROTOCOL = 1;
// The first that knows every request made here.
const OLDEST_HOST = "0.2.0";
const PIECE_CHARACTERS = 400_000;
const REPLY_MILLISECONDS = 5 * 60_000;
const GREETING_MILLISECONDS = 60_000;
// A broken host must not be started once for every tab.
const RETRY_MILLISECONDS = 1000;
// Closing frees the host's memory, and lets the browser stop this script too.
const IDLE_MILLISECONDS = 15 * 60_000;

export class HostError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

class Connection {
  #port = chrome.runtime.connectNative(HOST_NAME);
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  /** @type {string[]} */
  #pieces = [];
  #lastId = 0;
  isClosed = false;

  constructor() {
    this.#port.onMessage.addListener((message) => this.#receive(message));
    this.#port.onDisconnect.addListener((port) => {
      // Chromium and Firefox each have their own place for the reason.
      const error = chrome.runtime.lastError ?? /** @type {{error?: Error}} */ (port).error;
      this.#end(failureOf(error?.message ?? ""));
    });
  }

  /** @param {string} type @param {object} fields @param {number} patience
   * @param {(part: any) => void} [onEarly] */
  request(type, fields, patience, onEarly) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      /** @param {Reply} reply */
      const settle = ({ result, error, early }) => {
        if (early) return onEarly?.(early);
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new HostError(error.code, error.message));
        else resolve(result);
      };
      const timeout = { code: "host_silent", message: "The host did not answer." };
      const timer = setTimeout(() => this.close(timeout), patience);
      this.#waiting.set(id, settle);
      try {
        this.#send({ ...fields, protocol: PROTOCOL, id, type });
      } catch {
        // The port is closed, and the disconnection that says why is on its way.
      }
    });
  }

  /** @param {Failure} failure */
  close(failure = { code: "host_stopped", message: "The connection was closed." }) {
    this.#port.disconnect();
    this.#end(failure);
  }

  /** @param {object} message */
  #send(message) {
    const text = JSON.stringify(message);
    if (text.length <= PIECE_CHARACTERS) return this.#port.postMessage(message);
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = start + PIECE_CHARACTERS;
      if (!text.slice(start, end).isWellFormed()) end++;
      this.#port.postMessage({ piece: text.slice(start, end), last: end >= text.length });
    }
  }

  /** @param {Reply & {id?: number | null, piece?: string, last?: boolean}} message */
  #receive(message) {
    if (message.piece === undefined) {
      // The host answers in order, so a reply to what it could not read is for the oldest request.
      const [oldest] = this.#waiting.keys();
      this.#waiting.get(message.id ?? oldest)?.(message);
      return;
    }
    this.#pieces.push(message.piece);
    if (message.last) this.#receive(JSON.parse(this.#pieces.splice(0).join("")));
  }

  /** @param {Failure} error */
  #end(error) {
    this.isClosed = true;
    for (const settle of [...this.#waiting.values()]) settle({ error });
  }
}

/** @param {string} message What the browser said as it closed the port. */
function failureOf(message) {
  if (/not found|No such native|forbidden/.test(message)) return { code: "host_missing", message };
  if (/unexpected error/.test(message)) return { code: "host_moved", message };
  return { code: "host_stopped", message: message || "The host has exited." };
}

export class Host {
  /** Told of each attempt to connect. @type {(outcome: Protocol.Greeting | HostError) => void} */
  onOutcome = () => {};
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Promise<Connection> | null} */
  #opening = null;
  #retryAt = 0;
  #idleTimer = 0;

  /** @type {Asking<Protocol.Requests>} */
  request = (type, ...[fields]) => this.#ask(type, fields ?? {});

  /** Record a page, and hear of its highlights before it is stored, if the host can tell them.
   * @param {Protocol.Requests["record"]["fields"]} fields
   * @param {(recorded: Protocol.Recorded) => void} onEarly
   * @returns {Promise<Protocol.Recorded>} */
  record(fields, onEarly) {
    return this.#ask("record", { ...fields, early: true }, onEarly);
  }

  /** @param {string} type @param {object} fields @param {(part: any) => void} [onEarly] */
  async #ask(type, fields, onEarly) {
    if (!this.#opening || (this.#connection?.isClosed && Date.now() >= this.#retryAt)) {
      this.#opening = this.#open();
    }
    const connection = await this.#opening;
    if (connection.isClosed) throw new HostError("host_stopped", "The host has exited.");
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => connection.close(), IDLE_MILLISECONDS);
    return connection.request(type, fields, REPLY_MILLISECONDS, onEarly);
  }

  async #open() {
    const connection = new Connection();
    this.#connection = connection;
    this.#retryAt = Infinity;
    try {
      /** @type {Protocol.Greeting} */
      const greeting = await connection.request("hello", {}, GREETING_MILLISECONDS);
      if (!greeting.protocols.includes(PROTOCOL)) {
        const older = Math.max(...greeting.protocols) < PROTOCOL ? "host" : "extension";
        throw new HostError(`${older}_outdated`, `The host is version ${greeting.version}.`);
      }
      if (greeting.version.localeCompare(OLDEST_HOST, "en", { numeric: true }) < 0) {
        throw new HostError("host_outdated", `The host is version ${greeting.version}.`);
      }
      this.#retryAt = 0;
      void chrome.storage.local.set({ hasMetHost: true });
      this.onOutcome(greeting);
      return connection;
    } catch (caught) {
      const error = /** @type {HostError} */ (caught);
      connection.close();
      // Chromium says "not found" both of a host never installed and of one that has gone.
      const { hasMetHost } = await chrome.storage.local.get("hasMetHost");
      if (error.code === "host_missing" && hasMetHost) error.code = "host_moved";
      this.#retryAt = Date.now() + RETRY_MILLISECONDS;
      this.onOutcome(error);
      throw error;
    }
  }
}

export const host = new Host();
