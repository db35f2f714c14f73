// In the waiting room: whom the viewer has invited, and who has said no.

/** @import { Room } from "../rooms/room.js" */
import { api } from "../web/api.js";
import { element, find, redraw, typed } from "../web/dom.js";

const list = find("#invited");

/** @param {Room} room */
export function startInvited(room) {
  /** @type {{id: number, name: string, declined: boolean}[]} */
  let invited = [];

  async function look() {
    if (room.game.status !== "waiting" || !room.mine.length) return;
    // A failure is made good by the next look.
    const answer = await api("GET", `/games/${room.game.code}/invitations`).catch(() => null);
    invited = answer?.invitations ?? invited;
    list.hidden = !invited.length;
    redraw(list, invited, () => invited.map(row));
  }

  room.on("you", look);
  room.on("invitations_changed", look);
  room.on("shown", () => invited.length && look());
}

/** @param {{name: string, declined: boolean}} invitation */
function row({ name, declined }) {
  const state = (declined ? list.dataset.declined : list.dataset.invited) ?? "";
  return element(
    "li",
    {},
    element("strong", { class: "grow truncate" }, typed(name)),
    element("span", { class: declined ? "badge brass" : "badge" }, state),
  );
}
