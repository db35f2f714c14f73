// The calculator. The form becomes the page's address, and the server answers that address.

import { element, find, findAll, setText } from "../web/dom.js";
import { copy } from "../web/feedback.js";
import { gettext, interpolate } from "../web/i18n.js";

const POLL_MS = 1000;

const form = find("#position", HTMLFormElement);
const variant = find("#variant", HTMLSelectElement);
const advice = find("#advice");
const slots = /** @type {HTMLInputElement[]} */ (findAll("#slots input"));
const dice = findAll("#slots .die");

let asking = new AbortController();

/** The card's boxes, unless they are still those of the rule set chosen before. */
const boxes = () =>
  /** @type {HTMLSelectElement[]} */ (findAll(`#filled[data-variant="${variant.value}"] select`));

function address() {
  const faces = dice.map((die) => die.dataset.face).join("");
  const rolls = new FormData(form).get("rolls_left");
  const filled = boxes()
    .filter((box) => box.value)
    .map((box) => `${box.dataset.box}:${box.value}`);
  const query = `?variant=${encodeURIComponent(variant.value)}&dice=${faces}&rolls_left=${rolls}`;
  return filled.length ? `${query}&card=${filled.join()}` : query;
}

async function ask() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const asked = address();
  advice.ariaBusy = "true";
  const html = await fetch(asked, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return;
  history.replaceState(null, "", asked);
  show(new DOMParser().parseFromString(html, "text/html"));
  if (advice.querySelector("[data-preparing]")) setTimeout(() => signal.aborted || ask(), POLL_MS);
}

/** @param {Document} page the calculator, a page that refuses, or nothing */
function show(page) {
  const answer = [...(page.querySelector("#advice")?.children ?? [])];
  const refusal =
    (page.querySelector("#address-error") ?? page.querySelector(".lead"))?.textContent ??
    gettext("The server cannot be reached. Check your connection and try again.");
  document.querySelector("#address-error")?.remove();
  advice.replaceChildren(
    ...(answer.length ? answer : [element("p", { class: "notice error" }, refusal)]),
  );
  advice.ariaBusy = "false";
  const card = page.querySelector("#filled");
  if (card && !boxes().length) find("#filled").replaceWith(card);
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
  if (altKey || ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
  if (faceButtons.some(({ value }) => value === key)) setDie(key);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  if (!slots.some((slot) => slot === target)) ask();
});
advice.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.link) copy(target.dataset.link);
});

if (advice.querySelector("[data-preparing]")) ask();
