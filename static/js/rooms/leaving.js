// Leaving a running game: what it costs, and the win of whoever is left behind.

/** @import { Room } from "./room.js" */
import { api, root } from "../web/api.js";
import { find, findAll, setText } from "../web/dom.js";
import { onPress } from "../web/feedback.js";
import { gettext, interpolate, listOf } from "../web/i18n.js";
import { wakeSlowly } from "../web/second-tap.js";
import { seatName } from "./words.js";

/** @param {Room} room */
export function startLeaving(room) {
  const dialog = find("#leave", HTMLDialogElement);
  let playsOn = false;

  onPress(find("#leave-for-good"), async () => {
    await room.call("POST", "/leave");
    location.assign(root);
  });
  for (const button of findAll("[data-claims]")) {
    onPress(button, async () => {
      await room.call("POST", "/claim");
      button.closest("dialog")?.close();
    });
  }
  find("#play-on").addEventListener("click", () => {
    playsOn = true;
    room.emit("change");
  });
  find("#leave-game").addEventListener("click", () => tellRatingCost(room));

  room.on("change", () => {
    const { game, mine, canClaim } = room;
    /** @type {(seats: number[]) => {names: string}} */
    const named = (seats) => ({ names: listOf(seats.map((seat) => seatName(game, seat))) });
    const gone = game.players.filter(({ left }) => left).map(({ seat }) => seat);
    const canLeave = game.status === "playing" && mine.length > 0 && !canClaim;

    const offer = find("#walkover");
    if (offer.hidden && canClaim && !playsOn) wakeSlowly(offer);
    offer.hidden = !canClaim || playsOn;
    setText(
      find("#walkover p"),
      canClaim ? interpolate(gettext("%(names)s left the game."), named(gone)) : "",
    );
    find("#claim-win").hidden = !canClaim;
    find("#leave-game").hidden = !canLeave;
    if (!canLeave) dialog.close();
    find("#leavers").hidden = mine.length < 2;
    setText(
      find("#leavers"),
      interpolate(gettext("Everyone on this device leaves: %(names)s."), named(mine)),
    );
    setText(find("#leaving-means"), consequence(room));
    find("#clock-runs-on").hidden = !(game.turn_seconds || game.regatta);
  });
}

/** @param {Room} room */
function consequence({ game }) {
  if (game.daily) return gettext("You give up today’s only try, and get no score.");
  if (game.regatta)
    return gettext("You give up this race, and cannot win unless you come back for a later one.");
  if (game.real_dice)
    return gettext("You can no longer write or win. When nobody is left, the game ends.");
  if (game.players.length === 1) return gettext("The game ends, and does not count.");
  return gettext("It counts as a loss, and your remaining turns are played for you.");
}

/** @param {Room} room */
async function tellRatingCost({ game }) {
  const notice = find("#rating-cost");
  notice.hidden = !game.rated;
  if (!game.rated) return;
  setText(notice, gettext("This game is rated, so your rating falls."));
  const cost = await api("GET", `/games/${game.code}/leaving-cost`).catch(() => null);
  const text = gettext("This game is rated, so your rating falls by about %(points)s.");
  if (cost) setText(notice, interpolate(text, { points: Math.max(1, Math.round(cost.points)) }));
}
