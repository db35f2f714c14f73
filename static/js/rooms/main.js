// The live room: one Room that knows, one Board that draws, and the parts around them.

import { find, pageData } from "../web/dom.js";
import { startAttention } from "./attention.js";
import { startBar } from "./bar.js";
import { Board } from "./board.js";
import { startChat } from "./chat.js";
import { startClock } from "./clock.js";
import { startControls } from "./controls.js";
import { witness } from "./entropy.js";
import { startHints } from "./hint.js";
import { startKeys } from "./keys.js";
import { startLeaving } from "./leaving.js";
import { startLobby } from "./lobby.js";
import { startNarrator } from "./narrator.js";
import { startOptions } from "./options.js";
import { startPlayback } from "./playback.js";
import { startResults } from "./results.js";
import { startSeatRequests } from "./seat-requests.js";
import { startSound } from "./sound.js";
import { Room } from "./room.js";
import { OwnTurn } from "./turn.js";

const room = new Room(pageData("snapshot"), pageData("variants"), pageData("viewer"));
witness(room.game, room.me);
room.on("received", (game) => witness(game, room.me));

const board = new Board(room.variants);
const own = new OwnTurn(room);

function drawBoard() {
  const { game, mine, myTurn, presence } = room;
  if (!game.started) return;
  const starting = board.root.hidden;
  board.draw(game, {
    mine,
    shown: myTurn?.seat ?? mine[0],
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

room.on("change", drawBoard);
// The viewer's own turn brings their own card back, and each move clears an old explanation.
room.on("thrown", () => room.myTurn && board.peek(null));
room.on("shown", (before) => {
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
startSound();

room.emit("change");
room.connection.start();
