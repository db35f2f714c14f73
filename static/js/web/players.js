import { root } from "./api.js";
import { element } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";

/**
 * The way to report or block someone.
 * @param {number} id
 * @param {string} name
 * @param {Record<string, string>} [occasion] the `game`, and perhaps a `message` in it
 * @param {boolean} [inWords] rather than as a mark
 */
export function reportButton(id, name, occasion = {}, inWords = false) {
  const label = interpolate(gettext("Report or block %(name)s"), { name });
  const opens = {
    "data-dialog": `${root}players/${id}/report/?${new URLSearchParams(occasion)}`,
    "aria-haspopup": "dialog",
  };
  if (inWords) return element("button", { class: "button quiet small", ...opens }, label);
  return element("button", { class: "more", "aria-label": label, title: label, ...opens });
}
