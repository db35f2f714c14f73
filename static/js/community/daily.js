import { api, tableUrl } from "../api.js";
import { find } from "../dom.js";
import { copy, onPress, onSubmit } from "../feedback.js";
import { takeName } from "./nickname.js";

const form = document.querySelector("#enter");
if (form instanceof HTMLFormElement) {
  onSubmit(form, async () => {
    await takeName();
    location.assign(tableUrl((await api("POST", "/daily")).code));
  });
}

const boast = document.querySelector("#boast")?.textContent;
if (boast) onPress(find("#copy"), () => copy(boast));

// Coming back from the game must show how it went.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
