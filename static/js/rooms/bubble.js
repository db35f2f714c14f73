// A line that floats over the table for a moment: a chat message, or what a bot has to say.

/** @import { Room } from "./room.js" */
import { element, find } from "../web/dom.js";
import { gettext } from "../web/i18n.js";
import { load } from "../web/storage.js";
import { avatar } from "./seats.js";
import { seatName } from "./words.js";

const BUBBLE_MS = 4000;
/** A bot remarks on one zero in so many. */
const ZEROS_A_REMARK = 4;

const bubble = find("#bubble");
let timer = 0;

/** @param {Element} line */
export function showBubble(line) {
  const home = find("#board").hidden ? find("main") : find("#board .notes");
  if (bubble.parentNode !== home) home.append(bubble);
  bubble.replaceChildren(line);
  clearTimeout(timer);
  timer = setTimeout(() => bubble.replaceChildren(), BUBBLE_MS);
}

/** @param {Room} room */
export function startBotRemarks(room) {
  room.on("moment", ({ kind, seat }) => {
    const { game } = room;
    const isOwn = Boolean(game.players[seat].bot);
    const bot = isOwn ? game.players[seat] : game.players.find((player) => player.bot);
    // By the move's number, so that everyone at the table hears the same.
    const speaks = kind === "yacht" || (isOwn && game.seq % ZEROS_A_REMARK === 0);
    if (!bot?.bot || !speaks || load("chat-muted")) return;
    const words = remarks()[bot.bot]?.[kind === "zero" ? 2 : Number(!isOwn)];
    const author = element("span", { class: "author" }, seatName(game, bot.seat));
    if (words)
      showBubble(element("p", { "data-colour": bot.colour }, avatar(bot), " ", author, " ", words));
  });
}

/** @returns {Record<string, string[]>} on its own Yacht, on another's, and on its own zero */
function remarks() {
  return {
    easy: [gettext("Did I do that?"), gettext("Wow! Teach me!"), gettext("Oops.")],
    medium: [
      gettext("Snap!"),
      gettext("Ouch, that pinches."),
      gettext("I will just sidestep that."),
    ],
    hard: [gettext("All arms up!"), gettext("I am not done yet."), gettext("That is a blot.")],
    perfect: [gettext("It happens."), gettext("Well sailed."), gettext("A calculated loss.")],
    champion: [gettext("Snap!"), gettext("I am not done yet."), gettext("A calculated loss.")],
  };
}
