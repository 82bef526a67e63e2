import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";

import type { Task, Wishes } from "../api/schema";

export interface Asked {
  wishes: Wishes;
  menu_id?: string;
  /** A task that takes the wishes' place: theirs with a limit eased, or one drawn from a seed. */
  task?: Task;
}

export const firstOrder: Asked = {
  wishes: {
    budget_yuan: 90,
    diners: [
      { goals: ["balanced"] },
      { goals: ["protein"], exclude: ["beef"] },
      { tags: ["burger", "drink"], exclude: ["spicy"] },
    ],
  },
};

/** An order's address holds all that was asked, so a link repeats it. It is after the #, so no log has the diners' names. */
export function addressOf(asked: Asked): string {
  return `/order#${hashOf(asked)}`;
}

function hashOf(asked: Asked): string {
  return new URLSearchParams({ v1: JSON.stringify(asked) }).toString();
}

const mostDiners = 1000;

const isText = (value: unknown): boolean => typeof value === "string";

/** Whether the form can draw some wishes. The server judges what they mean. */
function fitsTheForm(wishes: unknown): boolean {
  if (typeof wishes !== "object" || !wishes) return false;
  return Object.entries(wishes).every(([name, value]: [string, unknown]) => {
    if (name === "diners") return Array.isArray(value) && value.every(fitsTheForm);
    if (["goals", "exclude", "tags", "likes", "must"].includes(name)) return Array.isArray(value) && value.every(isText);
    return name === "at_most" || typeof value !== "object";
  });
}

/** What the address asks for: nothing, an order, or "broken" if it has been cut short or edited. */
export function useAsked(): Asked | "broken" | undefined {
  useLocation();
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    // The router follows a link without an event, and sees no change where only the part after the # differs.
    const causes = ["hashchange", "click"];
    for (const cause of causes) addEventListener(cause, follow);
    return () => causes.forEach((cause) => removeEventListener(cause, follow));
  }, []);

  const text = new URLSearchParams(location.hash.slice(1)).get("v1");
  if (text === null) return undefined;
  try {
    const asked = JSON.parse(text) as Asked;
    return fitsTheForm(asked.wishes) && (asked.wishes.people ?? 1) <= mostDiners && isText(asked.menu_id ?? "")
      ? asked
      : "broken";
  } catch {
    return "broken";
  }
}

/** Changes only what follows the #: dropping a query such as ?lang=zh would load the page again, and lose what was typed. */
export function ask(asked: Asked): void {
  location.hash = hashOf(asked);
}
