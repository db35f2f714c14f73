// The viewer's chat messages, from being written until the server has them. They are sent again
// under the same id, so each arrives once, or stays marked as not sent.

/** @import { ChatMessage, Words } from "./types.js" */
/** @import { Room } from "./room.js" */
import { TAB, load, save } from "../web/storage.js";
import { randomToken } from "./entropy.js";

const SLOW_ANSWER_MS = 2500;
const GIVE_UP_MS = 20_000;
const MOST_KEPT = 20;

/** @typedef {Words & {id: string, failed: boolean}} UnsentMessage */

export class Unsent {
  /**
   * @param {Room} room gets `unsent` after every change
   * @param {string} table
   */
  constructor(room, table) {
    this.room = room;
    this.key = `unsent:${table}`;
    /** @type {UnsentMessage[]} */
    this.messages = load(this.key, TAB) ?? [];
    const underWay = () => this.messages.filter(({ failed }) => !failed);
    for (const message of underWay()) this.#watch(message);

    room.on("heartbeat", () => underWay().forEach((message) => this.#transmit(message)));
    room.on("chat", ({ message }) => this.#strike([message]));
    room.on("chat_history", ({ messages }) => this.#strike(messages));
    room.on("error", ({ id }) => this.#fail(this.messages.find((message) => message.id === id)));
  }

  /** @param {Words} words */
  add(words) {
    const message = { ...words, id: randomToken(), failed: false };
    this.messages = [...this.messages, message].slice(-MOST_KEPT);
    this.send(message);
  }

  /** @param {UnsentMessage} message */
  send(message) {
    message.failed = false;
    this.#transmit(message);
    this.#watch(message);
    this.#changed();
  }

  /** @param {UnsentMessage} message */
  discard(message) {
    this.messages = this.messages.filter((other) => other !== message);
    this.#changed();
  }

  /** @param {UnsentMessage} message */
  #transmit({ id, text, reaction }) {
    this.room.connection.send(text ? { type: "chat", id, text } : { type: "react", id, reaction });
  }

  /** @param {UnsentMessage} message */
  #watch(message) {
    const waits = () => this.messages.includes(message) && !message.failed;
    setTimeout(() => waits() && this.room.connection.probe(), SLOW_ANSWER_MS);
    setTimeout(() => waits() && this.#fail(message), GIVE_UP_MS);
  }

  /** @param {UnsentMessage} [message] */
  #fail(message) {
    if (!message) return;
    message.failed = true;
    this.#changed();
  }

  /** @param {ChatMessage[]} arrived */
  #strike(arrived) {
    const rest = this.messages.filter(({ id }) => !arrived.some(({ sent_as }) => sent_as === id));
    if (rest.length === this.messages.length) return;
    this.messages = rest;
    this.#changed();
  }

  #changed() {
    save(this.key, this.messages, TAB);
    this.room.emit("unsent");
  }
}
