// A die's way across the tray. Only its transform changes, so the browser's main thread is free.
// Lengths are in percent of a die.

/** From the moment that the faces are known. */
export const LANDING = { firstMs: 150, gapMs: 55 };

const SLOT = 140;
const FLIGHT_MS = 230;
const SPIN_MS = 340;

/** @type {(x: number, y: number, scale: number) => string} */
const place = (x, y, scale) => `translate(${x}%, ${y}%) scale(${scale})`;
/** @type {(z: number, x: number, y: number) => string} */
const turned = (z, x, y) => `rotateZ(${z}deg) rotateX(${x}deg) rotateY(${y}deg)`;
const either = () => 2 * Math.random() - 1;

/**
 * Throws a die in from the left, where it spins short of its place. Chance here decides only the
 * way, so that no two throws look the same.
 * @param {Element} die
 * @param {number} at its place in the row
 * @param {number} order among the dice that are thrown
 * @returns {() => void} lands it, once it has its face
 */
export function toss(die, at, order) {
  const cube = /** @type {Element} */ (die.firstElementChild);
  const [drift, twist] = [either(), either()];
  const start = -SLOT * (1.5 + at);
  const short = SLOT * (0.2 * drift - 0.3 - 0.16 * at);
  const waiting = place(short, -10 + 12 * twist, 0.82);
  const flight = [
    place(start, -25 + 30 * drift, 0.95),
    place(0.35 * start + 0.65 * short, -8 - 20 * drift, 0.7),
    waiting,
  ];
  const spin = [turned(50 * twist, 25, 0), turned(50 * twist, 385, 360)];
  const inTheAir = [
    die.animate({ transform: flight }, { duration: FLIGHT_MS, fill: "forwards" }),
    cube.animate({ transform: spin }, { duration: SPIN_MS, iterations: Infinity }),
  ];

  return () => {
    for (const animation of inTheAir) animation.cancel();
    const duration = 2 * LANDING.firstMs + order * LANDING.gapMs;
    const bounce = [
      { transform: waiting },
      { transform: place(0.22 * short, 6, 0.84), offset: 0.5, easing: "ease-out" },
      { transform: place(0.05 * short, -9, 0.96), offset: 0.68, easing: "ease-in" },
      { transform: place(2, 1, 1), offset: 0.86 },
      { transform: place(0, 0, 1) },
    ];
    const rollOut = [turned(50 * twist, 60 * drift - 110, -330), turned(0, -14, -11)];
    die.animate(bounce, duration);
    cube.animate({ transform: rollOut }, { duration, easing: "cubic-bezier(.2, .55, .45, 1)" });
  };
}
