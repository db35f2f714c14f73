// The form for house rules, in templates/rooms/house_rules.html. The server checks what it gives.

/** @import { HouseRules, Variant } from "./types.js" */
import { find, findAll, setText } from "../web/dom.js";
import { load, save } from "../web/storage.js";

/** @typedef {{variant: string, house_rules: HouseRules}} RuleChoice */

/** @type {Record<string, RuleChoice>} */
const PRESETS = {
  german: { variant: "american", house_rules: { joker: "none" } },
  forced: { variant: "yatzy", house_rules: { upper_target: 42, order: "forced" } },
};

const dialog = find("#house-rules", HTMLDialogElement);
/** @param {string} name */
const field = (name) =>
  /** @type {HTMLInputElement} */ (find(`[name=${name}]`, HTMLElement, dialog));
const fields = /** @type {HTMLInputElement[]} */ (findAll("[name]", dialog));

/**
 * Opens the form. A preset may change the rule set too.
 * @param {Variant[]} variants
 * @param {RuleChoice} current
 * @returns {Promise<RuleChoice | null>} null if it was closed without Done
 */
export function editHouseRules(variants, current) {
  let base = variants[0];

  /** @param {RuleChoice} choice */
  function show({ variant, house_rules: changes }) {
    base = variants.find(({ id }) => id === variant) ?? base;
    setText(find("h3", HTMLElement, dialog), base.name);
    /** @type {Record<string, unknown>} */
    const rules = { ...base, ...changes };
    for (const input of fields) {
      const value = rules[input.name];
      if (input.type === "checkbox") input.checked = value === true || value === "forced";
      else input.value = String(value);
    }
    field("upper_target").max = String(base.most_upper);
    field("joker").closest("label")?.toggleAttribute("hidden", !base.joker_bonus);
  }

  const own = load("own-house-rules");
  for (const button of findAll("[data-preset]", dialog)) {
    const name = button.dataset.preset ?? "";
    button.hidden = name === "own" && !own;
    button.onclick = () => show({ ...PRESETS, own }[name] ?? { variant: base.id, house_rules: {} });
  }
  show(current);
  dialog.returnValue = "";
  dialog.showModal();

  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "done" ? remembered(read(base)) : null);
  });
}

/**
 * @param {Variant} base
 * @returns {RuleChoice} with only what differs
 */
function read(base) {
  const values = {
    upper_bonus: field("upper_bonus").valueAsNumber,
    upper_target: field("upper_target").valueAsNumber,
    rolls: Number(field("rolls").value),
    saved_rolls: field("saved_rolls").checked,
    order: field("order").checked ? "forced" : "free",
    joker: field("joker").value,
  };
  const differing = Object.entries(values).filter(
    ([name, value]) => value !== base[/** @type {keyof typeof values} */ (name)],
  );
  return { variant: base.id, house_rules: Object.fromEntries(differing) };
}

/** @param {RuleChoice} choice */
function remembered(choice) {
  if (Object.keys(choice.house_rules).length) save("own-house-rules", choice);
  return choice;
}

/**
 * In short, in the form's own words: a preset's name, or "Bonus at: 42", "Forced order".
 * @param {RuleChoice} choice
 */
export function houseRuleWords(choice) {
  const written = JSON.stringify(choice);
  const preset = Object.keys(PRESETS).find((name) => JSON.stringify(PRESETS[name]) === written);
  if (preset) return [find(`[data-preset=${preset}]`).textContent];
  return Object.entries(choice.house_rules).map(([name, value]) => {
    const input = field(name);
    const label = input.closest("label")?.querySelector("span:not(:has(span))")?.textContent;
    if (input.type === "checkbox") return value ? label : `${label}: ✕`;
    return `${label}: ${input.querySelector(`[value="${value}"]`)?.textContent ?? value}`;
  });
}
