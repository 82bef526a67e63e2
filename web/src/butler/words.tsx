import type { VNode } from "preact";

import type { Constraint, Trip } from "../api/schema";
import { t } from "../visitor/language";

export type Strength = NonNullable<Constraint["strength"]>;

export function strengthName(strength?: Strength): string {
  return strength === "must" ? t("Must", "必须") : t("Wish", "希望");
}

export function StrengthBadge({ of: { strength } }: { of: Constraint }): VNode {
  return <span class={strength === "must" ? "badge good" : "badge"}>{strengthName(strength)}</span>;
}

export function travelNames(): Record<Trip["mode"], string> {
  return {
    walk: t("on foot", "步行"),
    bike: t("by bike", "骑车"),
    transit: t("by transit", "公交地铁"),
    drive: t("by car", "开车"),
  };
}
