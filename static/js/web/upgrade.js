// Says so when the site has been upgraded since this page was loaded.

import { find } from "./dom.js";

const notice = find("#upgraded");
find("button", HTMLElement, notice).addEventListener("click", () => location.reload());

/** @param {string | null | undefined} stamp that of the server's static files */
export function noteStamp(stamp) {
  if (stamp) notice.hidden = import.meta.url.includes(`/${stamp}/`);
}
