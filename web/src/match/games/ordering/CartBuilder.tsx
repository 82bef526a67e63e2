import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Line, Menu, Task } from "../../../api/schema";
import { couponName, foodName, offerName } from "../../../order/menu";
import { Plates } from "../../../order/Plates";
import { Checkbox, Form, NumberField, Segments, Select, type Choice } from "../../../ui/fields";
import { Icon } from "../../../ui/Icon";
import { t } from "../../../visitor/language";
import type { Turn } from "../../renderer";
import { answerOf, mealsOf, type Draft, type Item } from "./cart";
import { MenuBoard } from "./MenuBoard";

/** Lets a person put an answer together. Pricing it is their task, and checking it the judge's. */
export function CartBuilder({ menu, task, turn }: { menu: Menu; task: Task; turn: Turn }): VNode {
  const [drafts, setDrafts] = useState<Draft[]>(Array.from({ length: task.max_orders ?? 3 }, () => ({ items: [] })));
  const [open, setOpen] = useState(0);
  const [eater, setEater] = useState(task.diners[0]?.name ?? "");
  const draft = drafts[open] ?? { items: [] };
  const change = (part: Partial<Draft>): void => setDrafts(drafts.with(open, { ...draft, ...part }));
  const add = (line: Line): void => change({ items: [...draft.items, { line, eaters: line.picks.flat().map(() => eater) }] });
  const diners = task.diners.map(({ name }): Choice<string> => [name, name]);
  const meals = mealsOf(menu, task, drafts);

  return (
    <Form name="cart" class="cart-builder" onSubmit={() => turn.play(answerOf(meals, drafts))}>
      <div class="stack">
        {diners.length > 1 && (
          <div class="row">
            <span class="hint">{t("Add for", "给谁点")}</span>
            <Segments label={t("Add for", "给谁点")} name="eater" value={eater} choices={diners} onChange={setEater} />
          </div>
        )}
        <MenuBoard menu={menu} onAdd={add} bought={drafts.flatMap(({ items }) => items.map((item) => item.line.offer))} />
      </div>
      <div class="stack">
        {drafts.length > 1 && (
          <Segments
            label={t("Order", "订单")}
            name="order"
            value={String(open)}
            choices={drafts.map(({ items }, i) => [
              String(i),
              t(`Order ${i + 1}`, `第 ${i + 1} 单`) + (items.length ? ` (${items.length})` : ""),
            ])}
            onChange={(i) => setOpen(Number(i))}
          />
        )}
        <div class="receipt">
          {!draft.items.length && (
            <p class="muted">{t("Nothing in this order yet. Press a price to add it.", "这一单还是空的，点价格即可加入。")}</p>
          )}
          {draft.items.map((item, i) => (
            <CartItem
              key={i}
              {...{ menu, item, diners }}
              onChange={(changed) => change({ items: changed ? draft.items.with(i, changed) : draft.items.toSpliced(i, 1) })}
            />
          ))}
          {draft.items.length > 0 && <Checkout menu={menu} draft={draft} onChange={change} />}
        </div>
        <Plates menu={menu} task={task} plates={meals} />
        <div class="move-bar">
          <button type="button" value="impossible" disabled={turn.busy} onClick={() => turn.play({ action: "impossible" })}>
            {t("It is impossible", "此题无解")}
          </button>
          <button type="submit" class="primary" disabled={turn.busy || drafts.every((d) => !d.items.length)}>
            {t("Seal my order", "密封提交")}
          </button>
        </div>
        <p class="hint">{t("An answer is final. One that breaks a limit scores 0.", "提交后不能更改；违反任何限制得 0 分。")}</p>
      </div>
    </Form>
  );
}

function CartItem({
  menu,
  item,
  diners,
  onChange,
}: {
  menu: Menu;
  item: Item;
  diners: Choice<string>[];
  onChange: (item?: Item) => void;
}): VNode {
  const name = offerName(menu, item.line.offer);
  return (
    <div class="cart-item">
      <b>{name}</b>
      <button type="button" class="quiet square" aria-label={t(`Remove ${name}`, `移除${name}`)} onClick={() => onChange()}>
        <Icon name="cross" />
      </button>
      {item.line.picks.flat().map((food, i) => (
        <Select
          key={i}
          label={foodName(menu, food)}
          value={item.eaters[i] ?? ""}
          choices={[...diners, ["", t("Nobody", "没人吃")]]}
          onChange={(who) => onChange({ ...item, eaters: item.eaters.with(i, who) })}
        />
      ))}
    </div>
  );
}

function Checkout({ menu, draft, onChange }: { menu: Menu; draft: Draft; onChange: (part: Partial<Draft>) => void }): VNode {
  const coupons = menu.coupons.map(({ id }): Choice<string> => [id, couponName(menu, id)]);
  return (
    <>
      <Select
        label={t("Coupon", "优惠券")}
        name="coupon"
        value={draft.coupon ?? ""}
        choices={[["", t("None", "不用")], ...coupons]}
        onChange={(id) => onChange({ coupon: id || undefined })}
      />
      <Checkbox label={t("Buy the card", "购买会员卡")} name="card" value={draft.card} onChange={(card) => onChange({ card })} />
      <NumberField
        label={t(
          "Its price in ¥, if you are sure: right earns points, wrong halves them",
          "这一单多少钱（选填）：算对加分，算错减半",
        )}
        name="price"
        step={0.01}
        value={draft.price}
        onChange={(price) => onChange({ price })}
      />
    </>
  );
}
