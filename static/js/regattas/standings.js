// The table of templates/regattas/standings.html, and the podium.

/** @import { Board, Entrant } from "./types.js" */
/** @import { Regatta } from "./regatta.js" */
import { element, find, redraw, setText } from "../web/dom.js";
import { gettext, interpolate } from "../web/i18n.js";
import { reportButton } from "../web/players.js";
import { entrantName } from "./words.js";

const PODIUM = 3;

/**
 * Makes a parent's children those for `items`, in order. A child lasts as long as its id, so that
 * focus and animations survive.
 * @template {{id: number}} T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} build
 * @param {boolean} [inOrder] false where styles place them
 */
export function childrenFor(parent, items, build, inOrder = true) {
  const old = new Map(
    /** @type {HTMLElement[]} */ ([...parent.children]).map((one) => [Number(one.dataset.id), one]),
  );
  const wanted = new Set(items.map(({ id }) => id));
  for (const [id, child] of old) if (!wanted.has(id)) child.remove();
  return items.map((item, at) => {
    const child = old.get(item.id) ?? build(item);
    child.dataset.id = String(item.id);
    if (inOrder ? parent.children[at] !== child : !child.parentNode) {
      parent.insertBefore(child, inOrder ? parent.children[at] : null);
    }
    return child;
  });
}

/**
 * @param {{board: Board, me: number | null}} regatta
 * @param {(id: number) => void} [manage] gives each row the organiser's button
 */
export function drawStandings({ board, me }, manage) {
  const table = find("#entrants");
  table.dataset.status = board.status;
  table.hidden = !board.entrants.length;
  const rows = childrenFor(find("tbody", HTMLElement, table), board.entrants, () =>
    element(
      "tr",
      {},
      element("td", { class: "scored" }, element("span", { class: "place" })),
      element("th", { scope: "row", class: "name" }),
      element("td", { class: "state" }),
      element("td", { class: "scored number" }),
      element("td", { class: "manage" }),
    ),
  );
  table.classList.toggle("managed", me !== null);
  board.entrants.forEach((entrant, at) => {
    const [place, name, state, total, action] = rows[at].children;
    const isRanked = entrant.total > 0 && !entrant.left;
    rows[at].ariaCurrent = entrant.id === me ? "true" : null;
    place.children[0].setAttribute("data-place", isRanked ? String(entrant.place) : "");
    setText(place.children[0], isRanked ? entrant.place : "");
    setText(name, entrantName(entrant));
    const [words, mark] = stateOf(board, entrant);
    redraw(state, words, () => [
      mark ? element("span", { role: "img", "aria-label": words }, mark) : words,
    ]);
    setText(total, entrant.total || (entrant.sailing && board.round ? 0 : "–"));
    const isOther = me !== null && entrant.id !== me && !entrant.bot;
    redraw(action, [entrant.label, isOther, Boolean(manage)], () => [
      ...(isOther ? [reportButton(entrant.id, entrantName(entrant))] : []),
      ...(manage ? [button(entrant, manage)] : []),
    ]);
  });
}

/**
 * In words, and with a mark to stand for the common ones.
 * @param {Board} board
 * @param {Entrant} entrant
 */
function stateOf({ status, deadline }, { left, sailing, done }) {
  if (left) return [gettext("Left the game")];
  if (status === "waiting") return [""];
  if (!sailing) return [gettext("Watching")];
  if (!deadline) return [""];
  return done ? [gettext("Has scored"), "✓"] : [gettext("Still thinking"), "…"];
}

/**
 * @param {Entrant} entrant
 * @param {(id: number) => void} manage
 */
function button(entrant, manage) {
  const label = interpolate(gettext("Remove %(name)s"), { name: entrantName(entrant) });
  const attributes = {
    class: "button quiet small",
    "aria-label": label,
    "aria-haspopup": "dialog",
  };
  const made = element("button", attributes, "×");
  made.addEventListener("click", () => manage(entrant.id));
  return made;
}

/** @param {Regatta} regatta */
export function drawPodium({ board }) {
  const best = board.entrants.filter(({ left, total }) => total && !left).slice(0, PODIUM);
  const podium = find("#podium");
  podium.hidden = board.status !== "finished" || !best.length;
  redraw(podium, podium.hidden ? [] : best, (shown) =>
    shown.map((entrant) =>
      element(
        "li",
        { "data-place": entrant.place },
        element("strong", {}, entrantName(entrant)),
        element("span", {}, String(entrant.total)),
        element("b", {}, String(entrant.place)),
      ),
    ),
  );
}
