import type { VNode } from "preact";

import type { Clash, CounterOrder, Split, Walkthrough } from "../api/schema";
import { OfficialPrice } from "../store/OfficialPrice";
import { CopyButton, CopyLink } from "../ui/Copy";
import { sentence, sum, yuan } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Card, Table } from "../ui/Page";
import { isOperator } from "../visitor/identity";
import { joined, say, t } from "../visitor/language";
import { ask, type Asked } from "./address";
import { termsOf } from "./limits";
import { foodName, useMenu } from "./menu";
import { Origin, originOf } from "./Origin";
import { OtherWays } from "./OtherWays";
import { Diners, Plates } from "./Plates";
import { Receipts } from "./Receipts";

interface Props {
  asked: Asked;
  answer: CounterOrder;
  /** Asks the menu's store for its own price. */
  onQuote?: () => void;
}

export function Answer({ asked, answer, onQuote }: Props): VNode {
  const menu = useMenu(asked.menu_id ?? "demo").value;
  const { total, bills = [], meals, spare = [], task } = answer;
  const origin = originOf(answer);
  const saved = sum(bills.map((bill) => bill.coupon_saving + bill.card_saving - bill.card_fee));
  return (
    <>
      <section class="card answer" data-status={answer.status} aria-live="polite">
        <div class="spread">
          <div class="row">
            <Proof status={answer.status} />
            <Origin of={origin} />
          </div>
          <CopyLink />
        </div>
        {asked.task && (
          <Notice tone="warn">
            <div>
              <p>
                {t("This is for a task that differs from the form's: ", "这个结果是按下面的要求算的，与表单不同：") +
                  termsOf(task)}
              </p>
              <Diners menu={menu} task={task} />
            </div>
          </Notice>
        )}
        {total !== undefined && (
          <p class="row">
            <span class="total">{yuan(total)}</span>
            {saved > 0 && <b class="gain saving">{t(`${yuan(saved)} off the list price`, `比标价省 ${yuan(saved)}`)}</b>}
          </p>
        )}
        <p class={total === undefined ? "no-plan" : "muted"}>{say(answer.summary)}</p>
        {answer.clash && <WhatClashes clash={answer.clash} asked={asked} />}
        {total !== undefined && <Receipts menu={menu} orders={answer.orders} bills={bills} />}
        {(answer.live || total !== undefined) && <OfficialPrice live={answer.live} />}
        {answer.live && total !== undefined && isOperator() && onQuote && (
          <button type="button" name="quote" onClick={onQuote}>
            {t("Check the official price", "向门店核价")}
          </button>
        )}
        {answer.steps && <Steps steps={answer.steps} />}
      </section>
      {meals && (
        <Card title={t("Plates", "每个人吃什么")}>
          <Plates menu={menu} task={task} plates={meals} />
          {spare.length > 0 && (
            <p class="hint">
              {t("Left over: ", "多出来的：") + joined(spare.map(({ food, count }) => `${foodName(menu, food)} ×${count}`))}
            </p>
          )}
        </Card>
      )}
      {answer.split && answer.split.shares.length > 1 && <Bill split={answer.split} origin={origin} />}
      {total !== undefined && <OtherWays asked={asked} menu={menu} origin={origin} />}
      <ul class="bullets hint">
        <li>
          {t("The menu has no allergen data. For an allergy, ask the store.", "菜单里没有过敏原数据；如有过敏，请向门店确认。")}
        </li>
        {answer.notes.map((note) => (
          <li key={note.en}>{say(note)}</li>
        ))}
      </ul>
    </>
  );
}

function Proof({ status }: { status?: string }): VNode {
  if (status === "optimal") {
    return (
      <span class="badge good">
        <Icon name="shield" /> {t("Proven best", "已证明最优")}
      </span>
    );
  }
  if (status === "infeasible") return <span class="badge bad">{t("Proven impossible", "已证明无解")}</span>;
  return <span class="badge warn">{t("Not proven", "未证明")}</span>;
}

function WhatClashes({ clash, asked }: { clash: Clash; asked: Asked }): VNode {
  return (
    <>
      <p>{say(clash.summary)}</p>
      {clash.fixes.length === 1 && <h3>{t("This would do", "这样调整就行")}</h3>}
      {clash.fixes.length > 1 && <h3>{t("Any one of these would do", "任选一项调整就行")}</h3>}
      <ul class="list fixes">
        {clash.fixes.map((fix) => (
          <li key={fix.text.en} class="list-row">
            <div>{sentence(say(fix.text))}</div>
            <button type="button" class="small" onClick={() => ask({ ...asked, task: fix.task })}>
              {t("Try it", "按这个算")}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Steps({ steps }: { steps: Walkthrough[] }): VNode {
  return (
    <details>
      <summary>{t("What to tap in the app", "在 App 里怎么点")}</summary>
      <div class="stack">
        {steps.map((order) => (
          <div key={order.title.en} class="stack tight">
            <h3>{say(order.title)}</h3>
            <ol class="bullets numbered">
              {order.steps.map((step, i) => (
                <li key={i}>{say(step)}</li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </details>
  );
}

function Bill({ split, origin }: { split: Split; origin: string }): VNode {
  const title = t("Who pays what", "各付多少");
  return (
    <Card
      title={title}
      aside={<CopyButton text={() => say(split.chat)} label={t("Copy for the group chat", "复制到群聊")} />}
      class="split"
    >
      <Table label={title}>
        <thead>
          <tr>
            <th>
              <Origin of={origin} />
            </th>
            <th class="number">{t("Alone", "单独点")}</th>
            <th class="number">{t("Pays", "应付")}</th>
          </tr>
        </thead>
        <tbody>
          {split.shares.map(({ diner, alone, pays }) => (
            <tr key={diner}>
              <th>{diner}</th>
              <td class="number muted">{alone === null ? t("unknown", "未知") : yuan(alone)}</td>
              <th class="number">{yuan(pays)}</th>
            </tr>
          ))}
        </tbody>
      </Table>
      <p class="hint">{say(split.method)}</p>
    </Card>
  );
}
