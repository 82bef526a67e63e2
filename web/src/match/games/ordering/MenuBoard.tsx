import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Line, Menu, Offer } from "../../../api/schema";
import { nutrients } from "../../../order/limits";
import { couponName, foodName, nameOf, wordName } from "../../../order/menu";
import type { Choice } from "../../../ui/fields";
import { yuan } from "../../../ui/format";
import { Icon } from "../../../ui/Icon";
import { Table } from "../../../ui/Page";
import { joined, t } from "../../../visitor/language";

interface Props {
  menu: Menu;
  /** Given while the visitor may buy. */
  onAdd?: (line: Line) => void;
  /** The codes of the offers in the cart. */
  bought?: string[];
}

const isSingle = (offer: Offer): boolean =>
  offer.rounds.length === 1 && offer.rounds[0]?.choices.length === 1 && offer.rounds[0].pick === 1;

export function MenuBoard({ menu, onAdd, bought }: Props): VNode {
  const { order_fee, card_fee } = menu.terms;
  return (
    <div class="stack">
      <Table label={t("Foods", "单品")}>
        <thead>
          <tr>
            <th>{t("Food", "单品")}</th>
            <th class="number">{t("Price", "单价")}</th>
            {nutrients().map(({ id, name }) => (
              <th key={id} class="number" data-nutrient={id}>
                {id === "kcal" ? id : name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {menu.foods.map((food) => {
            const offer = menu.offers.find((o) => isSingle(o) && o.rounds[0]?.choices[0]?.food === food.code);
            return (
              <tr key={food.code}>
                <th>
                  {nameOf(food, food.code)}
                  <small>{joined(food.tags.map((tag) => wordName(menu, tag)))}</small>
                </th>
                <td class="number">
                  {offer && (
                    <Price
                      bought={bought}
                      offer={offer}
                      onAdd={onAdd && (() => onAdd({ offer: offer.code, qty: 1, picks: [[food.code]] }))}
                    />
                  )}
                </td>
                {nutrients().map(({ id }) => (
                  <td key={id} class="number" data-nutrient={id}>
                    {food.nutrition?.[id] ?? "?"}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </Table>
      {menu.offers.map(
        (offer) => !isSingle(offer) && <SetOffer bought={bought} key={offer.code} menu={menu} offer={offer} onAdd={onAdd} />,
      )}
      <ul class="bullets hint">
        {menu.coupons.map(({ id }) => (
          <li key={id}>{t("Coupon: ", "优惠券：") + couponName(menu, id)}</li>
        ))}
        <li>
          {t(
            `Each order pays a fee of ${yuan(order_fee)} and takes one coupon. The card costs ${yuan(card_fee)} in each order that uses it.`,
            `每单收费 ${yuan(order_fee)}，限用一张券。用购卡价的订单需另付卡费 ${yuan(card_fee)}。`,
          )}
        </li>
      </ul>
    </div>
  );
}

function Price({ offer, onAdd, bought = [] }: { offer: Offer; onAdd?: () => void; bought?: string[] }): VNode {
  const times = bought.filter((code) => code === offer.code).length;
  if (!onAdd) return <span>{yuan(offer.price)}</span>;
  return (
    <button
      type="button"
      name="add"
      value={offer.code}
      class={times ? "small primary" : "small"}
      aria-label={`${t("Add", "加入")} ${nameOf(offer, offer.code)} ${yuan(offer.price)}`}
      onClick={onAdd}
    >
      {yuan(offer.price)} {times ? `×${times}` : <Icon name="plus" />}
    </button>
  );
}

function SetOffer({ menu, offer, onAdd, bought }: Props & { offer: Offer }): VNode {
  const [picks, setPicks] = useState(
    offer.rounds.map((round) => Array.from({ length: round.pick }, () => round.choices[0]?.food ?? "")),
  );
  return (
    <section class="receipt">
      <div class="spread">
        <h3>
          {nameOf(offer, offer.code)}{" "}
          {offer.card_price !== undefined && (
            <span class="badge good">{t(`${yuan(offer.card_price)} with the card`, `购卡价 ${yuan(offer.card_price)}`)}</span>
          )}
        </h3>
        <Price bought={bought} offer={offer} onAdd={onAdd && (() => onAdd({ offer: offer.code, qty: 1, picks }))} />
      </div>
      <div class="fields">
        {offer.rounds.flatMap((round, r) => {
          const choices = round.choices.map(({ food, extra }): Choice<string> => [
            food,
            foodName(menu, food) + (extra ? ` ${extra > 0 ? "+" : ""}${yuan(extra)}` : ""),
          ]);
          return (picks[r] ?? []).map((food, p, all) => (
            <select
              key={`${r} ${p}`}
              aria-label={t(`Choice ${r + 1}`, `第 ${r + 1} 项`)}
              value={food}
              onChange={(e) => setPicks(picks.with(r, all.with(p, e.currentTarget.value)))}
            >
              {choices.map(([code, text]) => (
                <option key={code} value={code}>
                  {text}
                </option>
              ))}
            </select>
          ));
        })}
      </div>
    </section>
  );
}
