import type { VNode } from "preact";

import type { DuelEntry, Menu, Plan, Task } from "../../api/schema";
import { ScoreBars, Violations } from "../../duel/verdict";
import { termsOf } from "../../order/limits";
import { Origin } from "../../order/Origin";
import { Diners, Plates } from "../../order/Plates";
import { Receipts } from "../../order/Receipts";
import { yuan } from "../../ui/format";
import { sideOf } from "../../ui/sides";
import { Empty } from "../../ui/states";
import { t } from "../../visitor/language";
import type { Scene } from "../renderer";
import { CartBuilder } from "./ordering/CartBuilder";
import { MenuBoard } from "./ordering/MenuBoard";
import "./Ordering.css";

interface Player {
  id: string;
  status: "thinking" | "sealed" | "resigned";
  plan?: Plan;
  verdict?: Pick<DuelEntry, "score" | "scores" | "total" | "bills" | "meals" | "violations">;
}

interface Solution {
  optimum: number | null;
  plan: Plan | null;
  least_budget?: number;
  unfed?: string;
}

interface State {
  players: Player[];
  task: Task;
  menu: Menu;
  solution?: Solution;
}

export function Ordering({ state: { players, task, menu, solution }, turn }: Scene<State>): VNode {
  return (
    <div class="stack ordering">
      <div class="stack tight">
        <div class="spread">
          <h2>{termsOf(task)}</h2>
          <Origin of={menu.origin} />
        </div>
        <Diners menu={menu} task={task} />
        {turn && (
          <p class="hint">
            {t(
              "Feed everyone within their limits for as little as you can, or say that it is impossible.",
              "用最少的钱，让每个人都吃上符合要求的一餐；做不到就选“此题无解”。",
            )}
          </p>
        )}
      </div>
      {turn ? (
        <CartBuilder menu={menu} task={task} turn={turn} />
      ) : (
        <>
          <div class="tiles carts">
            {players.map((player, seat) => (
              <Cart key={player.id} {...{ player, seat, menu, task }} />
            ))}
          </div>
          {solution && <Optimum solution={solution} menu={menu} task={task} />}
          <details>
            <summary>{t("The menu", "菜单")}</summary>
            <MenuBoard menu={menu} />
          </details>
        </>
      )}
    </div>
  );
}

function Cart({
  player: { id, status, plan, verdict },
  seat,
  menu,
  task,
}: {
  player: Player;
  seat: number;
  menu: Menu;
  task: Task;
}): VNode {
  const hidden = {
    thinking: t("Thinking…", "思考中……"),
    sealed: t("Sealed until all have answered", "已密封提交，所有人作答后揭晓"),
    resigned: t("Resigned", "已认输"),
  };
  return (
    <section class="cart" data-side={sideOf(seat)}>
      <header class="spread">
        <h3 class="clipped">{id}</h3>
        {verdict && <b class="number">{t(`${verdict.score.toFixed(2)} points`, `${verdict.score.toFixed(2)} 分`)}</b>}
      </header>
      {!plan ? (
        <Empty icon={status === "sealed" ? "lock" : "bowl"}>{hidden[status]}</Empty>
      ) : plan.status === "infeasible" ? (
        <Empty icon="cross">{t("Says that it is impossible", "认为无解")}</Empty>
      ) : (
        <>
          <Receipts menu={menu} orders={plan.orders} bills={verdict?.bills} />
          <Plates menu={menu} task={task} plates={verdict?.meals?.length ? verdict.meals : plan.plates} />
        </>
      )}
      <Violations of={verdict?.violations} />
      {!!verdict?.score && <ScoreBars scores={verdict.scores ?? []} />}
    </section>
  );
}

function Optimum({
  solution: { optimum, plan, least_budget, unfed },
  menu,
  task,
}: {
  solution: Solution;
  menu: Menu;
  task: Task;
}): VNode {
  if (optimum === null || !plan) {
    return (
      <p class="notice warn">
        {least_budget === undefined
          ? t(
              `Proven impossible: no plate suits ${unfed ?? "everybody"}.`,
              `已证明无解：配不出适合 ${unfed ?? "所有人"} 的餐盘。`,
            )
          : t(
              `Proven impossible: the cheapest order costs ${yuan(least_budget)}.`,
              `已证明无解：最便宜也要 ${yuan(least_budget)}。`,
            )}
      </p>
    );
  }
  return (
    <details>
      <summary>{t(`The proven optimum is ${yuan(optimum)}`, `已证明的最优价是 ${yuan(optimum)}`)}</summary>
      <div class="stack">
        <Receipts menu={menu} orders={plan.orders} />
        <Plates menu={menu} task={task} plates={plan.plates} />
      </div>
    </details>
  );
}
