/** @import { Snapshot, Variant } from "../rooms/types.js" */
import { ApiError, api, regattaUrl, roomUrl } from "../web/api.js";
import { takeName } from "../accounts/nickname.js";
import { startRuleChoice } from "../rooms/rule-choice.js";
import { headline } from "../rooms/sentences.js";
import { describeBots } from "../rooms/bots.js";
import { element, find, findAll, pageData, redraw, setText } from "../web/dom.js";
import { onSubmit } from "../web/feedback.js";
import { gettext, interpolate, listOf, ngettext } from "../web/i18n.js";
import { TAB, load, save } from "../web/storage.js";
import { botWords, optionWords, seatName } from "../rooms/words.js";

const POLL_MS = 4000;
const ROOMS_SHOWN = 12;

/** @type {Variant[]} */
const variants = pageData("variants");
const form = find("#play", HTMLFormElement);
const chosenRules = startRuleChoice(variants);
const nickname = find("#nickname", HTMLInputElement);

/** @param {string} id */
const variantName = (id) => variants.find((variant) => variant.id === id)?.name ?? id;

function choices() {
  const fields = new FormData(form);
  return {
    level: String(fields.get("level")),
    hints: fields.has("hints"),
  };
}

function restoreChoices() {
  const saved = load("choices") ?? {};
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("#setup input"))) {
    if (saved[input.name] === input.value || saved[input.name] === true) input.checked = true;
  }
}

function drawChoices() {
  const { level, hints } = choices();
  const words = [...Object.values(botWords(level)), ...(hints ? [gettext("Hints on")] : [])];
  find("#chosen-bot").dataset.bot = level;
  setText(find("#chosen"), words.join(" · "));
}

/** @param {FormData} fields */
async function play(fields) {
  const way = fields.get("way");
  const withPeople = way === "friends" || way === "public";
  if (withPeople && !nickname.reportValidity()) return;
  // Nobody else will read the name in a game alone, and an organiser need not play.
  await takeName({ standIn: withPeople ? "" : gettext("Captain") });

  if (way === "regatta") {
    return location.assign(regattaUrl((await api("POST", "/regattas", chosenRules())).code));
  }
  const { level, hints } = choices();
  const open = way === "public" && { public: true, turn_seconds: Number(form.dataset.publicClock) };
  const { code } = await api("POST", "/games", { ...chosenRules(), hints, ...open });
  if (way === "computer") await api("POST", `/games/${code}/bots`, { level });
  if (!withPeople) {
    await api("POST", `/games/${code}/start`, {});
    save("rolls-at", code, TAB);
  }
  location.assign(roomUrl(code));
}

/**
 * Looks before it goes, so that a mistyped code can be corrected where it stands.
 * @param {FormData} fields
 */
async function goToCode(fields) {
  // Slashes and dots would change the address, even encoded.
  const typed = String(fields.get("code")).replace(/[/.]/g, " ");
  try {
    const { code, kind } = await api("GET", `/codes/${encodeURIComponent(typed)}`);
    location.assign(kind === "regatta" ? regattaUrl(code) : roomUrl(code));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(find("#code-error"), error.message);
  }
}

/** @param {Snapshot} game */
function roomRow(game) {
  const taken = game.players.length;
  const seats = interpolate(
    ngettext("%(taken)s of %(seats)s seat", "%(taken)s of %(seats)s seats", game.seats),
    { taken, seats: game.seats },
  );
  const join = element("span", { class: "button small" }, gettext("Join"));
  return gameRow(game, seatName(game, game.host), seats, join);
}

/** @param {Snapshot} game */
function ownGameRow(game) {
  const { players, turn } = game;
  const me = pageData("viewer");
  const names = players
    .filter(({ id }) => id !== me || game.real_dice)
    .map(({ seat }) => seatName(game, seat));
  const company = interpolate(gettext("With %(names)s"), { names: listOf(names) });
  const alone = game.started ? gettext("On your own") : gettext("Nobody else yet");
  const stage = turn
    ? interpolate(gettext("Round %(round)s"), { round: turn.round })
    : headline(game, []);
  const myTurn = turn && !game.real_dice && players[turn.seat].id === me;
  const badge = myTurn ? element("span", { class: "badge brass" }, gettext("Your turn")) : "";
  return gameRow(game, names.length ? company : alone, stage, badge);
}

/**
 * @param {Snapshot} game
 * @param {string} title
 * @param {string} stage
 * @param {Node | string} end
 */
function gameRow(game, title, stage, end) {
  const facts = [variantName(game.variant), stage, ...optionWords(game)].join(" · ");
  const about = element(
    "span",
    { class: "grow" },
    element("strong", { class: "truncate" }, title),
    element("small", { class: "truncate" }, facts),
  );
  return element("li", {}, element("a", { href: roomUrl(game.code) }, about, end));
}

async function drawRooms() {
  if (document.hidden) return;
  /** @type {{games: Snapshot[]} | null} */
  const answer = await api("GET", "/games?rules=any").catch(() => null);
  if (!answer) return;
  const list = find("#rooms");
  find("#open-rooms").hidden = !answer.games.length;
  const focused = list.querySelector(":focus")?.getAttribute("href");
  redraw(list, answer.games.slice(0, ROOMS_SHOWN), (games) => games.map(roomRow));
  findAll("a", list)
    .find((link) => link.getAttribute("href") === focused)
    ?.focus();
}

async function pollRooms() {
  await drawRooms();
  setTimeout(pollRooms, POLL_MS);
}

document.querySelector("#own-games")?.replaceChildren(...pageData("games").map(ownGameRow));
restoreChoices();
drawChoices();
onSubmit(form, play);
onSubmit(find("#by-code", HTMLFormElement), goToCode);
find("[data-opens=setup]").addEventListener("click", () => describeBots(chosenRules()));
find("#setup").addEventListener("change", () => {
  save("choices", { ...load("choices"), ...choices() });
  drawChoices();
});
document.addEventListener("visibilitychange", drawRooms);
// Coming back from a room must show that game in the list.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
pollRooms();
