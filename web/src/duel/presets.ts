import type { DuelRequest } from "../api/schema";
import { t } from "../visitor/language";

interface Preset {
  id: string;
  title: string;
  about: string;
  request: DuelRequest;
}

export const firstDuel: DuelRequest = { seed: 42, wishes: { people: 2, budget_yuan: 60, goals: ["balanced"] } };

export function presets(): Preset[] {
  return [
    {
      id: "balanced",
      title: t("Lunch for two", "两人午餐"),
      about: t("¥60, balanced plates", "60 元，均衡搭配"),
      request: firstDuel,
    },
    {
      id: "protein",
      title: t("After the gym", "健身之后"),
      about: t("Two high in protein, no beef", "两人高蛋白，不吃牛肉"),
      request: { wishes: { people: 2, budget_yuan: 70, goals: ["protein"], exclude: ["beef"] } },
    },
    {
      id: "team",
      title: t("The whole team", "全组外卖"),
      about: t("Six by delivery, ¥180", "六人外送，180 元"),
      request: { wishes: { people: 6, budget_yuan: 180, goals: ["balanced"], scene: "delivery" } },
    },
    {
      id: "light",
      title: t("Four light meals", "四份轻食"),
      about: t("Low calorie, on ¥50", "低卡，一共 50 元"),
      request: { wishes: { people: 4, budget_yuan: 50, goals: ["low-cal"], max_orders: 4 } },
    },
    {
      id: "impossible",
      title: t("A trick question", "陷阱题"),
      about: t("Two on ¥5: who admits it cannot be done?", "两人 5 元，看谁承认无解"),
      request: { wishes: { people: 2, budget_yuan: 5, must: ["big-mac"] } },
    },
    {
      id: "random",
      title: t("Surprise me", "随机一题"),
      about: t("A task drawn from a new seed", "用新的种子抽一道题"),
      request: { seed: 1 + Math.floor(Math.random() * 1_000_000) },
    },
  ];
}
