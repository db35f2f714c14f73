// Usage: node load.js --port PORT --pid SERVER_PID
//                     [--rooms 50] [--warmup 20] [--seconds 10] [--pace MS]
// Plays Yacht in rooms of four and prints one JSON line. Linux only (reads /proc).
'use strict';
const fs = require('node:fs');
const { execFileSync } = require('node:child_process');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseArgs } = require('node:util');
const { io } = require('socket.io-client');
const { BOXES, MAX_ROLLS } = require('./game');

const PLAYERS = 4;
const GRACE_S = 600; // Time allowed for connecting, on top of warm-up and measurement.
const TICK_US = 1e6 / Number(execFileSync('getconf', ['CLK_TCK']));
const HOLDS = [
  [false, false, false, false, false],
  [true, true, false, false, false],
  [true, true, true, false, false],
];

function cpuMicros(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ');
  return (Number(fields[11]) + Number(fields[12])) * TICK_US; // utime + stime, all threads
}

function rssMb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

function fail(message) {
  console.error(`load: ${message}`);
  process.exit(1);
}

/** Three rolls, then the first free box. */
function chooseMove(rolls, card) {
  return rolls < MAX_ROLLS
    ? ['roll', HOLDS[rolls]]
    : ['score', BOXES.find((box) => card[box] === null)];
}

/** Seats four players. The room's move() resolves once all four have the update. */
async function openRoom(port, name) {
  let state, matchID, waiting, done;
  let matches = 0;
  const sockets = Array.from({ length: PLAYERS }, () => {
    const socket = io(`http://127.0.0.1:${port}/yacht`, {
      transports: ['websocket'], forceNew: true, reconnection: false,
    });
    socket.on('connect_error', (error) => fail(error.message));
    socket.on('disconnect', (reason) => fail(`disconnected: ${reason}`));
    socket.on('update', (_, update) => {
      if (update._stateID !== state._stateID + 1) fail('update out of order');
      if (--waiting === 0) { state = update; done(); }
    });
    return socket;
  });
  const room = {
    over: () => state.ctx.gameover !== undefined,
    async newMatch() {
      matchID = `${name}-${matches++}`;
      for (const [seat, socket] of sockets.entries()) {
        socket.emit('sync', matchID, String(seat), undefined, PLAYERS);
        state = await new Promise((resolve) => socket.once('sync', (_, s) => resolve(s.state)));
      }
    },
    move: () => new Promise((resolve) => {
      const playerID = state.ctx.currentPlayer;
      const [type, arg] = chooseMove(state.G.rolls, state.G.cards[playerID]);
      const action = { type: 'MAKE_MOVE', payload: { type, args: [arg], playerID } };
      [waiting, done] = [PLAYERS, resolve];
      sockets[playerID].emit('update', action, state._stateID, matchID, playerID);
    }),
  };
  await room.newMatch();
  return room;
}

function readOptions() {
  const defaults = { port: '', pid: '', rooms: '50', warmup: '20', seconds: '10', pace: '0' };
  const options = Object.fromEntries(
    Object.entries(defaults).map(([key, value]) => [key, { type: 'string', default: value }]),
  );
  const values = Object.fromEntries(
    Object.entries(parseArgs({ options }).values).map(([key, value]) => [key, Number(value)]),
  );
  const { port, pid, rooms, seconds } = values;
  if (!Object.values(values).every(Number.isFinite) || Math.min(port, pid, rooms, seconds) <= 0) {
    fail('usage: --port PORT --pid PID [--rooms N] [--warmup S] [--seconds S] [--pace MS]');
  }
  return values;
}

async function main(open) {
  const { port, pid, rooms: count, warmup, seconds, pace } = readOptions();
  setTimeout(() => fail('timed out'), (warmup + seconds + GRACE_S) * 1000);

  const rssEmpty = rssMb(pid);
  const rooms = [];
  while (rooms.length < count) {
    const names = Array.from({ length: Math.min(10, count - rooms.length) },
      (_, i) => `r${process.pid}x${rooms.length + i}`);
    rooms.push(...await Promise.all(names.map((name) => open(port, name))));
  }
  const rssConnected = rssMb(pid);

  let latencies = [];
  const lastMoveAt = rooms.map(() => performance.now());
  const begin = performance.now();
  rooms.forEach(async (room, i) => {
    for (let due = begin + (pace * i) / count; ; due += pace) {
      if (room.over()) await room.newMatch();
      if (pace && due > performance.now()) await sleep(due - performance.now());
      const sent = performance.now();
      await room.move();
      lastMoveAt[i] = performance.now();
      latencies.push(lastMoveAt[i] - sent);
    }
  });

  await sleep(warmup * 1000);
  latencies = [];
  const [start, serverStart, loadStart] = [performance.now(), cpuMicros(pid), cpuMicros('self')];
  await sleep(seconds * 1000);
  const elapsed = (performance.now() - start) / 1000;
  const serverCpu = cpuMicros(pid) - serverStart;
  const loadCpu = cpuMicros('self') - loadStart;
  const moves = latencies.length;
  if (moves === 0) fail('no move completed');

  latencies.sort((a, b) => a - b);
  const round = (x) => Math.round(x * 100) / 100;
  console.log(JSON.stringify({
    rooms: count,
    moves,
    moves_per_s: Math.round(moves / elapsed),
    cpu_us_per_move: Math.round(serverCpu / moves),
    p50_ms: round(latencies[Math.floor(moves * 0.5)]),
    p99_ms: round(latencies[Math.floor(moves * 0.99)]),
    server_cores: round(serverCpu / 1e6 / elapsed),
    load_cores: round(loadCpu / 1e6 / elapsed),
    rss_empty_mb: round(rssEmpty),
    rss_connected_mb: round(rssConnected),
    rss_mb: round(rssMb(pid)),
    stalled_rooms: lastMoveAt.filter((at) => at < start).length,
  }));
  process.exit(0);
}

if (require.main === module) main(openRoom).catch((error) => fail(error.stack));
module.exports = { main, chooseMove, fail };
