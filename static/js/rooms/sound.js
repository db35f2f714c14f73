// Short sounds, made on the spot so that there is nothing to download.

import { find, prefersStillness } from "../web/dom.js";
import { load, save } from "../web/storage.js";
import { LANDING } from "./throw.js";

/** @type {(pitches: number[], gap: number, length: number) => number[][]} */
const run = (pitches, gap, length) => pitches.map((pitch, at) => [pitch, at * gap, length]);

/** Each note is a pitch in hertz, a start and a length in seconds. */
const SOUNDS = {
  chime: run([659, 880, 1319], 0.06, 0.25),
  hold: run([440], 0, 0.05),
  score: run([523, 659], 0.07, 0.16),
  turn: run([784, 1047], 0.14, 0.45),
  hurry: run([880, 880], 0.18, 0.09),
  chat: run([988], 0, 0.12),
  fanfare: run([523, 659, 784, 1047, 1319], 0.1, 0.4),
};
const VOLUME = 0.14;
/** Each is a time in milliseconds and a force. */
// prettier-ignore
const BOUNCES = [[0, 1], [85, 0.45], [135, 0.18]];

const button = find("#mute");
let muted = Boolean(load("muted"));
/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {keyof SOUNDS} name
 * @param {number} [ms] from now
 */
export function playSound(name, ms = 0) {
  // A browser plays nothing before the first tap, and would save the sounds up until then.
  if (muted || audio?.state !== "running") return;
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start + ms / 1000;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** @type {AudioBuffer | undefined} */
let knockSound;

/**
 * A die on wood: a burst of noise, the short ring of the die, and the thud of the tray.
 * @param {AudioContext} context
 */
function makeKnock(context) {
  const buffer = context.createBuffer(1, context.sampleRate * 0.07, context.sampleRate);
  const samples = buffer.getChannelData(0);
  const tones = [
    [2350, 0.5, 150],
    [3900, 0.3, 260],
    [880, 0.3, 110],
    [190, 0.45, 65],
  ];
  samples.forEach((_, at) => {
    const time = at / context.sampleRate;
    const ring = tones.map(
      ([pitch, level, decay]) =>
        level * Math.sin(2 * Math.PI * pitch * time) * Math.exp(-decay * time),
    );
    samples[at] =
      (Math.random() - 0.5) * 1.4 * Math.exp(-520 * time) + ring.reduce((a, b) => a + b);
  });
  return buffer;
}

/**
 * @param {number} ms from now
 * @param {number} force from 0 to 1
 */
function knock(ms, force) {
  if (muted || audio?.state !== "running") return;
  const source = new AudioBufferSourceNode(audio, {
    buffer: knockSound,
    playbackRate: 0.8 + Math.random() * 0.45,
  });
  source.connect(new GainNode(audio, { gain: 2 * VOLUME * force })).connect(audio.destination);
  source.start(audio.currentTime + ms / 1000);
}

/** Dice leave the hand. */
export function rattle() {
  for (let at = 0; at < 7; at++) knock(at * 32 + Math.random() * 24, 0.15 + Math.random() * 0.3);
}

/**
 * Dice land one after another, and each bounces twice.
 * @param {number} count
 * @param {boolean} isOwn then the phone feels it too
 */
export function clatter(count, isOwn) {
  const start = prefersStillness() ? 0 : LANDING.firstMs;
  for (let at = 0; at < count; at++) {
    for (const [later, force] of BOUNCES) {
      knock(start + at * LANDING.gapMs + later + Math.random() * 12, force);
    }
  }
  if (!isOwn || muted || prefersStillness() || !navigator.userActivation?.hasBeenActive) return;
  const taps = Array(count).fill([10, LANDING.gapMs - 10]);
  navigator.vibrate?.([0, start, ...taps.flat()]);
}

/** It takes a moment, which the first roll should not wait for. */
function prepare() {
  if (muted || audio || !globalThis.AudioContext) return;
  audio = new AudioContext();
  knockSound = makeKnock(audio);
}

function wake() {
  prepare();
  if (!muted && audio?.state !== "running") audio?.resume().catch(() => {});
}

export function startSound() {
  button.setAttribute("aria-pressed", String(muted));
  button.addEventListener("click", () => {
    muted = !muted;
    save("muted", muted);
    button.setAttribute("aria-pressed", String(muted));
    wake();
    playSound("hold");
  });
  for (const type of ["click", "keydown"]) addEventListener(type, wake);
  setTimeout(prepare);
}
