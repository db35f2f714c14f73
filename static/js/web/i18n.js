// Django's JavaScript catalogue, as a module. Pass literal strings, and keep calls out of
// template literals, or makemessages will not find them.

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

/** @type {Catalog} */
const ENGLISH = {
  gettext: (text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, text) => text,
};

// A catalogue that failed to load must not stop the game.
export const { gettext, ngettext, pgettext } =
  /** @type {{django?: Catalog}} */ (globalThis).django ?? ENGLISH;

export const language = document.documentElement.lang;

/**
 * Fills in named placeholders, such as %(name)s.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}

/**
 * "Ada, Bo and Cy", in the page's language.
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(language).format(items);
}
