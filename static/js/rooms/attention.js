// What draws the eye and the ear: the tab's title and icon, sounds, and confetti.

/** @import { Snapshot } from "./types.js" */
/** @import { Room } from "./room.js" */
import { element, find, prefersStillness, unmarked } from "../web/dom.js";
import { pgettext } from "../web/i18n.js";
import { headline, victors } from "./sentences.js";
import { playSound } from "./sound.js";

const CONFETTI = 44;

/** @param {Room} room */
export function startAttention(room) {
  const icon = find("link[rel=icon]", HTMLLinkElement);
  const calm = icon.href;
  const alert = new URL("icon-turn.svg", calm).href;

  room.on("change", () => {
    const site = pgettext("the site's name", "Yacht");
    const title = `${room.myTurn ? "● " : ""}${unmarked(headline(room.game, room.mine))} · ${site}`;
    const href = room.myTurn ? alert : calm;
    if (document.title !== title) document.title = title;
    if (icon.href !== href) icon.href = href;
  });
  room.on("thrown", () => playSound("roll"));
  room.on("held", () => playSound("hold"));
  room.on("shown", (before) => react(before, room));
}

/**
 * @param {Snapshot} before
 * @param {Room} room
 */
function react(before, { game, mine, myTurn }) {
  const score = game.last_score?.seq === before.last_score?.seq ? null : game.last_score;
  const ended = before.turn && !game.turn;
  const won = ended && victors(game).some((seat) => mine.includes(seat));
  if (won || (score?.category === "yacht" && score.points > 0)) celebrate();
  else if (myTurn && myTurn.seat !== before.turn?.seat) playSound("turn");
  else if (score) playSound("score");
  else if (game.players.length > before.players.length) playSound("chat");
}

function celebrate() {
  playSound("fanfare");
  if (prefersStillness() || document.hidden) return;
  const sky = element("div", { class: "confetti", "aria-hidden": "true" });
  document.body.append(sky);
  const flights = Array.from({ length: CONFETTI }, (_, at) => {
    const pennant = sky.appendChild(element("i", { "data-colour": at % 7 }));
    const across = (Math.random() - 0.5) * 90;
    const spin = (Math.random() - 0.5) * 1400;
    /** @type {(part: number, height: number) => string} */
    const place = (part, height) =>
      `translate(${across * part}vw, ${height}vh) rotate(${spin * part}deg)`;
    const path = [
      { transform: place(0, 0), easing: "cubic-bezier(.1, .7, .4, 1)" },
      {
        transform: place(0.7, -20 - Math.random() * 40),
        offset: 0.35,
        opacity: 1,
        easing: "ease-in",
      },
      { transform: place(1, 35), opacity: 0 },
    ];
    return pennant.animate(path, { duration: 1700 + Math.random() * 900, fill: "forwards" })
      .finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}
