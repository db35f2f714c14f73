// The live room: one Room that knows, one Board that draws, and the parts around them.

import { find, pageData, prefersStillness } from "../web/dom.js";
import { TAB, load, save } from "../web/storage.js";
import { startAttention } from "./attention.js";
import { startBar } from "./bar.js";
import { Board } from "./board.js";
import { startBotRemarks } from "./bubble.js";
import { startChat } from "./chat.js";
import { startClock } from "./clock.js";
import { startControls } from "./controls.js";
import { witness } from "./entropy.js";
import { startHints } from "./hint.js";
import { startKeys } from "./keys.js";
import { startLeaving } from "./leaving.js";
import { startLobby } from "./lobby.js";
import { startMoments } from "./moments.js";
import { startNarrator } from "./narrator.js";
import { startOptions } from "./options.js";
import { startPlayback } from "./playback.js";
import { startResults } from "./results.js";
import { startSeatRequests } from "./seat-requests.js";
import { startSound } from "./sound.js";
import { startSummary } from "./summary.js";
import { Room } from "./room.js";
import { OwnTurn } from "./turn.js";

const LINGER_MS = 900;

const room = new Room(pageData("snapshot"), pageData("variants"), pageData("viewer"));
witness(room.game, room.me);
room.on("received", (game) => witness(game, room.me));

const board = new Board(find("#board"), { variants: room.variants });
const own = new OwnTurn(room);

/** @type {number | null} The card of whoever has just scored stays for a moment. */
let lingering = null;

function drawBoard() {
  const { game, mine, presence } = room;
  if (!game.started) return;
  const starting = board.root.hidden;
  board.draw(game, {
    mine,
    shown: lingering ?? game.turn?.seat ?? mine[0],
    hold: room.hold,
    rolling: room.thrownAt !== null,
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

function moveOn() {
  lingering = null;
  drawBoard();
}

room.on("change", drawBoard);
// The viewer's own turn brings their own card back, and each move clears an old explanation.
room.on("thrown", () => {
  lingering = null;
  if (room.myTurn) board.peek(null);
});
room.on("shown", (before) => {
  const { seq, last_score: score } = room.game;
  if (seq !== before.seq) lingering = score?.seq === seq && !prefersStillness() ? score.seat : null;
  if (lingering !== null) setTimeout(() => seq === room.game.seq && moveOn(), LINGER_MS);
  if (room.myTurn && room.myTurn.seat !== before.turn?.seat) board.peek(null);
  if (before.seq !== room.game.seq && (room.myTurn || before.turn?.seat === room.mine[0])) {
    board.card.explain(null);
  }
});

startPlayback(room);
startControls(room, own, board);
startKeys(room, own, board);
startHints(room, own);
startClock(room);
startLobby(room);
startOptions(room);
startResults(room);
startChat(room);
startBar(room);
startLeaving(room);
startSeatRequests(room);
startNarrator(room);
startAttention(room);
startMoments(room, board);
startBotRemarks(room);
startSummary(room);
startSound();

room.emit("change");
room.connection.start();

// Whoever came here by one tap on the home page is rolling already.
if (load("rolls-at", TAB) === room.game.code) {
  save("rolls-at", null, TAB);
  own.roll();
}
