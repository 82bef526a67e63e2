import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { Advice, DeskObjection, GroupOption } from "../../api/schema";
import { Dialog } from "../../ui/Dialog";
import type { Choice } from "../../ui/fields";
import { sentence } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Failed } from "../../ui/states";
import { joined, language, say, t } from "../../visitor/language";
import { AskTheModel } from "../Advice";
import { OptionCard } from "../OptionCard";
import { placeName, Source } from "../places";
import { Clash, Workings } from "../Results";
import { Texts } from "../Texts";
import type { BoardProps } from "./useBoard";

function reasons(): Choice<NonNullable<DeskObjection["reason"]>>[] {
  return [
    ["cannot_eat", t("I cannot eat there", "我吃不了")],
    ["too_dear", t("Too expensive", "太贵")],
    ["too_far", t("Too far", "太远")],
    ["wrong_time", t("The time does not suit", "时间不合适")],
    ["other_cuisine", t("I would like other food", "想换个口味")],
    ["other", t("Another reason", "其他原因")],
  ];
}

export function PlanView({ board, params, onChange }: BoardProps): VNode {
  const { plan, you } = board;
  const decision = plan?.decision;
  const [objecting, setObjecting] = useState<GroupOption>();
  const act = useAction(async (call: () => Promise<unknown>) => {
    setObjecting(undefined);
    await call().finally(onChange);
  });
  const object = (objection: DeskObjection): void =>
    act.run(() => api.POST("/api/v1/groups/{id}/objections", { params, body: objection }));
  const [advised, setAdvised] = useState<{ plan?: number; advice: Advice }>();
  const advise = useAction(async () => {
    const asked = api.POST("/api/v1/groups/{id}/advice", { params: { ...params, query: { lang: language.value } } });
    setAdvised({ plan: plan?.number, advice: await body(asked) });
  });
  const advice = advised?.plan === plan?.number ? advised?.advice : undefined;

  return (
    <>
      <section class="card plan" aria-live="polite" data-plan={plan?.number} data-stale={plan?.stale}>
        <h2>{say(decision && !plan.stale ? decision.headline : board.status)}</h2>
        {decision?.question && decision.status === "ok" && <Notice tone="warn">{sentence(say(decision.question.text))}</Notice>}
        {decision?.status === "ask" && !plan?.stale && (
          <p class="hint">
            {t(
              "Whoever is asked can reply by changing their answer. Then plan again.",
              "请被问到的人修改自己的要求，然后重新生成方案。",
            )}
          </p>
        )}
        {!plan?.stale && <Clash of={decision?.clash} />}
        {!!decision?.conflicts.length && (
          <div class="stack tight">
            <h3>{t("Where you differ", "大家的分歧")}</h3>
            <Texts of={decision.conflicts.map((conflict) => conflict.text)} />
          </div>
        )}
        {board.objected.length > 0 && (
          <p class="spread hint">
            {t("Objected to: ", "有人提出异议：") + joined(board.objected.map(say))}
            {!!you?.objections.length && (
              <button
                type="button"
                name="relent"
                class="small"
                onClick={() => act.run(() => api.DELETE("/api/v1/groups/{id}/objections", { params }))}
              >
                {t("Withdraw mine", "撤回我的异议")}
              </button>
            )}
          </p>
        )}
        {(!plan || plan.stale) && (
          <button
            type="button"
            name="plan"
            class="primary"
            aria-busy={act.busy}
            onClick={() => act.run(() => api.POST("/api/v1/groups/{id}/plan", { params }))}
          >
            {plan ? t("Plan again", "重新生成方案") : t("Find places for everyone so far", "按已有的回答生成方案")}
          </button>
        )}
        {!!decision?.options.length && !plan?.stale && <AskTheModel advice={advice} busy={advise.busy} onAsk={advise.run} />}
        <Failed failure={act.failure ?? advise.failure} />
        {decision && <Source of={decision} />}
      </section>
      {decision?.options.map((option, i) => (
        <OptionCard key={option.place.id} option={option} rank={i + 1} opinion={advice?.opinions?.[i]}>
          {plan?.stale ? (
            <p class="hint">{t("Out of date: something has changed since this plan.", "已过时：这之后有人改了要求。")}</p>
          ) : (
            <div class="row">
              {board.role === "organiser" && (
                <button
                  type="button"
                  name="choose"
                  class="primary"
                  onClick={() =>
                    act.run(() =>
                      api.POST("/api/v1/groups/{id}/confirmation", {
                        params,
                        body: { plan: plan?.number ?? 0, place_id: option.place.id },
                      }),
                    )
                  }
                >
                  {t("Confirm this one", "就定这家")}
                </button>
              )}
              {you && (
                <button type="button" name="object" onClick={() => setObjecting(option)}>
                  {t("Object", "我有异议")}
                </button>
              )}
            </div>
          )}
        </OptionCard>
      ))}
      {decision && <Workings {...decision} />}
      {objecting && (
        <Dialog
          title={t(`Why not ${placeName(objecting.place)}?`, `为什么不去${placeName(objecting.place)}？`)}
          onClose={() => setObjecting(undefined)}
        >
          <div class="fields">
            {reasons().map(([reason, label]) => (
              <button key={reason} type="button" value={reason} onClick={() => object({ place_id: objecting.place.id, reason })}>
                {label}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
