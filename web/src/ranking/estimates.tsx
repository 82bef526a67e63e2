import type { VNode } from "preact";

import type { Estimate } from "../api/schema";
import { t } from "../visitor/language";
import "./ranking.css";

const whole = (n: number): string => String(Math.round(n)).replace("-", "−");

/** A figure with its 95% interval, or a word to say that there is none yet. */
export function Estimated({ of, show = whole }: { of?: Estimate | null; show?: (n: number) => string }): VNode {
  if (!of) return <span class="muted">{t("unknown", "未知")}</span>;
  return (
    <span class="estimate">
      <b>{show(of.value)}</b>
      {of.high > of.low && <small>{t(`${show(of.low)} to ${show(of.high)}`, `${show(of.low)} 至 ${show(of.high)}`)}</small>}
    </span>
  );
}

/** The interval as a bar. `place` maps a figure to a percentage of the width, the same for every row. */
export function IntervalBar({ of, place }: { of?: Estimate | null; place: (n: number) => number }): VNode | null {
  if (!of) return null;
  return (
    <svg class="interval" aria-hidden="true">
      <line x1={`${place(of.low)}%`} x2={`${place(of.high)}%`} y1="50%" y2="50%" />
      <circle cx={`${place(of.value)}%`} cy="50%" r={5} />
    </svg>
  );
}

/** A game's own measure of a mean score. One such as bb/100 is the same in both languages. */
export function unitName(unit: string): string {
  return unit === "points" ? t("Mean points", "平均得分") : unit;
}

export function roleName(role: string): string {
  const names: Record<string, string> = {
    landlord: t("Wins as landlord", "地主胜率"),
    peasant: t("Wins as peasant", "农民胜率"),
    black: t("Wins as black", "执黑胜率"),
    white: t("Wins as white", "执白胜率"),
  };
  return names[role] ?? role;
}
