/** @import { Snapshot } from "./types.js" */
/** @import { View } from "./board.js" */
import { find, findAll } from "../web/dom.js";
import { gettext, interpolate } from "../web/i18n.js";

/** The five buttons. Each keeps its place for the whole game. */
export const dieButtons = findAll("#dice button");

/**
 * @param {Snapshot} game
 * @param {View} view
 */
export function drawDice(game, view) {
  const rolled = game.turn?.dice ?? [];
  const hold = view.hold ?? game.turn?.held ?? [];
  dieButtons.forEach((button, at) => {
    const held = hold.includes(at);
    const tumbling = Boolean(view.rolling) && !held;
    const die = find(".die", HTMLElement, button);
    // Between turns the last dice stay on the table, dimmed.
    die.dataset.face = String(rolled[at] ?? game.last_score?.dice[at] ?? at + 1);
    die.classList.toggle("held", held);
    if (tumbling) button.dataset.motion = "tumbling";
    else if (button.dataset.motion === "tumbling") button.dataset.motion = "settling";
    button.classList.toggle("idle", !rolled.length && !tumbling);
    button.setAttribute("aria-pressed", String(held));
    button.setAttribute("aria-disabled", String(!view.canHold));
    const label = rolled.length
      ? gettext("Die %(number)s: %(face)s")
      : gettext("Die %(number)s: not rolled");
    button.setAttribute("aria-label", interpolate(label, { number: at + 1, face: rolled[at] }));
  });
}
