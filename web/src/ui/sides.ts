// As many as tokens.css has colours for.
const colours = 6;

/** The `data-side` that gives the nth seat, agent or member its colour. */
export function sideOf(n: number): number {
  return n % colours;
}
