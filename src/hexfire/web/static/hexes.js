// Where hexes lie in the map's picture. It agrees with grid/hexes.py and web/drawing.py.

export const WIDTH = 100;
const ROW = WIDTH * Math.sqrt(3) / 2;
const RADIUS = WIDTH / Math.sqrt(3);

/** @typedef {{x: number, y: number}} Point */

/** @param {string} hex "column,row" @returns {Point} */
export function centre(hex) {
  const [column, row] = hex.split(",").map(Number);
  return { x: WIDTH * (column + 0.5 + (row & 1) / 2), y: RADIUS + row * ROW };
}

/** @param {Point} point */
export function containing({ x, y }) {
  const above = Math.floor((y - RADIUS) / ROW);
  const [a, b] = [above, above + 1].map((row) => `${Math.floor(x / WIDTH - (row & 1) / 2)},${row}`);
  const apart = (/** @type {string} */ hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y);
  return apart(a) <= apart(b) ? a : b;
}

/** @param {Iterable<string>} hexes */
export function outline(hexes) {
  return [...hexes].map(centre).map(({ x, y }) => `M${x} ${y - RADIUS}l50 28.9v57.7l-50 28.9l-50-28.9v-57.7z`).join("");
}
