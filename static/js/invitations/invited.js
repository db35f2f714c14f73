// In the waiting room: whom the viewer has invited, and who has said no. Import it once seated.

import { room } from "../rooms/page.js";
import { api } from "../web/api.js";
import { element, find, redraw, typed } from "../web/dom.js";

/** @typedef {{id: number, name: string, declined: boolean}} Invitation */

const list = find("#invited");
/** @type {Invitation[]} */
let invited = [];

async function look() {
  if (room.game.status !== "waiting" || !room.mine.length) return;
  // A failure is made good by the next look.
  const answer = await api("GET", `/games/${room.game.code}/invitations`).catch(() => null);
  invited = answer?.invitations ?? invited;
  list.hidden = !invited.length;
  redraw(list, invited, () => invited.map(row));
}

/** @param {Invitation} invitation */
function row({ name, declined }) {
  const state = (declined ? list.dataset.declined : list.dataset.invited) ?? "";
  return element(
    "li",
    {},
    element("strong", { class: "grow truncate" }, typed(name)),
    element("span", { class: declined ? "badge brass" : "badge" }, state),
  );
}

room.on("you", look);
room.on("invitations_changed", look);
room.on("shown", () => invited.length && look());
look();
