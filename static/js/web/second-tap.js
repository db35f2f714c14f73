// A second tap does nothing. For a moment after a control is pressed, its place is covered, so the
// tap reaches neither that control nor whatever has taken its place, on this page or the next.
// Controls inside [data-repeats], such as the dice, are meant to be pressed in quick succession.

import { TAB, load, save } from "./storage.js";

const COVER_MS = 500;
const CONTROLS = "a, button, .offered, .writable td";
const SLIP_PX = 6;
/** After this a form may be sent again, since its first try may have been lost. */
const SENDING_MS = 20_000;

/** @typedef {{inset: string, until: number}} Cover */

const page = document.documentElement;
/** @type {Cover | null} */
let cover = null;
let timer = 0;
let lastKey = "";

export const isCovered = () => cover !== null;

/** @param {Cover | null} next */
function setCover(next) {
  const lasts = next ? Math.min(COVER_MS, next.until - Date.now()) : 0;
  cover = lasts > 0 ? next : null;
  clearTimeout(timer);
  page.classList.toggle("covered", cover !== null);
  if (!cover) return;
  for (const host of [page, ...document.querySelectorAll("dialog")]) {
    host.style.setProperty("--covered", cover.inset);
  }
  timer = setTimeout(() => setCover(null), lasts);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  const byKey = event.detail === 0;
  if (!byKey) lastKey = "";
  if (cover && byKey && control.matches(".button")) return swallow(event);
  if (control.closest("[data-repeats], [aria-disabled=true]")) return setCover(null);
  const { top, right, bottom, left } = (
    control.closest(".offered") ?? control
  ).getBoundingClientRect();
  const edges = [top, page.clientWidth - right, innerHeight - bottom, left];
  const inset = edges.map((edge) => `${edge - SLIP_PX}px`).join(" ");
  setCover({ inset, until: Date.now() + COVER_MS });
}

addEventListener("click", onClick, { capture: true });
addEventListener("input", () => setCover(null), { capture: true });
addEventListener(
  "keydown",
  ({ key }) => {
    if (key !== lastKey) setCover(null);
    lastKey = key;
  },
  { capture: true },
);
// A press on the cover must not move the focus, or select text.
addEventListener("mousedown", (event) => {
  if (cover && (event.target === page || event.target instanceof HTMLDialogElement)) swallow(event);
});

// Sending a form again drops the first answer, and with it any cookie that it set.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  // The admin's lists may answer with a download, which leaves the page where it is.
  if (form.getAttribute("method") !== "post" || form.id === "changelist-form") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, SENDING_MS);
  addEventListener("pageshow", ({ persisted }) => persisted && release());
});

addEventListener("pagehide", () => save("cover", cover, TAB));
setCover(load("cover", TAB));

/**
 * For buttons that appear by themselves, perhaps just where a finger is coming down.
 * @param {Element} notice
 */
export function wakeSlowly(notice) {
  for (const button of notice.querySelectorAll("button")) {
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), 2 * COVER_MS);
  }
  return notice;
}
