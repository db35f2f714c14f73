// What is typed into a [data-draft] field outlasts a reload, and follows its writer to the same
// field on another page, until it has been used or the field comes with something else in it.

import { findAll } from "./dom.js";
import { TAB, load, save } from "./storage.js";

/** @param {HTMLInputElement} field */
export const forgetDraft = (field) => save(`draft:${field.id}`, null, TAB);

for (const field of /** @type {HTMLInputElement[]} */ (findAll("input[data-draft]"))) {
  const key = `draft:${field.id}`;
  const keep = () => save(key, { text: field.value, over: field.defaultValue }, TAB);
  const draft = load(key, TAB);
  // The visitor may have begun to type before this ran.
  if (field.value !== field.defaultValue) keep();
  else if (draft?.over === field.defaultValue) field.value = draft.text || field.value;
  else forgetDraft(field);
  field.addEventListener("input", keep);
}
