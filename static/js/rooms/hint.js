/** @import { Advice, Move, Turn } from "./types.js" */
/** @import { Room } from "./room.js" */
/** @import { OwnTurn } from "./turn.js" */
import { ApiError, api } from "../web/api.js";
import { element, find, setText } from "../web/dom.js";
import { gettext, interpolate, language } from "../web/i18n.js";
import { moveWords } from "./moves.js";

/** @typedef {{move: Move, chance: number, chance_for_average: number, exact: boolean}} ToWin */

const OPTIONS_SHOWN = 4;

/**
 * @param {Room} room
 * @param {OwnTurn} own
 */
export function startHints(room, own) {
  const dialog = find("#hints", HTMLDialogElement);
  const list = find("#hint-options");
  const toWin = find("#to-win");
  const status = find("#hint-status");

  /**
   * @param {Move} move
   * @param {Turn} turn
   * @param {string} verdict
   * @param {boolean} best
   */
  function choice(move, turn, verdict, best) {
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
   * @param {Turn} turn
   */
  function row(move, cost, turn) {
    const points = cost.toLocaleString(language, { maximumFractionDigits: 2 });
    const best = cost < 0.005;
    const verdict = best ? gettext("Best") : interpolate(gettext("Costs %(points)s"), { points });
    return element("li", {}, choice(move, turn, verdict, best));
  }

  /**
   * @param {ToWin} advice
   * @param {Turn} turn
   */
  async function bolder({ move, chance, chance_for_average: usual, exact }, turn) {
    const { percent } = await import("./outlook.js");
    const text = gettext("Playing for the average has a chance of %(chance)s.");
    return [
      element("h3", {}, gettext("Best to win")),
      choice(move, turn, percent(chance, exact), true),
      element("p", { class: "muted" }, interpolate(text, { chance: percent(usual, exact) })),
    ];
  }

  find("#hint").addEventListener("click", async () => {
    const { code, seq, turn } = room.game;
    if (!turn) return;
    list.replaceChildren();
    toWin.replaceChildren();
    setText(status, gettext("Working it out. The first hint for a rule set takes a few seconds."));
    dialog.showModal();
    try {
      /** @type {Advice & {to_win: ToWin | null}} */
      const { options, exact, to_win: better } = await api("GET", `/games/${code}/hint`);
      const first = better ? await bolder(better, turn) : [];
      if (room.latest.seq !== seq) return;
      toWin.replaceChildren(...first);
      const shown = options.slice(0, OPTIONS_SHOWN);
      setText(status, exact ? "" : gettext("In these rules the costs are estimates."));
      list.replaceChildren(
        ...shown.map(({ move, value }) => row(move, shown[0].value - value, turn)),
      );
      (toWin.querySelector("button") ?? list.querySelector("button"))?.focus();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setText(status, error.message);
    }
  });
  room.on("shown", (before) => before.seq !== room.game.seq && dialog.close());
}
