// A room's socket: it reconnects by itself, notices silence, and knows the server's time.

import { root } from "../web/api.js";

const PING_MS = 15_000;
const SILENCE_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
const RATE_LIMITED = 4429;
const REFUSED = [4403, 4404];
const SIGNED_OUT = 4401;
/** The errors that come just before those closes. */
const PARTING_WORDS = ["forbidden", "not_found", "unauthenticated"];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #lastClose = 0;
  #retry = 0;
  #silence = 0;
  #ended = false;
  #reason = "";
  /** @type {number | null} The server's time less performance.now(). */
  #offset = null;

  /**
   * @param {string} code
   * @param {(message: any) => void} onMessage also gets `{type: "lost"}` while it retries, and
   *   `{type: "refused", code, reason}` when it has given up
   */
  constructor(code, onMessage) {
    this.url = `${location.origin.replace("http", "ws")}${root}ws/games/${code}/`;
    this.onMessage = onMessage;
  }

  start() {
    this.reconnect();
    setInterval(() => this.#socket && this.probe(), PING_MS);
    addEventListener("online", () => this.probe());
    addEventListener("offline", () => this.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.probe());
  }

  /** The server's time in milliseconds, once known. The device's own clock may be wrong. */
  now() {
    return this.#offset === null ? null : this.#offset + performance.now();
  }

  /**
   * @param {object} message
   * @returns {boolean} whether there was a socket to take it
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Asks for a sign of life: a phone that slept may hold a socket that only looks open. */
  probe() {
    if (this.#ended) return;
    if (!this.#socket) this.reconnect();
    else if (this.send({ type: "ping" })) this.#expectAnswer();
  }

  reconnect() {
    this.#drop();
    this.#ended = false;
    this.#socket = new WebSocket(this.url);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#lose(code);
    this.#expectAnswer();
  }

  /** @param {any} message */
  #hear(message) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type === "heartbeat") {
      this.#failures = this.#lastClose = 0;
      this.#offset = Date.parse(message.now) - performance.now();
    }
    const parting = message.type === "error" && PARTING_WORDS.includes(message.error.code);
    if (parting) this.#reason = message.error.message;
    else this.onMessage(message);
  }

  #expectAnswer() {
    // More patience after each failure, so that a very slow line still gets through.
    const patience = SILENCE_MS * Math.min(1 + this.#failures, 4);
    this.#silence ||= setTimeout(() => this.#lose(0), patience);
  }

  /** @param {number} code */
  #lose(code) {
    this.#drop();
    // Logging in from another tab also signs this socket out, and one more try finds the new cookie.
    this.#ended = REFUSED.includes(code) || (code === SIGNED_OUT && this.#lastClose === code);
    this.#lastClose = code;
    if (this.#ended) return this.onMessage({ type: "refused", code, reason: this.#reason });
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    const wait = code === RATE_LIMITED ? 4 * LONGEST_RETRY_MS : backOff;
    // Spread out, or a restarted server would meet every browser at once.
    this.#retry = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
    this.onMessage({ type: "lost" });
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
