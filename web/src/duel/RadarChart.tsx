import type { VNode } from "preact";

import type { DuelEntry } from "../api/schema";
import { sideOf } from "../ui/sides";
import { t } from "../visitor/language";
import { radarOf, type Point } from "./radar";

const radius = 100;
const pointsOf = (points: Point[]): string => points.map(([x, y]) => `${radius * x},${radius * y}`).join(" ");

export function RadarChart({ entries }: { entries: DuelEntry[] }): VNode {
  const { rings, axes, outlines } = radarOf(entries);
  return (
    <svg class="radar" viewBox="-190 -128 380 242">
      <title>{t("Each agent's share of the five scores", "各智能体五项得分的比例")}</title>
      {rings.map((ring, i) => (
        <polygon key={i} class="grid" points={pointsOf(ring)} />
      ))}
      {axes.map(({ label, tip: [x, y] }) => (
        <g key={label}>
          <line class="grid" x2={radius * x} y2={radius * y} />
          <text
            x={108 * x}
            y={116 * y + 4}
            text-anchor={Math.abs(x) < 0.7 ? "middle" : x > 0 ? "start" : "end"}
            dy={y > 0 ? 6 : 0}
          >
            {label}
          </text>
        </g>
      ))}
      {outlines.map((outline, side) => (
        <polygon key={side} data-side={sideOf(side)} points={pointsOf(outline)} />
      ))}
    </svg>
  );
}
