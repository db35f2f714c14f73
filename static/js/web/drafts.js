// What is typed into a [data-draft] field outlasts a reload, and follows its writer to the same
// field on another page, until it has been used.

import { findAll } from "./dom.js";
import { TAB, load, save } from "./storage.js";

/** @param {HTMLInputElement} field */
export const forgetDraft = (field) => save(`draft:${field.id}`, null, TAB);

for (const field of /** @type {HTMLInputElement[]} */ (findAll("input[data-draft]"))) {
  // The visitor may have begun to type before this ran.
  if (field.value === field.defaultValue)
    field.value = load(`draft:${field.id}`, TAB) || field.value;
  const keep = () => save(`draft:${field.id}`, field.value, TAB);
  if (field.value !== field.defaultValue) keep();
  field.addEventListener("input", keep);
}
