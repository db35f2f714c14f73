// Moves and their costs in words, for hints, the review and the replay.

/** @import { Move, Variant } from "./types.js" */
import { staticDice } from "../web/dom.js";
import { gettext, interpolate, language } from "../web/i18n.js";
import { boxLabel } from "./words.js";

/**
 * The faces that a roll keeps, in rising order.
 * @param {number[]} dice
 * @param {number[]} hold
 */
export const keptFaces = (dice, hold) => hold.map((at) => dice[at]).sort();

/**
 * @param {Move} move
 * @param {Variant} variant
 * @param {{dice: number[], options: Record<string, number>}} turn as it stood before the move
 */
export function moveWords(move, variant, { dice, options }) {
  if (move.type === "score") {
    const values = { points: options[move.category], box: boxLabel(variant, move.category) };
    return [interpolate(gettext("Score %(points)s in %(box)s"), values)];
  }
  if (!move.hold.length) return [gettext("Roll all the dice again")];
  return [gettext("Hold these and roll:"), " ", staticDice(keptFaces(dice, move.hold))];
}

/** @param {number} cost */
export function costWords(cost) {
  const points = Math.max(cost, 0.01).toLocaleString(language, { maximumFractionDigits: 2 });
  return interpolate(gettext("That costs %(points)s. The best move:"), { points });
}
