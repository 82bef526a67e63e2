import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useLoad } from "../api/hooks";
import type { Draft } from "../api/schema";
import { Checkbox, Form, Submit } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { Card, Page } from "../ui/Page";
import { Await, Empty, Failed, Loading } from "../ui/states";
import { useReveal } from "../ui/useReveal";
import { t } from "../visitor/language";
import { ask, firstOrder, addressOf, useAsked, type Asked } from "./address";
import { Answer } from "./Answer";
import { useMenu } from "./menu";
import { MenuPicker } from "./MenuPicker";
import { Origin, originOf } from "./Origin";
import { plan } from "./plan";
import { SayIt } from "./SayIt";
import { WishesFields } from "./WishesFields";

const blank: Asked = { wishes: { diners: [{}, {}] } };

export function OrderPage(): VNode {
  const address = useAsked();
  const asked = address === "broken" ? undefined : address;
  const key = JSON.stringify(asked);
  // Coming back to an order must not call the store again: only the button does.
  const [quoted, setQuoted] = useState<string>();
  if (quoted !== undefined && quoted !== key) setQuoted(undefined);
  const answer = useLoad(
    [key, quoted === key],
    async (signal) => asked && plan(asked, { split: true, steps: true, ...(quoted === key && { mode: "auto" }) }, signal),
  );

  const result = useReveal(answer);
  const settled = answer.value ?? answer.failure;

  return (
    <Page
      title={t("Order", "点餐")}
      lead={t(
        "Say who is eating. You get the cheapest order that suits everyone, and whether that is proven.",
        "说说几个人、各有什么要求，帮你算出人人满意又最便宜的点法；是否已证明最优，也会标明。",
      )}
    >
      {address === "broken" && (
        <Notice tone="bad">
          {t("This link is cut short or damaged, so the form starts empty.", "这个链接不完整或已损坏，表单已重置。")}
        </Notice>
      )}
      <div class="columns form-first">
        <OrderForm
          asked={asked}
          busy={!!asked && !settled}
          onSubmit={(next) => {
            if (JSON.stringify(next) === key) answer.reload();
            else ask(next);
          }}
        />
        <div ref={result} class="stack">
          <Failed failure={answer.failure} retry={answer.reload} />
          {asked && answer.value ? (
            <Answer key={key} asked={asked} answer={answer.value} onQuote={quoted === key ? undefined : () => setQuoted(key)} />
          ) : (
            !answer.failure && (
              <div class="card">{asked ? <Loading>{t("Searching…", "正在计算……")}</Loading> : <NothingAsked />}</div>
            )
          )}
        </div>
      </div>
    </Page>
  );
}

function NothingAsked(): VNode {
  return (
    <Empty icon="bowl">
      <p>
        {t(
          "The orders to place, each plate and who pays what will appear here.",
          "怎么下单、每个人吃什么、各付多少，都会显示在这里。",
        )}
      </p>
      <a class="button" href={addressOf(firstOrder)}>
        {t("Try an example", "看个例子")}
      </a>
    </Empty>
  );
}

function OrderForm({ asked, busy, onSubmit }: { asked?: Asked; busy: boolean; onSubmit: (asked: Asked) => void }): VNode {
  // Edits last until the address changes, as it does on going back.
  const of = JSON.stringify(asked);
  const [edits, setEdits] = useState({ of, draft: asked ?? blank });
  if (edits.of !== of) setEdits({ of, draft: asked ?? blank });
  const { wishes, menu_id } = edits.of === of ? edits.draft : (asked ?? blank);
  const change = (part: Partial<Asked>): void => setEdits({ of, draft: { wishes, menu_id, ...part } });
  const menu = useMenu(menu_id ?? "demo");
  const fillFrom = (draft: Draft): void => {
    const read: Asked = draft.wishes ? { wishes: draft.wishes, menu_id } : { wishes, menu_id, task: draft.task };
    change(read);
    // A doubt or a caution is to be read before any answer scrolls it away.
    if (!draft.not_understood.length && !draft.cautions.length) onSubmit(read);
  };

  return (
    <Card title={t("Who is eating", "谁来吃")} aside={menu.value && <Origin of={originOf(menu.value)} />}>
      <MenuPicker value={menu_id ?? "demo"} onChange={(id) => change({ menu_id: id === "demo" ? undefined : id })} />
      <SayIt menuId={menu_id} onRead={fillFrom} />
      <Await of={menu}>
        {(loaded) =>
          loaded && (
            <Form name="order" onSubmit={() => onSubmit({ wishes, menu_id })}>
              <WishesFields menu={loaded} value={wishes} onChange={(changed) => change({ wishes: changed })} />
              {[wishes, ...(wishes.diners ?? [])].some((who) => who.likes) && (
                <Checkbox
                  label={t("Spend the budget on what people like", "在预算内尽量满足大家的喜好")}
                  name="objective"
                  value={wishes.objective !== "cheapest"}
                  onChange={(best) => change({ wishes: { ...wishes, objective: best ? "best-within-budget" : "cheapest" } })}
                />
              )}
              <Submit busy={busy}>{t("Find the order", "算一算")}</Submit>
            </Form>
          )
        }
      </Await>
    </Card>
  );
}
