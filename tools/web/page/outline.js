// The convex outline of a board's holes.

/** @typedef {{x: number, y: number}} Point */

const TINY = 1e-9;

/** @type {(a: Point, b: Point, c: Point) => number} Above 0 if the way through them bends one way. */
const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/**
 * The corners of the smallest convex shape around some points. The first is also the last.
 * @param {Point[]} points
 */
export function hull(points) {
  /** @param {Point[]} sorted */
  const half = (sorted) => {
    /** @type {Point[]} */
    const chain = [];
    for (const point of sorted) {
      for (;;) {
        const [a, b] = chain.slice(-2);
        if (!a || !b || turn(a, b, point) > TINY) break;
        chain.pop();
      }
      chain.push(point);
    }
    return chain;
  };
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...half(sorted), ...half(sorted.toReversed())];
}

/**
 * How far a point lies outside a hull; 0 if it is inside.
 * @param {Point[]} corners
 * @param {Point} point
 */
export function clearance(corners, point) {
  const sides = corners.map((a, index) => ({ a, b: corners[index + 1] ?? a }));
  const turns = sides.map(({ a, b }) => turn(a, b, point));
  if (turns.every((bend) => bend > -TINY) && turns.some((bend) => bend > TINY)) return 0;
  const distances = sides.map(({ a, b }) => {
    const [dx, dy, x, y] = [b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y];
    const along = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    return Math.hypot(x - along * dx, y - along * dy);
  });
  return Math.min(...distances);
}
