// The dice: solid cubes that tumble across the tray. Each button keeps its place, whatever its
// die does.

/** @import { Snapshot } from "./types.js" */
/** @import { View } from "./board.js" */
import { element, findAll, prefersStillness, redraw } from "../web/dom.js";
import { gettext, interpolate } from "../web/i18n.js";
import { toss } from "./throw.js";

/** @type {Record<number, number[]>} For each face in front, those on top and on the right. */
const NEIGHBOURS = { 1: [2, 3], 2: [3, 1], 3: [1, 2], 4: [2, 1], 5: [1, 3], 6: [3, 2] };

export class Tray {
  /** @type {(() => void)[]} For each die in the air, what lands it. */
  #landings = [];

  /**
   * @param {HTMLElement} root
   * @param {(at: number) => void} [onPick]
   */
  constructor(root, onPick) {
    this.root = root;
    root.addEventListener("click", ({ target }) => {
      const at = this.buttons.findIndex((button) => button.contains(/** @type {Node} */ (target)));
      if (at >= 0) onPick?.(at);
    });
  }

  get buttons() {
    return findAll("button", this.root);
  }

  /**
   * @param {Snapshot} game
   * @param {number} count of dice
   * @param {View} view
   */
  draw(game, count, view) {
    redraw(this.root, count, () => Array.from({ length: count }, solidDie));
    this.root.style.setProperty("--count", String(count));
    const rolled = game.turn?.dice ?? [];
    const hold = view.hold ?? game.turn?.held ?? [];
    let thrown = 0;
    this.buttons.forEach((button, at) => {
      const held = hold.includes(at);
      const die = /** @type {HTMLElement} */ (button.firstElementChild);
      // Between turns the last dice stay on the table, dimmed.
      turnUp(die, rolled[at] ?? game.last_score?.dice[at] ?? (at % 6) + 1);
      die.classList.toggle("held", held);
      if (view.rolling && !held) {
        if (button.dataset.motion !== "tumbling" && !prefersStillness())
          this.#landings[at] = toss(die, at, thrown);
        button.dataset.motion = "tumbling";
        thrown += 1;
      } else if (button.dataset.motion === "tumbling") {
        button.dataset.motion = "settling";
        this.#landings[at]?.();
        delete this.#landings[at];
      }
      button.classList.toggle("idle", !rolled[at] && !view.rolling);
      button.setAttribute("aria-pressed", String(held));
      button.setAttribute("aria-disabled", String(!view.canHold));
      const label = rolled[at]
        ? gettext("Die %(number)s: %(face)s")
        : gettext("Die %(number)s: not rolled");
      button.setAttribute("aria-label", interpolate(label, { number: at + 1, face: rolled[at] }));
    });
  }
}

function solidDie() {
  const sides = Array.from({ length: 6 }, (_, at) =>
    element("span", { class: "facet", "data-face": at + 1 }),
  );
  // Three plates through the middle close the gaps between the sides' round corners.
  const core = Array.from({ length: 3 }, () => element("i"));
  const cube = element("span", { class: "cube" }, ...sides, ...core);
  return element("button", {}, element("span", { class: "die solid" }, cube));
}

/**
 * @param {HTMLElement} die
 * @param {number} face
 */
function turnUp(die, face) {
  if (die.dataset.face === String(face)) return;
  die.dataset.face = String(face);
  // The three sides that show once it lies still.
  const sides = findAll(".facet", die);
  [face, ...NEIGHBOURS[face]].forEach((pips, at) => (sides[at].dataset.face = String(pips)));
}
