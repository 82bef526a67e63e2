import { api, body } from "../api/client";
import { useLoad } from "../api/hooks";
import type { Constraint, Field, Text } from "../api/schema";
import { say, t } from "../visitor/language";
import type { Strength } from "./words";

/** What somebody needs: items that are settled, and words that have not been read into items. */
export interface Needs {
  items: Item[];
  says: string;
}

export interface Item {
  constraint: Constraint;
  /** The server's words for it, if it came from a reading. */
  text?: Text;
}

export const noNeeds: Needs = { items: [], says: "" };

export function keyOf({ kind, value, who, when }: Constraint): string {
  return JSON.stringify([kind, value, who === "self" ? undefined : who, when]);
}

/** Adds items, each in place of any that it repeats. */
export function withItems(items: Item[], added: Item[]): Item[] {
  return [...items.filter((item) => !added.some((other) => keyOf(other.constraint) === keyOf(item.constraint))), ...added];
}

interface Lists {
  says?: string;
  must?: Constraint[];
  wish?: Constraint[];
}

export function listsOf({ items, says }: Needs): Lists {
  const all = items.map((item) => item.constraint);
  return {
    says: says.trim() || undefined,
    must: all.filter((c) => c.strength === "must"),
    wish: all.filter((c) => c.strength !== "must"),
  };
}

export function needsOf({ says = "", must = [], wish = [] }: Lists): Needs {
  const items = (list: Constraint[], strength: Strength): Item[] => list.map((c) => ({ constraint: { ...c, strength } }));
  return { says, items: [...items(must, "must"), ...items(wish, "wish")] };
}

export function describe({ constraint: { kind, value, who }, text }: Item, vocabulary: Field[]): string {
  const field = vocabulary.find((f) => f.kind === kind);
  const term = field?.terms?.find(({ id }) => id === value);
  const shown = term
    ? say(term.label)
    : field?.form === "yuan"
      ? `¥${value}`
      : kind.endsWith("_min") && field?.form === "number"
        ? t(`${value} min`, `${value} 分钟`)
        : value;
  const words = text ? say(text) : `${field ? say(field.label) : kind}${t(": ", "：")}${shown}`;
  return who && who !== "self" ? t(`${words} (${who})`, `${words}（${who}）`) : words;
}

export type Shortcut = [label: string, kind: string, value: string | number, strength: Strength];

export function mealShortcuts(): Shortcut[] {
  return [
    [t("Not spicy", "不吃辣"), "spice_max", 0, "must"],
    [t("Spicy", "想吃辣"), "spice_min", 2, "wish"],
    [t("Vegetarian", "素食"), "diet", "vegetarian", "must"],
    [t("Halal", "清真"), "diet", "halal", "must"],
    [t("Under ¥50", "人均 50 内"), "budget_max", 50, "must"],
    [t("Under ¥100", "人均 100 内"), "budget_max", 100, "must"],
    [t("Quiet", "安静点"), "atmosphere", "quiet", "wish"],
    [t("Hotpot", "火锅"), "cuisine_like", "hotpot", "wish"],
    [t("No long queue", "少排队"), "queue_max_min", 15, "wish"],
  ];
}

export function outingShortcuts(): Shortcut[] {
  return [
    [t("An exhibition", "看展"), "activity_like", "exhibition", "wish"],
    [t("A park", "逛公园"), "activity_like", "park", "wish"],
    [t("A café", "喝咖啡"), "activity_like", "cafe", "wish"],
    [t("A film", "看电影"), "activity_like", "cinema", "wish"],
    [t("Indoors", "只在室内"), "setting", "indoor", "must"],
    [t("Under ¥200", "人均 200 内"), "budget_max", 200, "must"],
    [t("Back by 18:00", "18 点前回家"), "leave_by", "18:00", "must"],
  ];
}

/** Every kind of need and its values; empty until it has loaded. */
export function useVocabulary(): Field[] {
  return useLoad([], (signal) => body(api.GET("/api/v1/needs", { signal }))).value?.items ?? [];
}
