import type { VNode } from "preact";

import type { LineCheck, Live, PriceCheck } from "../api/schema";
import { sentence, yuan } from "../ui/format";
import { say, t } from "../visitor/language";

function describe({ name, finding, expected, quoted, qty, quoted_qty }: LineCheck): string {
  const findings: Record<LineCheck["finding"], string> = {
    same: "",
    "other-price": t(`${yuan(quoted)} at the store, not ${yuan(expected)}`, `门店报价 ${yuan(quoted)}，不是 ${yuan(expected)}`),
    "other-quantity": t(`the store counted ${quoted_qty}, not ${qty}`, `门店按 ${quoted_qty} 份计价，不是 ${qty} 份`),
    "other-code": t("the store priced another item", "门店按另一件商品计价"),
    dropped: t("the store left it out", "门店没有为它计价"),
    unasked: t("the store added it", "门店额外加上了它"),
  };
  return `${say(name)}${t(": ", "：")}${findings[finding]}`;
}

/** How a plan's price compares with its store's own quote. In a duel, `agent` says whose plan. */
export function OfficialPrice({ live, agent }: { live?: Live; agent?: string }): VNode {
  const check = live?.checks.find((c) => c.agent === agent);
  const status = check?.price_status ?? "NOT_VERIFIED";
  const badges: Record<PriceCheck["price_status"], [tone: string, text: string]> = {
    VERIFIED: ["good", t("The store quotes the same price", "门店核价一致")],
    MISMATCH: ["bad", t("The store quotes another price", "门店核价不一致")],
    NOT_VERIFIED: ["warn", t("Not checked with a store (NOT_VERIFIED)", "未经门店核价（NOT_VERIFIED）")],
  };
  const details = [
    ...(check?.orders ?? []).flatMap(({ reason, lines }) => [
      ...(reason ? [say(reason)] : []),
      ...lines.filter((l) => l.finding !== "same").map(describe),
    ]),
    ...(live?.corrections ?? []).map((correction) => t("Corrected: ", "已更正：") + say(correction.message)),
    ...(live?.notes ?? []).map(say),
  ];
  return (
    <div class="stack tight official-price" data-status={status}>
      <p class="row">
        <span class={`badge ${badges[status][0]}`}>{badges[status][1]}</span>
        {typeof check?.quoted_total === "number" && yuan(check.quoted_total)}
      </p>
      {details.length > 0 && (
        <ul class="bullets hint">
          {details.map((text, i) => (
            <li key={i}>{sentence(text)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
