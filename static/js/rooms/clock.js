/** @import { Room } from "./room.js" */
import { find, setText } from "../web/dom.js";
import { gettext, interpolate } from "../web/i18n.js";
import { duration, timeLeft } from "./words.js";
import { announce } from "./narrator.js";
import { playSound } from "./sound.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/**
 * Counts down to the turn's deadline, by the server's time.
 * @param {Room} room
 */
export function startClock(room) {
  const clock = find("#clock");
  let warnedOf = "";

  function draw() {
    const deadline = room.game.turn?.deadline;
    const now = room.connection.now();
    clock.hidden = !deadline || now === null;
    if (!deadline || now === null) return;
    const allowed = room.game.turn_seconds ?? Infinity;
    const seconds = Math.min(allowed, Math.max(0, Math.ceil((Date.parse(deadline) - now) / 1000)));
    const urgent = seconds <= Math.min(HURRY_SECONDS, allowed / 2);
    setText(clock, timeLeft(seconds));
    clock.classList.toggle("urgent", urgent);
    if (urgent && seconds && room.myTurn && warnedOf !== deadline) {
      warnedOf = deadline;
      announce(interpolate(gettext("%(time)s left."), { time: duration(seconds) }));
      playSound("hurry");
    }
  }

  room.on("change", draw);
  room.on("tick", draw);
  setInterval(() => room.emit("tick"), TICK_MS);
}
