import { api } from "../web/api.js";

/** Makes a newcomer a guest, under the name in accounts/nickname.html. */
export async function takeName() {
  const field = document.querySelector("#nickname");
  if (!(field instanceof HTMLInputElement) || field.value === field.defaultValue) return;
  await api("POST", "/session", { name: field.value });
  field.defaultValue = field.value;
}
