import { t } from "../visitor/language";

/** The locale in which a date reads as the server writes it: "Sat 26 Dec". */
export function dateLocale(): string {
  return t("en-GB", "zh-CN");
}

/** The hour and minute of a server's time, on the clock of the place that it is for, wherever the visitor is. */
export function clockOf(time: string): string {
  return time.slice(11, 16);
}

/** Its day, on the same clock. */
export function dayOf(time: string): string {
  return new Date(`${time.slice(0, 10)}T12:00`).toLocaleDateString(dateLocale(), {
    weekday: "short",
    month: "short",
    day: "numeric",
  });
}
