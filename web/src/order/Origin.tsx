import type { VNode } from "preact";

import { t } from "../visitor/language";

/** What to badge a menu or a result with: its origin, unless some other server than McDonald's gave it. */
export function originOf(of: { origin: string; unofficial?: boolean; menu?: { unofficial?: boolean } }): string {
  return of.origin !== "imported" && (of.unofficial || of.menu?.unofficial) ? "unofficial" : of.origin;
}

export function originText(origin: string): string {
  const texts: Record<string, string> = {
    mock: t("Mock data, not McDonald's prices", "模拟数据，非麦当劳真实价格"),
    unofficial: t("Unofficial, not from McDonald's", "非官方数据，不是来自麦当劳"),
    "official-snapshot": t("Official snapshot", "官方快照"),
    "official-live": t("Official, live", "官方实时数据"),
  };
  return texts[origin] ?? t("Imported prices", "导入的价格");
}

/** Says where prices came from. It goes wherever a price does. */
export function Origin({ of }: { of: string }): VNode {
  const tone = of === "mock" || of === "unofficial" ? "warn" : of.startsWith("official") ? "good" : "";
  return <span class={`badge origin ${tone}`}>{originText(of)}</span>;
}
