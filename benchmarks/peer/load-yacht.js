// The same load as load.js, with the same options, against Yacht's public API.
'use strict';
const http = require('node:http');
const { once } = require('node:events');
const WebSocket = require('ws');
const { BOXES, MAX_ROLLS } = require('./game');
const { main, chooseMove, fail } = require('./load');

const PLAYERS = 4;
const agent = new http.Agent({ keepAlive: true, maxFreeSockets: 16, timeout: 4000 });

async function post(port, path, token, body = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const request = http.request({
    host: '127.0.0.1', port, path: `/api/v1${path}`, method: 'POST', headers, agent,
  });
  request.end(JSON.stringify(body));
  const [response] = await once(request, 'response');
  const text = Buffer.concat(await response.toArray()).toString();
  if (response.statusCode >= 400) fail(`${path}: ${text}`);
  return JSON.parse(text);
}

function nextMove({ seq, turn, players }) {
  const card = Object.fromEntries(BOXES.map((box) => [box, players[turn.seat].card[box] ?? null]));
  const [type, choice] = chooseMove(MAX_ROLLS - turn.rolls_left, card);
  return type === 'roll'
    ? { type, seq, hold: choice.flatMap((held, position) => (held ? [position] : [])) }
    : { type, seq, category: choice };
}

/** Seats four guests. The room's move() resolves once all four have the new snapshot. */
async function openRoom(port) {
  let game, waiting, done;
  let sockets = [];
  const tokens = [];
  while (tokens.length < PLAYERS) {
    tokens.push((await post(port, '/guests', null, { name: `Player ${tokens.length}` })).token);
  }
  const everyoneHears = () => new Promise((resolve) => { [waiting, done] = [PLAYERS, resolve]; });

  function connect(code, token) {
    const headers = { Authorization: `Bearer ${token}` };
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/games/${code}/`, { headers });
    socket.on('error', (error) => fail(error.message));
    socket.on('close', (why) => sockets.includes(socket) && fail(`disconnected: ${why}`));
    socket.on('message', (text) => {
      const message = JSON.parse(text);
      if (message.type === 'error') fail(message.error.message);
      if (message.type !== 'state' || !sockets.includes(socket)) return;
      if (message.game.seq !== (game ? game.seq + 1 : 0)) fail('snapshot out of order');
      if (--waiting === 0) { game = message.game; done(); }
    });
    return socket;
  }

  const room = {
    over: () => game.status === 'finished',
    async newMatch() {
      for (const socket of sockets.splice(0)) socket.close();
      const { code } = await post(port, '/games', tokens[0]);
      for (const token of tokens.slice(1)) await post(port, `/games/${code}/join`, token);
      await post(port, `/games/${code}/start`, tokens[0]);
      game = null;
      sockets = tokens.map((token) => connect(code, token));
      await everyoneHears();
    },
    move() {
      sockets[game.turn.seat].send(JSON.stringify(nextMove(game)));
      return everyoneHears();
    },
  };
  await room.newMatch();
  return room;
}

main(openRoom).catch((error) => fail(error.stack));
