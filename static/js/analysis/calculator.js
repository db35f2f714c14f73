// The calculator. The form becomes the page's address, and the server answers that address.

/** @import { RuleChoice } from "../rooms/house-rules.js" */
/** @import { Variant } from "../rooms/types.js" */
import { editHouseRules } from "../rooms/house-rules.js";
import { element, find, findAll, pageData, setText } from "../web/dom.js";
import { copy, toast } from "../web/feedback.js";
import { gettext, interpolate, listOf } from "../web/i18n.js";

const POLL_MS = 1000;

/** @type {Variant[]} */
const variants = pageData("variants");
/** @type {Variant} The rules that the page came with. */
const rules = pageData("rules");
const form = find("#position", HTMLFormElement);
const variant = find("#variant", HTMLSelectElement);
const beat = find("#beat", HTMLInputElement);
const advice = find("#advice");
const slots = /** @type {HTMLInputElement[]} */ (findAll("#slots input"));
const dice = findAll("#slots .die");

let asking = new AbortController();
/** @type {Record<string, string>} Every box that was filled in, under whichever rule set. */
const entered = {};

/**
 * The boxes of one card or of both, unless they are still those of the rule set chosen before.
 * @param {string} [card]
 */
const boxes = (card = ".filled-boxes") =>
  /** @type {HTMLSelectElement[]} */ (findAll(`${card}[data-variant="${variant.value}"] select`));

/** @param {Record<string, unknown>} values */
const listed = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}:${value}`)
    .join();

/** @param {string} card */
function written(card) {
  const filled = boxes(card).filter((box) => box.value);
  return listed(Object.fromEntries(filled.map((box) => [box.dataset.box, box.value])));
}

function position() {
  return {
    variant: variant.value,
    dice: dice.map((die) => die.dataset.face).join(""),
    rolls_left: new FormData(form).get("rolls_left"),
    card: written("#filled"),
    against: written("#against"),
    beat: encodeURIComponent(beat.value),
    house: listed(rules.house_rules),
  };
}

/** @param {Record<string, unknown>} fields */
function address(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return `?${given.map((field) => field.join("=")).join("&")}`;
}

/**
 * Other dice, rolls or house rules need another form, and so the whole page.
 * @param {RuleChoice} choice
 */
function openRules(choice) {
  const { dice: faces, card, against, beat: total } = position();
  const count = variants.find(({ id }) => id === choice.variant)?.dice;
  const isSame = Boolean(document.querySelector(`#filled[data-variant="${choice.variant}"]`));
  const cards = isSame ? { card, against } : {};
  const kept = { dice: count === faces.length ? faces : "", ...cards, beat: total };
  location.assign(address({ variant: choice.variant, ...kept, house: listed(choice.house_rules) }));
}

function formFits() {
  const next = variants.find(({ id }) => id === variant.value);
  const isPlain = !rules.differences.length && next?.saved_rolls === rules.saved_rolls;
  return isPlain && next.dice === rules.dice && next.rolls === rules.rolls;
}

async function ask() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const asked = address(position());
  advice.ariaBusy = "true";
  const html = await fetch(asked, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return;
  history.replaceState(null, "", asked);
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.querySelector("#filled") && !boxes().length && changeCards(page)) return ask();
  show(page);
  if (advice.querySelector("[data-preparing]")) setTimeout(() => signal.aborted || ask(), POLL_MS);
}

/**
 * Puts in another rule set's cards, with the entries that fit. The rest wait for a change back.
 * @param {Document} page
 * @returns {boolean} whether any did
 */
function changeCards(page) {
  const before = /** @type {HTMLSelectElement[]} */ (findAll(".filled-boxes select"));
  for (const box of before) if (box.value) entered[box.id] = box.value;
  for (const card of page.querySelectorAll(".filled-boxes")) find(`#${card.id}`).replaceWith(card);
  for (const box of boxes()) {
    if ([...box.options].some(({ value }) => value === entered[box.id]))
      box.value = entered[box.id];
  }
  // A card needs an open box, or there is no move to advise.
  const own = boxes("#filled").filter(({ dataset }) => dataset.box !== "joker_bonus");
  if (own.every(({ value }) => value)) own[own.length - 1].value = "";
  const isKept = (/** @type {HTMLSelectElement} */ old) =>
    boxes().some(({ id, value }) => id === old.id && value);
  const names = before
    .filter((box) => box.value && !isKept(box))
    .map((box) => box.dataset.label ?? "");
  const text = gettext("Left out, since it does not fit these rules: %(boxes)s.");
  if (names.length) toast(interpolate(text, { boxes: listOf([...new Set(names)]) }));
  return boxes().some(({ value }) => value);
}

/** @param {Document} page the calculator, a page that refuses, or nothing */
function show(page) {
  const answer = [...(page.querySelector("#advice")?.children ?? [])];
  const refusal =
    page.querySelector(".lead")?.textContent ??
    gettext("The server cannot be reached. Check your connection and try again.");
  advice.replaceChildren(
    ...(answer.length ? answer : [element("p", { class: "notice error" }, refusal)]),
  );
  advice.ariaBusy = "false";
  const gist = advice.querySelector(".moves .move, .notice");
  setText(
    find("#advice-said"),
    `${gist?.textContent} ${gist?.querySelector(".dice")?.ariaLabel ?? ""}`,
  );
}

/**
 * Gives the marked die this face, and marks the next.
 * @param {string} face
 */
function setDie(face) {
  const at = slots.findIndex((slot) => slot.checked);
  const next = slots[(at + 1) % slots.length];
  dice[at].dataset.face = face;
  slots[at].ariaLabel = interpolate(gettext("Die %(number)s: %(face)s"), { number: at + 1, face });
  next.checked = true;
  if (document.activeElement === slots[at]) next.focus();
  ask();
}

const faceButtons = /** @type {HTMLButtonElement[]} */ (findAll("#faces button"));
for (const button of faceButtons) button.addEventListener("click", () => setDie(button.value));

document.addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  const isTaken = target instanceof Element && target.closest("select, dialog, #beat");
  if (altKey || ctrlKey || metaKey || isTaken) return;
  if (faceButtons.some(({ value }) => value === key)) setDie(key);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  if (target === variant && !formFits())
    return openRules({ variant: variant.value, house_rules: {} });
  if (target instanceof HTMLSelectElement) delete entered[target.id];
  if (![...slots, beat].some((field) => field === target)) ask();
});
beat.addEventListener("input", ask);
find("#edit-house-rules").addEventListener("click", async () => {
  const choice = await editHouseRules(variants, { ...rules, variant: variant.value });
  if (choice) openRules(choice);
});
advice.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.link) copy(target.dataset.link);
});

if (advice.querySelector("[data-preparing]")) ask();
