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

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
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
  node.replaceChildren(...build(data));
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
