// Telling a player how an action went.

import { ApiError } from "./api.js";
import { element, find, findAll } from "./dom.js";
import { gettext } from "./i18n.js";

const TOAST_MS = 5000;
const toastNode = find("#toast");
const toastHome = find("main");
let toastTimer = 0;

/**
 * Shows and announces a short message.
 * @param {string} message
 */
export function toast(message) {
  // Everything outside an open dialog is dimmed and hidden from screen readers.
  const host = document.querySelector("dialog[open]") ?? toastHome;
  if (toastNode.parentNode !== host) host.append(toastNode);
  toastNode.replaceChildren(element("span", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastNode.replaceChildren(), TOAST_MS);
}

/**
 * Runs a control's action, one at a time, and shows the server's reason if it is refused.
 * @param {Element} control
 * @param {() => Promise<unknown>} action
 */
export async function attempt(control, action) {
  if (control.getAttribute("aria-disabled") === "true") return;
  control.setAttribute("aria-disabled", "true");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

/**
 * @param {Element} button
 * @param {() => Promise<unknown>} action
 */
export function onPress(button, action) {
  button.addEventListener("click", () => attempt(button, action));
}

/**
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter ?? form, () => action(new FormData(form, event.submitter)));
  });
}

/** Saves changes one after another, so that the last choice is the one that stands. */
export class Saver {
  /** How many have yet to be answered. Until none has, a form must not be drawn over. */
  pending = 0;
  #saved = Promise.resolve();

  /**
   * @param {(change: object) => Promise<unknown>} send
   * @param {() => void} onAnswer
   */
  constructor(send, onAnswer) {
    this.send = send;
    this.onAnswer = onAnswer;
  }

  /** @param {object} change */
  save(change) {
    this.pending += 1;
    this.#saved = this.#saved.then(async () => {
      await this.send(change).catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        toast(error.message);
      });
      this.pending -= 1;
      this.onAnswer();
    });
  }
}

/**
 * Copies text, also over plain http, where there is no clipboard API.
 * @param {string} text
 */
export async function copy(text) {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (copied || copyBySelecting(text)) toast(gettext("Copied."));
  else toast(gettext("This browser would not copy it. Select the text and copy it yourself."));
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = element("textarea", { class: "visually-hidden", readonly: "" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** For the links of templates/rooms/share.html. */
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
