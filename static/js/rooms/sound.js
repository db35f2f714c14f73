// Short sounds, made on the spot so that there is nothing to download.

import { find } from "../web/dom.js";
import { load, save } from "../web/storage.js";

/** @type {(pitches: number[], gap: number, length: number) => number[][]} */
const run = (pitches, gap, length) => pitches.map((pitch, at) => [pitch, at * gap, length]);

/** Each note is a pitch in hertz, a start and a length in seconds. */
const SOUNDS = {
  roll: run([310, 520, 260, 610, 350, 470, 290], 0.062, 0.035),
  hold: run([440], 0, 0.05),
  score: run([523, 659], 0.07, 0.16),
  turn: run([784, 1047], 0.14, 0.45),
  hurry: run([880, 880], 0.18, 0.09),
  chat: run([988], 0, 0.12),
  fanfare: run([523, 659, 784, 1047, 1319], 0.1, 0.4),
};
const VOLUME = 0.14;

const button = find("#mute");
let muted = Boolean(load("muted"));
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof SOUNDS} name */
export function playSound(name) {
  // A browser plays nothing before the first tap, and would save the sounds up until then.
  if (muted || !audio) return;
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

function wake() {
  if (muted || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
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
  // Making the context takes a moment, which the tap's own frame should not wait for.
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => requestAnimationFrame(() => setTimeout(wake)));
  }
  if (navigator.userActivation?.hasBeenActive) setTimeout(wake);
}
