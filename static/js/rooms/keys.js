/** @import { Board } from "./board.js" */
/** @import { Room } from "./room.js" */
/** @import { OwnTurn } from "./turn.js" */
import { find } from "../web/dom.js";
import { gettext, interpolate } from "../web/i18n.js";
import { load, save } from "../web/storage.js";
import { announce } from "./narrator.js";
import { headline, leadSentence, rollSentence, totalsSentence } from "./sentences.js";

/**
 * @param {Room} room
 * @param {OwnTurn} own
 * @param {Board} board
 */
export function startKeys(room, own, board) {
  // Speech input types letters by accident, so single keys can be turned off.
  const enabled = find("#keys-enabled", HTMLInputElement);
  enabled.checked = !load("keys-off");
  enabled.addEventListener("change", () => save("keys-off", !enabled.checked));

  /** @param {number} at */
  function hold(at) {
    if (!own.canHold || at >= room.variant.dice) return;
    own.toggle(at);
    // The focus is elsewhere, so the die's own change of state would go unheard.
    const dice = room.hold.map((held) => room.game.turn?.dice[held]).join(", ");
    announce(
      dice ? interpolate(gettext("Holding %(dice)s."), { dice }) : gettext("Holding nothing."),
    );
  }

  function sayState() {
    const { game, mine } = room;
    const dice = game.turn?.dice.length ? rollSentence(game, game.turn, mine) : "";
    announce(dice || headline(game, mine), totalsSentence(game), leadSentence(game, mine));
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    ...Object.fromEntries(Array.from({ length: 9 }, (_, at) => [at + 1, () => hold(at)])),
    r: () => find("#roll").click(),
    s: sayState,
    h: () => find("#hint").hidden || find("#hint").click(),
    c: () => room.emit("chat-wanted"),
    m: () => find("#mute").click(),
    "?": () => find("#keys", HTMLDialogElement).showModal(),
  };

  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input, select, textarea");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || modified || event.defaultPrevented || document.querySelector("dialog[open]"))
      return;
    if (event.key === "Escape") return own.choose(null);
    // A key that is held down must neither roll again nor confirm its own warning.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (own.canScore && board.card.step(event.key)) return event.preventDefault();
    // The key's place serves layouts whose keys give other letters, such as Korean or French.
    const place = /^[a-z]$/i.test(event.key) ? "" : event.code.replace(/^(Key|Digit)/, "");
    const action = actions[event.key.toLowerCase()] ?? actions[place.toLowerCase()];
    if (!action || !enabled.checked || event.repeat) return;
    event.preventDefault();
    action();
  });
}
