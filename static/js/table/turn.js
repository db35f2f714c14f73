// The viewer's own moves. Each shows at once, and is sent until the server has answered it.

/** @import { Move } from "../types.js" */
/** @import { Table } from "./table.js" */
import { toast } from "../feedback.js";
import { load, saveRecent } from "../storage.js";
import { firstRollFields, randomToken } from "./entropy.js";

const DOUBLE_CLICK_MS = 500;
const SLOW_ANSWER_MS = 2500;
const GAMES_WITH_HOLDS = 20;

export class OwnTurn {
  /** @type {(Move & {seq: number, id: string}) | null} */
  pending = null;
  /** @type {string | null} */
  chosen = null;
  #rolledAt = -Infinity;
  /** The `seq` at which this browser last had holds of its own. */
  #heldAt = -1;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#restoreHold();
    table.on("shown", (before) => {
      if (before.seq !== table.game.seq || !table.myTurn) this.pending = this.chosen = null;
      this.#restoreHold();
    });
    // Every new socket starts with a heartbeat, and a move's id makes it safe to repeat.
    table.on("heartbeat", () => this.pending && table.connection.send(this.pending));
    // Whoever has just arrived, this browser included, has not seen the holds.
    table.on("presence", () => this.#relayHold());
    table.on("you", () => this.#relayHold());
    // Holds from the viewer's other device. Once there are some here, these are only late echoes.
    table.on("hold", ({ seq, hold }) => {
      if (this.canHold && seq === table.game.seq && seq !== this.#heldAt) table.hold = hold;
    });
    table.on("error", ({ id, error }) => this.#refused(id, error));
    // Another tab of this browser.
    addEventListener("storage", () => this.#restoreHold() && table.emit("change"));
  }

  /** The viewer's turn, while it is waiting for a move. */
  get #open() {
    const { myTurn, thrownAt } = this.table;
    return this.pending || thrownAt !== null ? null : myTurn;
  }

  get canScore() {
    return Boolean(this.#open?.dice.length);
  }

  get canHold() {
    return this.canScore && Boolean(this.#open?.rolls_left);
  }

  get allHeld() {
    return this.canHold && this.table.hold.length === this.#open?.dice.length;
  }

  get canRoll() {
    return Boolean(this.#open?.rolls_left) && !this.allHeld;
  }

  /** @param {number} at a die's position */
  toggle(at) {
    const { hold } = this.table;
    this.setHold(hold.includes(at) ? hold.filter((other) => other !== at) : [...hold, at].sort());
  }

  /** @param {number[]} hold */
  setHold(hold) {
    if (!this.canHold) return;
    const { code, seq } = this.table.game;
    this.chosen = null;
    this.#rolledAt = -Infinity;
    this.#heldAt = seq;
    saveRecent("hold", code, { seq, hold }, GAMES_WITH_HOLDS);
    this.table.setHold(hold);
    this.table.connection.send({ type: "hold", seq, hold });
    this.table.emit("held");
  }

  roll() {
    if (!this.canRoll || performance.now() - this.#rolledAt < DOUBLE_CLICK_MS) return;
    this.#rolledAt = performance.now();
    this.#send({ type: "roll", hold: this.table.hold, ...firstRollFields(this.table.game) });
    this.table.throwDice();
  }

  /** @param {string | null} category */
  choose(category) {
    this.chosen = category !== null && this.offers(category) ? category : null;
    this.table.emit("change");
  }

  /** @param {string} category */
  offers(category) {
    return this.#open?.options[category] !== undefined;
  }

  /** @param {string | null} category */
  score(category) {
    if (category === null || !this.offers(category)) return;
    this.#rolledAt = -Infinity;
    this.#send({ type: "score", category });
    this.table.emit("change");
  }

  /** @param {Move} move */
  #send(move) {
    const { connection, game } = this.table;
    const sent = { id: randomToken(), seq: game.seq, ...move };
    this.pending = sent;
    this.chosen = null;
    if (!connection.send(sent)) connection.probe();
    setTimeout(() => this.pending === sent && connection.probe(), SLOW_ANSWER_MS);
  }

  /**
   * @param {string | null} id
   * @param {{code: string, message: string}} error
   */
  #refused(id, error) {
    // Something else moved first, and the table is about to show what.
    if (["stale", "not_your_turn", "not_playing"].includes(error.code)) {
      this.table.connection.probe();
    } else {
      toast(error.message);
    }
    if (id && id === this.pending?.id) this.pending = this.table.thrownAt = null;
  }

  #restoreHold() {
    const saved = load(`hold:${this.table.game.code}`);
    const fits = this.canHold && saved?.seq === this.table.game.seq;
    if (!fits) return false;
    this.table.hold = saved.hold;
    this.#heldAt = saved.seq;
    return true;
  }

  #relayHold() {
    const { connection, game, hold } = this.table;
    if (this.canHold && this.#heldAt === game.seq) {
      connection.send({ type: "hold", seq: game.seq, hold });
    }
  }
}
