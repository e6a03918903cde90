// The colour of each shade, in the present theme and under the present rule.

import { inks } from "./states.js";
import { colour } from "./theme.js";

// These shades are those of crates/life-editor/src/model/shades.rs.
const FRESH_TRAIL = 24;
const NEWBORN = 32;
const OLD = 64;
const FLOATING = 255;
/** How far the sparsest shade is toward the colour of life, so that a stream of gliders still shows. */
const LEAST_CONTRAST = 0.4;
/** Few patterns are denser than this. */
const FULL_SHADE = 150;

/** @param {string} name */
export const channels = (name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mix = (from, to, share) => from.map((start, channel) => start + (to[channel] - start) * Math.min(1, share));

/**
 * @param {number} count
 * @param {(index: number) => number[]} colourAt
 */
function palette(count, colourAt) {
  const bytes = new Uint8ClampedArray(count * 4).fill(255);
  for (let index = 0; index < count; index++) bytes.set(colourAt(index), index * 4);
  return new Uint32Array(bytes.buffer);
}

/**
 * The root spreads out the low densities, at which most patterns lie.
 * @param {number} shade
 */
const weight = (shade) => Math.sqrt(shade / FULL_SHADE);

export function readColours() {
  const [space, cell, young, trail, floating] = ["space", "cell", "young", "trail", "floating"].map(channels);
  /** @param {number} shade */
  const plain = (shade) => (shade === FLOATING ? floating : mix(space, cell, shade && LEAST_CONTRAST + weight(shade)));
  /** @param {number} shade */
  const aged = (shade) => {
    if (shade < NEWBORN) return mix(space, trail, shade / FRESH_TRAIL);
    // Most cells die young, so the first few generations get most of the change.
    if (shade < OLD) return mix(young, cell, Math.sqrt((shade - NEWBORN) / (OLD - NEWBORN)));
    return plain(shade === FLOATING ? shade : Math.floor(((shade - OLD) * 4) / 3) + 1);
  };
  const own = inks();
  /** @param {number} index */
  const ofState = (index) => {
    const [faint, full] = own[(index >> 8) - 1] ?? [space, space];
    return mix(faint, full, weight(index & 255));
  };
  const names = ["space", "outside", "line", "tenth-line", "accent", "tint", "floating", "array", "dim"];
  return {
    plain: palette(256, plain),
    aged: palette(256, aged),
    /** 256 shades for each state, if the rule has its own colours. */
    byState: own.length > 0 ? palette((own.length + 1) * 256, ofState) : undefined,
    named: Object.fromEntries(names.map((name) => [name, colour(name)])),
  };
}
