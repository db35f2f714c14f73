// Draws a snapshot into the lasting nodes of templates/rooms/board.html. It knows no socket,
// so the live room and a replay share it:  new Board(variants).draw(snapshot, { shown: 1 })

/** @import { Snapshot, Variant } from "./types.js" */
import { find, redraw, setText, staticDice } from "../web/dom.js";
import { Card } from "./card.js";
import { Seats } from "./seats.js";
import { headline, rollsLeft, scoreSentence } from "./sentences.js";
import { drawDice } from "./tray.js";

/**
 * How one viewer sees the game. Everything is optional.
 * @typedef {object} View
 * @property {number[]} [mine] the viewer's seats
 * @property {number} [shown] whose card a narrow screen shows, unless the viewer picked another
 * @property {number[]} [hold] the dice set aside; by default those kept at the last roll
 * @property {boolean} [rolling] the other dice are in the air
 * @property {boolean} [canHold]
 * @property {boolean} [canScore]
 * @property {string | null} [chosen] a box that waits to be confirmed
 * @property {string | null} [written] a box that the server has yet to confirm
 * @property {number[]} [present] the ids of the people who are here
 */

export class Board {
  /** @type {[Snapshot, View] | null} */
  #drawn = null;
  /** @type {number | null} The seat whose card the viewer asked to see. */
  #peek = null;

  /** @param {Variant[]} variants */
  constructor(variants) {
    this.variants = variants;
    this.root = find("#board");
    this.card = new Card();
    this.seats = new Seats((seat) => this.peek(seat === this.#peek ? null : seat));
  }

  /** @param {number | null} seat null goes back to the usual card */
  peek(seat) {
    this.#peek = seat;
    if (this.#drawn) this.draw(...this.#drawn);
  }

  /**
   * @param {Snapshot} game
   * @param {View} [view]
   */
  draw(game, view = {}) {
    this.#drawn = [game, view];
    const variant = this.variants.find(({ id }) => id === game.variant) ?? this.variants[0];
    const usual = view.shown ?? game.turn?.seat ?? game.winners[0] ?? 0;
    const shown = this.#peek ?? usual;
    const mine = view.mine ?? [];

    this.root.hidden = false;
    this.root.dataset.status = game.status;
    this.root.classList.toggle("my-turn", game.turn !== null && mine.includes(game.turn.seat));
    this.seats.draw(game, view, shown);
    this.card.draw(game, variant, { ...view, shown, canScore: view.canScore && shown === usual });
    drawDice(game, view);
    setText(find("#headline"), headline(game, mine));
    setText(find("#rolls-left"), game.turn ? rollsLeft(game.turn.rolls_left) : "");

    const score = game.last_score;
    const last = score && { text: scoreSentence(game, variant, score, mine), dice: score.dice };
    redraw(find("#last-move"), last, (move) =>
      move ? [move.text, " ", staticDice(move.dice)] : [],
    );
  }
}
