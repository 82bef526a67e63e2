import { api, body } from "../api/client";
import { useLoad, type Loaded } from "../api/hooks";
import type { Coupon, Menu } from "../api/schema";
import type { Choice } from "../ui/fields";
import { yuan } from "../ui/format";
import { t } from "../visitor/language";

// A menu's id is a hash of its content, so none ever goes stale.
const menus = new Map<string, Menu>();

async function loadMenu(id: string, signal?: AbortSignal): Promise<Menu> {
  const menu = menus.get(id) ?? (await body(api.GET("/api/v1/menus/{id}", { params: { path: { id } }, signal }))).menu;
  menus.set(id, menu);
  return menu;
}

export function useMenu(id: string | undefined): Loaded<Menu | null> {
  return useLoad([id], async (signal) => (id ? loadMenu(id, signal) : null));
}

/** A menu that may be missing, as when a duel's came with its request. Codes then stand for names. */
export type Names = Menu | null | undefined;

export function nameOf(item: { name?: string; name_en?: string } | undefined, code: string): string {
  return t(item?.name_en || item?.name || code, item?.name || code);
}

export function foodName(menu: Names, code: string): string {
  return nameOf(
    menu?.foods.find((f) => f.code === code),
    code,
  );
}

export function offerName(menu: Names, code: string): string {
  return nameOf(
    menu?.offers.find((o) => o.code === code),
    code,
  );
}

export function couponName(menu: Names, id: string): string {
  const coupon = menu?.coupons.find((c) => c.id === id);
  return coupon && !coupon.name ? benefit(menu, coupon) : nameOf(coupon, id);
}

function benefit(menu: Names, { id, kind, offer = "", price = 0, min = 0, off = 0 }: Coupon): string {
  if (kind === "price") return t(`${offerName(menu, offer)} for ${yuan(price)}`, `${offerName(menu, offer)} ${yuan(price)}`);
  if (kind === "threshold") return t(`${yuan(off)} off ${yuan(min)} or more`, `满 ${yuan(min)} 减 ${yuan(off)}`);
  return id;
}

const tagNames: Record<string, string> = {
  main: "主食",
  side: "小食",
  drink: "饮品",
  dessert: "甜品",
  burger: "汉堡",
  wrap: "卷",
  soup: "汤品",
  beef: "牛肉",
  pork: "猪肉",
  chicken: "鸡肉",
  fish: "鱼",
  egg: "蛋",
  spicy: "辣",
  fried: "油炸",
  dairy: "乳制品",
  sugary: "含糖",
  coffee: "咖啡",
  vegetable: "蔬菜",
  fruit: "水果",
};

/** The name of a food or a tag, which tasks use alike. */
export function wordName(menu: Names, word: string): string {
  const food = menu?.foods.find((f) => f.code === word);
  return food ? nameOf(food, word) : t(word, Object.hasOwn(tagNames, word) ? (tagNames[word] ?? word) : word);
}

/** The tags that the menu's foods have, and then the foods. */
export function wordsOf(menu: Menu): { tags: Choice<string>[]; foods: Choice<string>[] } {
  const foods = menu.foods.filter((f) => !f.not_meal);
  const used = new Set(foods.flatMap((f) => f.tags));
  const named = (word: string): Choice<string> => [word, wordName(menu, word)];
  return {
    tags: [...new Set([...Object.keys(tagNames), ...used])].filter((tag) => used.has(tag)).map(named),
    foods: foods.map((f) => named(f.code)),
  };
}
