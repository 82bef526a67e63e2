import type { VNode } from "preact";

import type { DinerWishes, Menu, Wishes } from "../api/schema";
import { Checkbox, fieldsOf, NumberField, Select, type Choice } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { t } from "../visitor/language";
import { DinerForm, PlateForm, saysAnything } from "./DinerForm";
import { sceneName } from "./limits";
import "./order.css";
import { Words } from "./Words";

// A to Z, then A2: the names that the server gives.
function letterOf(i: number): string {
  return String.fromCodePoint(65 + (i % 26)) + (i < 26 ? "" : Math.floor(i / 26) + 1);
}

/** The diners, and the terms of their order. */
export function WishesFields({
  menu,
  value,
  onChange,
}: {
  menu: Menu;
  value: Wishes;
  onChange: (wishes: Wishes) => void;
}): VNode {
  const field = fieldsOf(value, onChange);
  const diners: DinerWishes[] = value.diners ?? Array.from({ length: value.people ?? 1 }, () => ({}));
  const setDiners = (changed: DinerWishes[]): void => onChange({ ...value, people: undefined, diners: changed });
  const scenes = ["dine-in", "take-away", "delivery"].map((scene): Choice<string> => [scene, sceneName(scene)]);
  return (
    <>
      {saysAnything(value) && (
        <PlateForm label={t("Everyone", "所有人")} menu={menu} value={value} onChange={onChange}>
          <h3>{t("Everyone", "所有人")}</h3>
        </PlateForm>
      )}
      {"must" in value && <Words label={t("Somewhere in the order", "订单里要有")} menu={menu} {...field("must")} />}
      {diners.map((diner, i) => (
        <DinerForm
          key={i}
          menu={menu}
          letter={letterOf(i)}
          value={diner}
          onChange={(changed) => setDiners(diners.with(i, changed))}
          onRemove={diners.length > 1 ? () => setDiners(diners.toSpliced(i, 1)) : undefined}
        />
      ))}
      <button type="button" name="add-diner" onClick={() => setDiners([...diners, {}])}>
        <Icon name="plus" /> {t("Add a diner", "加一个人")}
      </button>
      <div class="fields">
        <NumberField
          label={t("Budget for all, ¥", "总预算 ¥")}
          step={0.01}
          placeholder={t("None", "不限")}
          {...field("budget_yuan")}
        />
        <Select label={t("Where", "用餐方式")} choices={scenes} {...field("scene")} value={value.scene ?? "dine-in"} />
      </div>
      <details>
        <summary>{t("Coupons, card and orders", "优惠券、会员卡和拆单")}</summary>
        <div class="stack tight">
          <div class="fields">
            <NumberField label={t("Most separate orders", "最多拆几单")} min={1} placeholder="3" {...field("max_orders")} />
            <NumberField
              label={t("Most different items", "最多几种商品")}
              min={1}
              placeholder={t("Any", "不限")}
              {...field("max_items")}
            />
          </div>
          <Checkbox label={t("I already hold the card", "我已经有会员卡")} {...field("has_card")} />
          <Checkbox label={t("No spare food", "不要多出来的食物")} {...field("no_spare")} />
          <Checkbox label={t("No coupons", "不用优惠券")} {...field("no_coupons")} />
        </div>
      </details>
    </>
  );
}
