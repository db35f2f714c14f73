/** @import { Advice, Move, Turn } from "./types.js" */
/** @import { Room } from "./room.js" */
/** @import { OwnTurn } from "./turn.js" */
import { ApiError, api } from "../web/api.js";
import { element, find, setText } from "../web/dom.js";
import { gettext, interpolate, language } from "../web/i18n.js";
import { moveWords } from "./moves.js";
import { percent } from "./outlook.js";

/** @typedef {{move: Move, chance: number, chance_for_average: number, exact: boolean}} ToWin */

const OPTIONS_SHOWN = 4;

const dialog = find("#hints", HTMLDialogElement);
const toWin = find("#to-win");
const list = find("#hint-options");
const status = find("#hint-status");

/**
 * @param {Room} room
 * @param {OwnTurn} own
 */
export async function showHint(room, own) {
  const { code, seq } = room.game;
  const turn = /** @type {Turn} */ (room.myTurn);
  if (!own.canScore || dialog.open) return;

  /**
   * @param {Move} move
   * @param {string} verdict
   * @param {boolean} best
   */
  function choice(move, verdict, best) {
    const button = element(
      "button",
      { class: "button" },
      element("span", {}, ...moveWords(move, room.variant, turn)),
      element("span", { class: best ? "badge brass" : "badge" }, verdict),
    );
    button.addEventListener("click", () => {
      dialog.close();
      if (move.type === "roll") own.setHold(move.hold);
      else own.choose(move.category);
      find(move.type === "roll" ? "#roll" : "#score").focus();
    });
    return button;
  }

  /**
   * @param {Move} move
   * @param {number} cost
   */
  function row(move, cost) {
    const points = cost.toLocaleString(language, { maximumFractionDigits: 2 });
    const best = cost < 0.005;
    const verdict = best ? gettext("Best") : interpolate(gettext("Costs %(points)s"), { points });
    return element("li", {}, choice(move, verdict, best));
  }

  /** @param {ToWin} advice */
  function bolder({ move, chance, chance_for_average: usual, exact }) {
    const text = gettext("Playing for the average has a chance of %(chance)s.");
    return [
      element("h3", {}, gettext("Best to win")),
      choice(move, percent(chance, exact), true),
      element("p", { class: "muted" }, interpolate(text, { chance: percent(usual, exact) })),
    ];
  }

  list.replaceChildren();
  toWin.replaceChildren();
  setText(status, gettext("Working it out. The first hint for a rule set takes a few seconds."));
  dialog.showModal();
  try {
    /** @type {Advice & {to_win: ToWin | null}} */
    const { options, exact, to_win: better } = await api("GET", `/games/${code}/hint`);
    if (room.latest.seq !== seq) return;
    const shown = options.slice(0, OPTIONS_SHOWN);
    setText(status, exact ? "" : gettext("In these rules the costs are estimates."));
    toWin.replaceChildren(...(better ? bolder(better) : []));
    list.replaceChildren(...shown.map(({ move, value }) => row(move, shown[0].value - value)));
    (toWin.querySelector("button") ?? list.querySelector("button"))?.focus();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(status, error.message);
  }
}
