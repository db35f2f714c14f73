// Real dice, tapped in one by one. The server says what they pay.

/** @import { Room } from "../rooms/room.js" */
import { ApiError, api } from "../web/api.js";

export class TappedDice {
  /** @type {number[]} */
  faces = [];
  /** @type {{options: Record<string, number>, joker_bonus: number} | null} */
  pays = null;
  /** Why `pays` could not be had. */
  trouble = "";
  #asked = "";

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    room.on("heartbeat", () => this.trouble && (this.#asked = ""));
  }

  get isWhole() {
    return this.faces.length === this.room.variant.dice;
  }

  /** @param {number} face one too many begins a new roll */
  add(face) {
    this.set(this.isWhole ? [face] : [...this.faces, face]);
  }

  /** @param {number[]} faces */
  set(faces) {
    this.faces = faces;
    this.room.emit("change");
  }

  /**
   * Keeps `pays` true of this seat's card.
   * @param {number | undefined} seat
   */
  async follow(seat) {
    const { code, seq } = this.room.game;
    const query = this.isWhole && seat !== undefined && `seat=${seat}&dice=${this.faces.join("")}`;
    const asked = `${query} at ${seq}`;
    if (asked === this.#asked) return;
    [this.#asked, this.pays, this.trouble] = [asked, null, ""];
    if (!query) return;
    const answer = await api("GET", `/games/${code}/pays?${query}`).catch((error) => error);
    if (asked !== this.#asked) return;
    if (answer instanceof ApiError) this.trouble = answer.message;
    else this.pays = answer;
    this.room.emit("change");
  }
}
