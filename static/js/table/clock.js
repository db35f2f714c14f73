/** @import { Table } from "./table.js" */
import { find, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { amount, duration } from "../words.js";
import { announce } from "./narrator.js";
import { playSound } from "./sound.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/**
 * Counts down to the turn's deadline, by the server's time.
 * @param {Table} table
 */
export function startClock(table) {
  const clock = find("#clock");
  let warnedOf = "";

  function draw() {
    const deadline = table.game.turn?.deadline;
    const now = table.connection.now();
    clock.hidden = !deadline || now === null;
    if (!deadline || now === null) return;
    const allowed = table.game.turn_seconds ?? Infinity;
    const seconds = Math.min(allowed, Math.max(0, Math.ceil((Date.parse(deadline) - now) / 1000)));
    const urgent = seconds <= Math.min(HURRY_SECONDS, allowed / 2);
    setText(clock, timeLeft(seconds));
    clock.classList.toggle("urgent", urgent);
    if (urgent && seconds && table.myTurn && warnedOf !== deadline) {
      warnedOf = deadline;
      announce(interpolate(gettext("%(time)s left."), { time: duration(seconds) }));
      playSound("hurry");
    }
  }

  table.on("change", draw);
  table.on("tick", draw);
  setInterval(() => table.emit("tick"), TICK_MS);
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds >= 3600) return amount(Math.round(seconds / 3600), "hour", "short");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
