// Shows snapshots one after another, so that every roll can be seen even when they come in a burst.

/** @import { Snapshot } from "../types.js" */
/** @import { Table } from "./table.js" */
import { prefersStillness } from "../dom.js";

const HOLD_MS = 450;
const TUMBLE_MS = 480;
const LOOK_MS = 380;
/** Further behind than one whole turn, catching up matters more than watching. */
const LONGEST_QUEUE = 4;

/** @param {Table} table */
export function startPlayback(table) {
  /** @type {Snapshot[]} */
  const queue = [];
  /** @type {{seq: number, hold: number[]} | null} Holds may arrive before their roll is on show. */
  let relayed = null;

  const hurried = () => document.hidden || prefersStillness() || queue.length > LONGEST_QUEUE;

  /** @param {number} ms */
  async function pause(ms) {
    if (ms > 0 && !hurried()) await new Promise((resolve) => setTimeout(resolve, ms));
  }

  /** @param {number[]} held */
  async function showRoll(held) {
    if (String(held) !== String(table.hold)) {
      table.setHold(held);
      if (table.thrownAt === null) await pause(HOLD_MS);
    }
    if (table.thrownAt === null) table.throwDice();
    await pause((table.thrownAt ?? 0) + TUMBLE_MS - performance.now());
  }

  async function play() {
    while (queue.length) {
      const next = queue[0];
      const moved = next.seq !== table.game.seq;
      if (next.seq === table.game.seq + 1 && next.turn?.dice.length) await showRoll(next.turn.held);
      table.show(next);
      if (moved && relayed?.seq === next.seq) table.setHold(relayed.hold);
      if (moved && queue.length > 1) await pause(LOOK_MS);
      queue.shift();
    }
  }

  table.on("received", (game) => queue.push(game) === 1 && play());
  table.on("hold", (message) => {
    relayed = message;
    if (message.seq === table.game.seq && !table.myTurn) table.setHold(message.hold);
  });
}
