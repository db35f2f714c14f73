// The rules for a new game, as templates/rooms/rule_choice.html offers them. A browser remembers
// its rule set, and its house rules for each. Until then its language picks both.

/** @import { Variant } from "./types.js" */
import { find, findAll, pageData, setText } from "../web/dom.js";
import { load, save } from "../web/storage.js";
import { editHouseRules, houseRuleWords } from "./house-rules.js";

/**
 * @param {Variant[]} variants
 * @returns {() => import("./house-rules.js").RuleChoice} gives what is chosen just then
 */
export function startRuleChoice(variants) {
  const radios = /** @type {HTMLInputElement[]} */ (findAll(".rule-sets input"));
  const houseRules = load("house-rules") ?? {};

  function chosen() {
    const { value: variant, defaultChecked } = radios.find(({ checked }) => checked) ?? radios[0];
    const usual = defaultChecked ? pageData("usual-house-rules") : {};
    return { variant, house_rules: houseRules[variant] ?? usual };
  }

  /** @param {string | undefined} variant */
  function show(variant) {
    for (const radio of radios) if (radio.value === variant) radio.checked = true;
    setText(find("#chosen-house-rules"), houseRuleWords(chosen()).join(" · "));
  }

  /** @param {string} variant */
  function choose(variant) {
    save("choices", { ...load("choices"), variant });
    show(variant);
  }

  for (const radio of radios) radio.addEventListener("change", () => choose(radio.value));
  find("#edit-house-rules").addEventListener("click", async () => {
    const choice = await editHouseRules(variants, chosen());
    if (!choice) return;
    houseRules[choice.variant] = choice.house_rules;
    save("house-rules", houseRules);
    choose(choice.variant);
  });
  show(load("choices")?.variant);
  return chosen;
}
