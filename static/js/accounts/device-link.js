import { api, root, roomUrl } from "../web/api.js";
import { find } from "../web/dom.js";
import { onPress } from "../web/feedback.js";

// The secret is in the fragment, which reaches no log and no link preview.
const link = location.hash.slice(1);
const table = new URLSearchParams(location.search).get("table") ?? "";

find("#link-whole").hidden = !link;
find("#link-cut").hidden = Boolean(link);
addEventListener("hashchange", () => location.reload());

onPress(find("#continue"), async () => {
  await api("POST", "/session", { link });
  location.replace(/^\w+$/.test(table) ? roomUrl(table) : root);
});
