// The links of templates/rooms/share.html.

import { find, findAll } from "./dom.js";
import { copy } from "./feedback.js";

export function startSharing() {
  for (const group of findAll(".share")) {
    const field = find("input", HTMLInputElement, group);
    field.addEventListener("focus", () => field.select());
    find("[data-copy]", HTMLElement, group).addEventListener("click", () => copy(field.value));
    const share = find("[data-share]", HTMLElement, group);
    share.hidden = !navigator.share;
    // Closing the share sheet rejects, and is no fault.
    share.addEventListener("click", () => navigator.share({ url: field.value }).catch(() => {}));
  }
}
