// The live table: one Table that knows, one Board that draws, and the parts around them.

import { find, pageData } from "../dom.js";
import { startAttention } from "./attention.js";
import { startBar } from "./bar.js";
import { Board } from "./board.js";
import { startChat } from "./chat.js";
import { startClock } from "./clock.js";
import { startControls } from "./controls.js";
import { witness } from "./entropy.js";
import { startHints } from "./hint.js";
import { startKeys } from "./keys.js";
import { startLobby } from "./lobby.js";
import { startNarrator } from "./narrator.js";
import { startOptions } from "./options.js";
import { startPlayback } from "./playback.js";
import { startResults } from "./results.js";
import { startSound } from "./sound.js";
import { Table } from "./table.js";
import { OwnTurn } from "./turn.js";

const table = new Table(pageData("snapshot"), pageData("variants"), pageData("viewer"));
witness(table.game, table.me);
table.on("received", (game) => witness(game, table.me));

const board = new Board(table.variants);
const own = new OwnTurn(table);

function drawBoard() {
  const { game, mine, myTurn, presence } = table;
  if (game.status === "waiting" || !game.players.length) return;
  const starting = board.root.hidden;
  board.draw(game, {
    mine,
    shown: myTurn?.seat ?? mine[0],
    hold: table.hold,
    rolling: table.thrownAt !== null,
    canHold: own.canHold,
    canScore: own.canScore,
    chosen: own.chosen,
    written: own.pending?.type === "score" ? own.pending.category : null,
    present: game.turn ? presence?.present : undefined,
  });
  if (starting && !find("#lobby").hidden) {
    for (const dialog of find("#lobby").querySelectorAll("dialog")) dialog.close();
    find("#headline").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

table.on("change", drawBoard);
// The viewer's own turn brings their own card back, and each move clears an old explanation.
table.on("thrown", () => table.myTurn && board.peek(null));
table.on("shown", (before) => {
  if (table.myTurn && table.myTurn.seat !== before.turn?.seat) board.peek(null);
  if (before.seq !== table.game.seq && (table.myTurn || before.turn?.seat === table.mine[0])) {
    board.card.explain(null);
  }
});

startPlayback(table);
startControls(table, own, board);
startKeys(table, own, board);
startHints(table, own);
startClock(table);
startLobby(table);
startOptions(table);
startResults(table);
startChat(table);
startBar(table);
startNarrator(table);
startAttention(table);
startSound();

table.emit("change");
table.connection.start();
