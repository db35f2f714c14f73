// Under the standings: what the dice gave and the choices cost, a personal best, and a way to tell.

/** @import { Room } from "./room.js" */
import { api } from "../web/api.js";
import { element, find, pageData, unmarked } from "../web/dom.js";
import { copy } from "../web/feedback.js";
import { gettext, interpolate } from "../web/i18n.js";
import { totalsSentence } from "./sentences.js";
import { optionWords, seatName, signed } from "./words.js";

/**
 * @typedef {{seat: number, total: number, luck: number | null, cost: number | null,
 *   autoplay_cost: number | null, personal_best: boolean}} Summary
 */

/** @param {Room} room */
export function startSummary(room) {
  const share = find("#share-result");
  /** @type {Summary | null} */
  let summary = null;
  let asked = false;

  room.on("change", async () => {
    const { game, mine } = room;
    share.hidden = game.status !== "finished" || !mine.length;
    if (share.hidden || asked || game.real_dice) return;
    asked = true;
    // The standings are whole without it.
    summary = await api("GET", `/games/${game.code}/summary`).catch(() => null);
    if (!summary) return;
    const values = { ...figures(summary), name: seatName(game, summary.seat) };
    const own = gettext("The dice gave you %(luck)s, your choices cost %(cost)s.");
    const named = gettext("%(name)s: the dice gave %(luck)s, the choices cost %(cost)s.");
    const automatic = summary.autoplay_cost ? gettext("Autoplay’s choices cost %(auto)s.") : "";
    const best = element("span", { class: "badge brass" }, gettext("New personal best"));
    find("#verdict").replaceChildren(
      ...(summary.personal_best ? [best] : []),
      summary.luck === null
        ? ""
        : element(
            "p",
            {},
            interpolate(`${mine.length > 1 ? named : own} ${automatic}`.trim(), values),
          ),
    );
  });

  share.addEventListener("click", () => {
    const text = unmarked(boast(room, summary));
    // Closing the share sheet rejects, and is no fault.
    if (navigator.share) navigator.share({ text }).catch(() => {});
    else copy(text);
  });
}

/** @param {Summary} summary */
const figures = ({ luck, cost, autoplay_cost: auto }) => ({
  luck: signed(luck ?? 0),
  cost: cost ?? 0,
  auto: auto ?? 0,
});

/**
 * @param {Room} room
 * @param {Summary | null} summary
 */
function boast({ game, variant, mine }, summary) {
  const total = game.players[summary?.seat ?? mine[0]].total;
  const scored = gettext("I scored %(total)s in %(rules)s.");
  const split = gettext("The dice gave me %(luck)s, my choices cost %(cost)s.");
  const lines = [
    "🎲 " + (game.real_dice ? variant.name : interpolate(scored, { total, rules: variant.name })),
    optionWords({ ...game, turn_seconds: null }).join(" · "),
    summary?.personal_best ? "🏆 " + gettext("New personal best") : "",
    summary && summary.luck !== null ? interpolate(split, figures(summary)) : "",
    game.players.length > 1 || game.real_dice ? totalsSentence(game) : "",
    pageData("result-url"),
  ];
  return lines.filter(Boolean).join("\n");
}
