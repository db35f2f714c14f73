// The scorecard: one table with a row for each box and a column for each seat.

/** @import { Box, Player, Snapshot, Variant } from "./types.js" */
/** @import { Pick, View } from "./board.js" */
import { countTo, element, find, findAll, redraw, setText, staticDice } from "../web/dom.js";
import { gettext, interpolate, ngettext } from "../web/i18n.js";
import { lead } from "./sentences.js";
import { seatName, seatState } from "./words.js";
import { avatar, shortName } from "./seats.js";

export class Card {
  /** @type {Variant | null} */
  #variant = null;
  /** @type {string | null} The box that explains itself when no other is pointed at. */
  #chosen = null;

  /**
   * @param {HTMLElement} sheet
   * @param {HTMLElement} help where a box explains itself
   * @param {(pick: Pick) => void} onPick
   */
  constructor(sheet, help, onPick) {
    this.sheet = sheet;
    this.table = find("table", HTMLTableElement, sheet);
    this.body = this.table.tBodies[0];
    this.help = help;
    this.body.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      const column = target.closest("td")?.dataset.column;
      const offered = Boolean(target.closest(".offered"));
      onPick({ box: boxAt(target), seat: column ? Number(column) : null, offered });
    });
    for (const type of ["pointerover", "focusin", "click"]) {
      this.body.addEventListener(type, ({ target }) => this.explain(boxAt(target)));
    }
    this.body.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.explain(this.#chosen);
    });
    this.body.addEventListener("focusout", () => this.explain(this.#chosen));
    // The card is one tab stop; the arrow keys move within it.
    this.body.addEventListener("focusin", ({ target }) => {
      for (const button of this.#buttons()) button.tabIndex = button === target ? 0 : -1;
    });
    this.body.addEventListener("keydown", (event) => {
      if (this.step(event.key)) event.preventDefault();
    });
  }

  /**
   * Where a seat's points for a box stand.
   * @param {string} box
   * @param {number} seat
   */
  pointsOf(box, seat) {
    return find(`[data-box="${box}"] [data-column="${seat}"] .points`, HTMLElement, this.body);
  }

  #buttons = () => findAll("button", this.body);

  /**
   * Moves the focus for an arrow key: among the boxes on offer, or else among all.
   * @param {string} key
   */
  step(key) {
    const direction = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
    if (!direction) return false;
    const buttons = direction > 0 ? this.#buttons() : this.#buttons().reverse();
    const from = buttons.findIndex((button) => button === document.activeElement) + 1;
    const ahead = [...buttons.slice(from), ...buttons.slice(0, from)];
    (ahead.find((button) => button.closest(".offered")) ?? ahead[0]).focus();
    return true;
  }

  /** @param {string | null} category shows this box's rule and an example, or nothing */
  explain(category) {
    const variant = this.#variant;
    const box = variant?.boxes.find(({ id }) => id === category);
    redraw(this.help, [variant?.id, variant?.bonus_rule, category], () => {
      if (box) return [element("strong", {}, box.label), " · ", box.rule, " ", example(box)];
      return variant && category === "bonus" ? [variant.bonus_rule] : [];
    });
  }

  /**
   * @param {Snapshot} game
   * @param {Variant} variant
   * @param {View} view
   */
  draw(game, variant, view) {
    this.#variant = variant;
    this.#chosen = view.chosen ?? null;
    const { players } = game;
    redraw(this.body, [variant.id, Boolean(variant.bonus_rule), players.length], () =>
      rows(variant, players),
    );
    this.table.style.setProperty("--rows", String(this.body.rows.length));
    const lower = variant.boxes.filter((box) => !box.upper).length;
    const upper = this.body.rows.length - lower;
    // On a phone the halves stand side by side, unless one is so long that it must wrap round.
    const wraps = lower - upper > 3;
    const half = wraps ? Math.ceil((upper + lower) / 2) : Math.max(upper, lower);
    this.table.style.setProperty("--half", String(half));
    this.table.classList.toggle("wraps", wraps);
    this.sheet.parentElement?.classList.toggle("has-gap", lower - upper >= 2 && !wraps);
    this.sheet.dataset.colour = String(players[view.shown ?? 0].colour);

    const heads = players.map((player) => ({
      name: seatName(game, player.seat),
      ...seatState(player, view.present),
      saved: player.saved,
    }));
    redraw(find("thead tr", HTMLElement, this.table), heads, () => [
      header("col", element("span", { class: "visually-hidden" }, gettext("Box"))),
      ...players.map((player) => nameCell(game, player, heads[player.seat])),
    ]);
    const totals = find("tfoot tr", HTMLTableRowElement, this.table);
    redraw(totals, players.length, () => [
      header("row", gettext("Total")),
      ...players.map(({ seat }) => cell(seat)),
    ]);
    for (const { seat, total } of players) {
      countTo(totals.cells[seat + 1], total);
      totals.cells[seat + 1].classList.toggle("leads", lead(game)?.seat === seat);
    }
    const { name, text } = heads[view.shown ?? 0];
    const own = view.mine?.length === 1 && view.mine[0] === view.shown;
    setText(
      find(".card-owner", HTMLElement, this.sheet),
      own || players.length < 3 ? "" : [name, text].filter(Boolean).join(" · "),
    );

    for (const row of this.body.rows) {
      if (row.dataset.box === "bonus") drawBonus(row, players, variant);
      else drawBox(row, game, view);
    }
    for (const node of findAll("[data-column]", this.table)) {
      const seat = Number(node.dataset.column);
      node.dataset.colour = String(players[seat].colour);
      node.classList.toggle("shown", players.length === 2 || seat === view.shown);
      node.classList.toggle("in-turn", seat === game.turn?.seat);
    }
  }
}

/**
 * The box whose row holds an event's target.
 * @param {EventTarget | null} target
 */
function boxAt(target) {
  return (target instanceof Element && target.closest("tr")?.dataset.box) || null;
}

/** @param {Box} box */
export function example(box) {
  const sum = [staticDice(box.example), ` = ${box.example_points}`];
  // Translators: short for "for example"; it stands before the dice.
  return element("span", { class: "example" }, `${gettext("e.g.")} `, ...sum);
}

// The roles are spelt out because a narrow screen lays the table out as a grid, which drops them.

/**
 * @param {"row" | "col"} scope
 * @param {...(Node | string)} children
 */
function header(scope, ...children) {
  return element(
    "th",
    { scope, role: scope === "row" ? "rowheader" : "columnheader" },
    ...children,
  );
}

/**
 * @param {number} seat
 * @param {...(Node | string)} children
 */
function cell(seat, ...children) {
  return element("td", { role: "cell", "data-column": seat }, ...children);
}

/**
 * @param {Snapshot} game
 * @param {Player} player
 * @param {{name: string, state: string, text: string, saved: number}} about
 */
function nameCell(game, player, { name, state, text, saved }) {
  const spare = ngettext("%(count)s saved roll", "%(count)s saved rolls", saved);
  const note = text || (saved && game.turn ? interpolate(spare, { count: saved }) : "");
  const label = element(
    "span",
    { class: "short-name", title: name },
    ...shortName(game, player.seat),
  );
  const head = header("col", avatar(player, state), label, element("small", {}, note));
  head.dataset.column = String(player.seat);
  return head;
}

/**
 * An upper box's face, or a lower box's pattern: a bar for each die of its example, as tall as
 * its face, and faint where any face would do.
 * @param {Box} box
 */
function picture({ upper, example: dice, needed }) {
  if (upper) return element("span", { class: "die", "data-face": dice[0] });
  const bars = dice.map((face, at) => {
    const bar = element("i", { class: needed[at] ? "needed" : "" });
    bar.style.setProperty("--face", String(face));
    return bar;
  });
  return element("span", { class: "pattern" }, ...bars);
}

/**
 * @param {Variant} variant
 * @param {Player[]} players
 */
function rows(variant, players) {
  const upper = variant.boxes.filter((box) => box.upper);
  const lower = variant.boxes.filter((box) => !box.upper);
  const bonus = { id: "bonus", label: gettext("Bonus"), rule: variant.bonus_rule };
  return [...upper, ...(bonus.rule ? [bonus] : []), ...lower].map((box, at) => {
    const button = element(
      "button",
      { tabindex: at ? -1 : 0, "aria-description": box.rule },
      ...(box === bonus ? [] : [picture(/** @type {Box} */ (box))]),
      element("span", { class: "label" }, box.label),
      element("span", { class: "visually-hidden" }),
    );
    const cells = players.map(({ seat }) => cell(seat, element("span", { class: "points" })));
    const row = element("tr", { role: "row", "data-box": box.id }, header("row", button), ...cells);
    row.classList.toggle("first-lower", box === lower[0]);
    return row;
  });
}

/**
 * @param {HTMLTableRowElement} row
 * @param {Snapshot} game
 * @param {View} view
 */
function drawBox(row, { players, turn, last_score: last }, view) {
  const box = row.dataset.box ?? "";
  const offer = view.rolling ? undefined : turn?.options[box];
  for (const { seat, card } of players) {
    const node = /** @type {HTMLElement} */ (row.cells[seat + 1].firstChild);
    const inTurn = seat === turn?.seat;
    const filled = card[box] ?? (inTurn && view.written === box ? offer : undefined);
    const offered = inTurn && !view.written ? offer : undefined;
    const kind = filled !== undefined ? "filled" : offered !== undefined ? "offer" : "open";
    const points = filled ?? offered ?? "";
    node.dataset.kind = kind;
    node.classList.toggle("zero", points === 0);
    node.classList.toggle("latest", last?.seat === seat && last.category === box);
    // An offer looks different from a score, and must sound different too.
    redraw(node, [kind, points], () => [
      String(points),
      ...(kind === "offer" ? [element("span", { class: "visually-hidden" }, ifScored())] : []),
    ]);
  }
  const offered = Boolean(view.canScore) && offer !== undefined;
  row.classList.toggle("offered", offered);
  row.classList.toggle(
    "taken",
    Boolean(turn && box in players[turn.seat].card && turn.seat === view.shown),
  );
  row.classList.toggle("pays", offered && Boolean(offer));
  row.classList.toggle("chosen", offered && view.chosen === box);
  const pays = ngettext("score %(points)s point", "score %(points)s points", offer ?? 0);
  const words = offered ? `: ${interpolate(pays, { points: offer })}` : "";
  setText(find("button .visually-hidden", HTMLElement, row), words);
}

const ifScored = () => " " + gettext("if scored now");

/**
 * @param {HTMLTableRowElement} row
 * @param {Player[]} players
 * @param {Variant} variant
 */
function drawBonus(row, players, { upper_target, upper_bonus }) {
  const target = upper_bonus ? upper_target : 0;
  for (const { seat, upper, bonus } of players) {
    const node = /** @type {HTMLElement} */ (row.cells[seat + 1].firstChild);
    node.style.setProperty("--progress", `${Math.min(100, target && (100 * upper) / target)}%`);
    redraw(node, [upper, bonus, target], () => [
      upper < target ? element("small", {}, `${upper}/${target}`) : "",
      bonus ? ` +${bonus}` : "",
    ]);
  }
}
