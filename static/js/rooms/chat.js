// Chat and reactions: beside the game on a wide screen, and in a dialog on a narrow one.

/** @import { ChatMessage } from "./types.js" */
/** @import { Room } from "./room.js" */
import { element, find, findAll } from "../web/dom.js";
import { toast } from "../web/feedback.js";
import { gettext } from "../web/i18n.js";
import { load, save } from "../web/storage.js";
import { announce } from "./narrator.js";
import { playSound } from "./sound.js";

const MESSAGES_KEPT = 100;
const BUBBLE_MS = 4000;

const panel = find("#chat");
const log = find("#chat-log");
const field = find("#chat-text", HTMLInputElement);
const mute = find("#chat-mute", HTMLInputElement);
const opener = find("#open-chat");
const dialog = find("#chat-dialog", HTMLDialogElement);
const bubble = find("#bubble");
const reactions = findAll("[data-reaction]");
const wide = matchMedia("(width >= 48rem) and (height >= 30rem)");

/** @param {Room} room */
export function startChat(room) {
  let bubbleTimer = 0;
  /** The viewer's last message, until it comes back. */
  let unconfirmed = "";

  function place() {
    const { status, daily, players } = room.game;
    const company =
      status === "waiting" || players.some(({ id }) => id !== null && id !== room.me);
    panel.hidden = opener.hidden = Boolean(daily) || !room.mine.length || !company;
    if (panel.hidden) dialog.close();
    const beside = find(status === "waiting" ? "#lobby-chat" : "#board-chat");
    const home = wide.matches ? beside : dialog;
    if (panel.parentNode === home) return;
    dialog.close();
    home.append(panel);
    log.scrollTop = log.scrollHeight;
  }

  /** @param {ChatMessage} message */
  function line({ id, player, name, text, reaction }) {
    const author = room.latest.players.find((seated) => seated.id === player);
    const button = reactions.find(({ dataset }) => dataset.reaction === reaction);
    return element(
      "p",
      { "data-id": id, "data-seat": author?.seat ?? 7 },
      element("bdi", { class: "author" }, author?.label ?? name),
      " ",
      element("bdi", {}, button ? `${button.textContent} ${button.title}` : text),
    );
  }

  /** @param {ChatMessage} message */
  function receive(message) {
    const said = line(message);
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.append(said);
    if (log.children.length > MESSAGES_KEPT) log.firstElementChild?.remove();
    if (atEnd || message.player === room.me) log.scrollTop = log.scrollHeight;
    if (message.player === room.me) unconfirmed = "";
    if (mute.checked) return;
    if (message.player !== room.me) {
      playSound("chat");
      announce(said.textContent ?? "");
    }
    if (wide.matches || dialog.open) return;
    opener.classList.toggle("unread", message.player !== room.me);
    bubble.replaceChildren(line(message));
    clearTimeout(bubbleTimer);
    bubbleTimer = setTimeout(() => bubble.replaceChildren(), BUBBLE_MS);
  }

  /** @param {object} message */
  function send(message) {
    const sent = room.connection.send(message);
    if (!sent) toast(gettext("Not sent: there is no connection just now."));
    return sent;
  }

  function open() {
    if (!wide.matches) dialog.showModal();
    opener.classList.remove("unread");
    log.scrollTop = log.scrollHeight;
  }

  mute.checked = log.hidden = Boolean(load("chat-muted"));
  mute.addEventListener("change", () => save("chat-muted", (log.hidden = mute.checked)));
  opener.addEventListener("click", open);
  wide.addEventListener("change", place);
  find("#chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim() || !send({ type: "chat", text: field.value })) return;
    unconfirmed = field.value;
    field.value = "";
  });
  for (const button of reactions) {
    button.addEventListener("click", () => {
      if (send({ type: "react", reaction: button.dataset.reaction })) dialog.close();
    });
  }

  room.on("change", place);
  room.on("chat", ({ message }) => receive(message));
  room.on("error", () => (field.value ||= unconfirmed));
  room.on("chat_history", ({ messages }) => {
    log.replaceChildren(...messages.map(line));
    log.scrollTop = log.scrollHeight;
  });
  room.on("chat_removed", ({ ids }) => {
    for (const id of ids) for (const said of findAll(`[data-id="${id}"]`)) said.remove();
  });
  room.on("chat-wanted", () => {
    if (panel.hidden) return;
    open();
    field.focus();
  });
}
