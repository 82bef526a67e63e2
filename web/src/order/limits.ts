import type { Diner, Nutrition, Task } from "../api/schema";
import { yuan } from "../ui/format";
import { count, joined, t } from "../visitor/language";
import { wordName, type Names } from "./menu";

interface Nutrient {
  id: keyof Nutrition;
  name: string;
  unit: string;
}

export function nutrients(): Nutrient[] {
  return [
    { id: "kcal", name: t("Energy", "热量"), unit: "kcal" },
    { id: "protein", name: t("Protein", "蛋白质"), unit: "g" },
    { id: "fat", name: t("Fat", "脂肪"), unit: "g" },
    { id: "carbs", name: t("Carbs", "碳水"), unit: "g" },
    { id: "sodium", name: t("Sodium", "钠"), unit: "mg" },
  ];
}

/** A diner's limits on one nutrient, as "400–700", "≥ 30", "≤ 900" or nothing. */
export function rangeOf(diner: Diner | undefined, id: keyof Nutrition): string {
  const [min, max] = [diner?.[`${id}_min`], diner?.[`${id}_max`]];
  if (min === undefined) return max === undefined ? "" : `≤ ${max}`;
  return max === undefined ? `≥ ${min}` : `${min}–${max}`;
}

/** Each thing that a diner's plate is held to. */
export function limitsOf(menu: Names, diner: Diner): string[] {
  const list = (label: string, words?: string[]): string | false =>
    !!words?.length && label + joined(words.map((w) => wordName(menu, w)));
  return [
    list(t("needs ", "要"), diner.needs),
    list(t("no ", "不吃"), diner.avoid),
    list(t("likes ", "喜欢"), diner.likes),
    ...nutrients().map(
      ({ id, name, unit }) =>
        rangeOf(diner, id) && `${id === "kcal" ? "" : name.toLowerCase() + " "}${rangeOf(diner, id)} ${unit}`,
    ),
    diner.max_pieces !== undefined && t(`at most ${diner.max_pieces} pieces`, `最多 ${diner.max_pieces} 件`),
    diner.pays_max !== undefined && t(`pays at most ${yuan(diner.pays_max)}`, `最多付 ${yuan(diner.pays_max)}`),
  ].filter((limit): limit is string => !!limit);
}

export function sceneName(scene: string): string {
  const names: Record<string, string> = {
    "dine-in": t("Dine-in", "堂食"),
    "take-away": t("Take-away", "外带"),
    delivery: t("Delivery", "外送"),
  };
  return names[scene] ?? scene;
}

/** What the whole order is held to. */
export function termsOf(task: Task): string {
  return [
    count(task.diners.length, "diner", "人"),
    task.budget !== undefined && t(`budget ${yuan(task.budget)}`, `预算 ${yuan(task.budget)}`),
    task.scene && sceneName(task.scene).toLowerCase(),
    task.max_orders !== undefined && t(`at most ${count(task.max_orders, "order", "")}`, `最多 ${task.max_orders} 单`),
    task.max_items !== undefined && t(`at most ${task.max_items} different items`, `最多 ${task.max_items} 种商品`),
    task.no_coupons && t("no coupons", "不用券"),
  ]
    .filter(Boolean)
    .join(" · ");
}
