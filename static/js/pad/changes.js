// Who wrote or erased what.

/** @import { Change } from "../rooms/types.js" */
/** @import { Room } from "../rooms/room.js" */
import { announce } from "../rooms/narrator.js";
import { boxLabel, seatName } from "../rooms/words.js";
import { api } from "../web/api.js";
import { element, find, setText } from "../web/dom.js";
import { onPress } from "../web/feedback.js";
import { gettext, interpolate, language } from "../web/i18n.js";

/**
 * @param {Room} room
 * @param {Change} change
 */
export function changeSentence({ game, variant }, { seat, category, points = null, by }) {
  const text =
    points === null
      ? gettext("%(name)s: %(box)s erased by %(writer)s.")
      : gettext("%(name)s: %(points)s in %(box)s, written by %(writer)s.");
  const [name, writer] = [seatName(game, seat), seatName(game, by)];
  return interpolate(text, { name, writer, points: points ?? 0, box: boxLabel(variant, category) });
}

/**
 * @param {Room} room
 * @param {import("./entries.js").Entry} entry
 */
export function unsentSentence({ game, variant }, { type, seat, category, points }) {
  return interpolate(gettext("%(name)s: %(points)s in %(box)s, not sent yet."), {
    name: seatName(game, seat),
    points: type === "write" ? points : "–",
    box: boxLabel(variant, category),
  });
}

/** @param {Room} room */
export function startChanges(room) {
  /** @param {Change & {at: string}} change */
  function row(change) {
    const time = new Date(change.at).toLocaleTimeString(language, { timeStyle: "short" });
    const words = element("span", { class: "grow" }, changeSentence(room, change));
    return element("li", {}, words, element("small", {}, time));
  }

  onPress(find("#open-changes"), async () => {
    const { moves } = await api("GET", `/games/${room.game.code}/record`);
    const nothing = element("li", {}, gettext("Nothing has been written yet."));
    find("#change-list").replaceChildren(...(moves.length ? moves.reverse().map(row) : [nothing]));
  });

  room.on("shown", (before) => {
    const { seq, last_change: change } = room.game;
    if (seq !== before.seq && change?.points === null) announce(changeSentence(room, change));
  });

  const notice = find("#overtaken");
  /** @type {string[]} */
  let told = [];
  room.on("not-entered", ({ entry: { type, seat, category, points }, reason }) => {
    const text =
      type === "write"
        ? gettext("%(name)s: %(points)s in %(box)s was not written.")
        : gettext("%(name)s: %(box)s was not erased.");
    const box = boxLabel(room.variant, category);
    const lost = interpolate(text, { name: seatName(room.game, seat), points, box });
    told = [...(notice.hidden ? [] : told), `${lost} ${reason}`];
    notice.hidden = false;
    setText(find("p", HTMLElement, notice), told.join(" "));
  });
}
