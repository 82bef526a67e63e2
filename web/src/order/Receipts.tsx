import type { VNode } from "preact";

import type { Bill, Line, Order } from "../api/schema";
import { yuan } from "../ui/format";
import { joined, t } from "../visitor/language";
import { couponName, foodName, offerName, type Names } from "./menu";
import "./order.css";

/** The orders to place, with their prices if they have been judged. */
export function Receipts({ menu, orders, bills }: { menu: Names; orders: Order[]; bills?: Bill[] }): VNode {
  return (
    <ol class="receipts">
      {orders.map((order, i) => (
        <Receipt
          key={i}
          menu={menu}
          order={order}
          bill={bills?.[i]}
          title={orders.length > 1 ? t(`Order ${i + 1}`, `第 ${i + 1} 单`) : t("One order", "共一单")}
        />
      ))}
    </ol>
  );
}

function Receipt({ menu, order, bill, title }: { menu: Names; order: Order; bill?: Bill; title: string }): VNode {
  const adjustments: [shown: unknown, label: string, amount?: number][] = [
    [order.coupon, t("Coupon: ", "用券：") + couponName(menu, order.coupon ?? ""), bill && -bill.coupon_saving],
    [bill?.card_saving, t("Card prices", "购卡价优惠"), bill && -bill.card_saving],
    [order.card, bill?.card_fee === 0 ? t("Use the card", "使用会员卡") : t("Buy the card", "购买会员卡"), bill?.card_fee],
    [bill?.order_fee, t("Fees", "配送及打包费"), bill?.order_fee],
  ];
  return (
    <li>
      <p class="receipt-line receipt-head">
        <b>{title}</b>
        {bill && <b class="number">{yuan(bill.total)}</b>}
      </p>
      {order.lines.map((line, i) => (
        <p key={i} class="receipt-line">
          <LineName menu={menu} line={line} />
          <span class="number">{bill?.lines[i] !== undefined && yuan(bill.lines[i])}</span>
        </p>
      ))}
      {adjustments.map(
        ([shown, label, amount]) =>
          !!shown && (
            <p key={label} class={`receipt-line ${amount && amount < 0 ? "gain" : "muted"}`}>
              <span>{label}</span>
              <span class="number">{!!amount && yuan(amount)}</span>
            </p>
          ),
      )}
    </li>
  );
}

function LineName({ menu, line }: { menu: Names; line: Line }): VNode {
  const name = offerName(menu, line.offer);
  const picks = joined((line.picks ?? []).flat().map((code) => foodName(menu, code)));
  return (
    <span>
      {name} {line.qty > 1 && <b>×{line.qty}</b>}
      {picks && picks !== name && <small>{picks}</small>}
    </span>
  );
}
