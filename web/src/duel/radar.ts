import type { DuelEntry } from "../api/schema";
import { say } from "../visitor/language";

export type Point = [x: number, y: number];

/** A radar of radius 1 around the origin, which the page and the share card both draw. */
interface RadarShape {
  rings: Point[][];
  axes: { label: string; tip: Point }[];
  /** One for each entry; an entry that was not scored has no points. */
  outlines: Point[][];
}

export function radarOf(entries: DuelEntry[]): RadarShape {
  const parts = entries.find((entry) => entry.scores?.length)?.scores ?? [];
  const on = (axis: number, radius: number): Point => {
    const angle = (2 * Math.PI * axis) / parts.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  return {
    rings: [0.25, 0.5, 0.75, 1].map((radius) => parts.map((_, axis) => on(axis, radius))),
    axes: parts.map((part, axis) => ({ label: say(part.name), tip: on(axis, 1) })),
    outlines: entries.map((entry) => (entry.scores ?? []).map((part, axis) => on(axis, part.points / part.max))),
  };
}
