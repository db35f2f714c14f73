import { api, roomUrl } from "../web/api.js";
import { find } from "../web/dom.js";
import { copy, onPress, onSubmit } from "../web/feedback.js";
import { language } from "../web/i18n.js";
import { takeName } from "../accounts/nickname.js";

const form = document.querySelector("#enter");
if (form instanceof HTMLFormElement) {
  onSubmit(form, async () => {
    await takeName();
    location.assign(roomUrl((await api("POST", "/daily")).code));
  });
}

const opens = document.querySelector("#next-opens");
if (opens instanceof HTMLTimeElement) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const format = new Intl.DateTimeFormat(locale, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  opens.textContent = format.format(new Date(opens.dateTime));
}

const boast = document.querySelector("#boast")?.textContent;
if (boast) onPress(find("#copy"), () => copy(boast));

// Coming back from the game must show how it went.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
