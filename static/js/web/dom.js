import { gettext, interpolate } from "./i18n.js";

/**
 * The element that the page's template promises.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

const NAME = /\u2068(.*?)\u2069/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * Marks what a player typed, for use inside a sentence. It is drawn so that it neither reorders
 * the words around it nor is changed when the browser translates the page.
 * @param {string} text
 */
export const typed = (text) => `\u2068${text}\u2069`;

/**
 * Without the marks of `typed`, where the writing direction allows.
 * @param {string} text
 */
export const unmarked = (text) =>
  RIGHT_TO_LEFT.test(text) ? text : text.replace(/[\u2068\u2069]/g, "");

/** @param {Node | string} child */
function drawn(child) {
  if (typeof child !== "string" || !NAME.test(child)) return child;
  const parts = child.split(NAME);
  const own = (/** @type {string} */ text) => element("bdi", { translate: "no" }, text);
  return element("span", {}, ...parts.map((part, at) => (at % 2 ? own(part) : part)));
}

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, unmarked(String(value)));
  }
  made.append(...children.map(drawn));
  return made;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  redraw(node, String(text), (shown) => (shown ? [shown] : []));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds a node's children only when `data` differs from last time, so that focus survives.
 * @template T
 * @param {Element} node
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} build
 */
export function redraw(node, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...build(data).map(drawn));
}

/**
 * What the template passed with `json_script`.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

/**
 * Dice that are only looked at, like rooms/dice.html.
 * @param {number[]} faces
 * @param {number[]} [held] positions
 */
export function staticDice(faces, held = []) {
  const names = faces.map((face, at) =>
    held.includes(at) ? interpolate(gettext("%(face)s held"), { face }) : face,
  );
  const dice = faces.map((face, at) =>
    element("span", { class: held.includes(at) ? "die held" : "die", "data-face": face }),
  );
  return element("span", { class: "dice", role: "img", "aria-label": names.join(", ") }, ...dice);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const COUNT_MS = 500;

/**
 * Shows a number, counting up to it from the one that was there.
 * @param {HTMLElement} node
 * @param {number} to
 */
export function countTo(node, to) {
  const from = Number(node.dataset.count ?? to);
  if (node.dataset.count === String(to)) return;
  node.dataset.count = String(to);
  const began = performance.now();
  const isInstant = to <= from || prefersStillness() || document.hidden;
  (function step() {
    if (node.dataset.count !== String(to)) return;
    const share = isInstant ? 1 : Math.min(1, (performance.now() - began) / COUNT_MS);
    node.textContent = String(Math.round(from + (to - from) * share));
    if (share < 1) requestAnimationFrame(step);
  })();
}
