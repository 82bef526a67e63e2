import type { VNode } from "preact";

import type { DuelEntry, DuelRecord } from "../api/schema";
import type { Names } from "../order/menu";
import { Origin, originOf } from "../order/Origin";
import { Plates } from "../order/Plates";
import { Receipts } from "../order/Receipts";
import { OfficialPrice } from "../store/OfficialPrice";
import { sentence, sum, yuan } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Meter } from "../ui/Meter";
import { Card, Figures } from "../ui/Page";
import { sideOf } from "../ui/sides";
import { say, t } from "../visitor/language";
import { RadarChart } from "./RadarChart";
import { Violations } from "./verdict";
import { distanceOf, kindName, optimumOf } from "./words";

export function Scoreboard({ record, outcome }: { record: DuelRecord; outcome: string }): VNode {
  return (
    <section class="card scoreboard">
      <div class="stack">
        <div class="stack tight">
          <h2>{outcome}</h2>
          <p class="row muted">
            {sentence(optimumOf(record))} <Origin of={originOf(record)} />
          </p>
        </div>
        {record.entries.map((entry, side) => (
          <div key={entry.agent} class="standing" data-side={sideOf(side)}>
            <b class="number">{entry.score.toFixed(2)}</b>
            <div>
              <h3 class="row">
                {say(entry.label)}
                <span class="badge">{kindName(entry.kind)}</span>
                {entry.fallback && <span class="badge warn">{t("Fallback", "兜底方案")}</span>}
                {record.winner === entry.agent && (
                  <span class="badge good">
                    <Icon name="cup" /> {t("Winner", "获胜")}
                  </span>
                )}
              </h3>
              <p class="hint">
                {[typeof entry.total === "number" && yuan(entry.total), distanceOf(entry, record)].filter(Boolean).join(" · ")}
              </p>
              <Meter share={entry.score / 100} />
            </div>
          </div>
        ))}
      </div>
      <RadarChart entries={record.entries} />
    </section>
  );
}

export function Carts({ record, menu }: { record: DuelRecord; menu: Names }): VNode {
  return (
    <div class="tiles">
      {record.entries.map((entry, side) => (
        <div key={entry.agent} class="sided" data-side={sideOf(side)}>
          <Card title={say(entry.label)} aside={<Origin of={originOf(record)} />}>
            <Violations of={entry.violations} />
            {entry.plan?.orders.length ? (
              <>
                <Receipts menu={menu} orders={entry.plan.orders} bills={entry.bills} />
                <Plates menu={menu} task={record.task} plates={entry.meals?.length ? entry.meals : entry.plan.plates} />
              </>
            ) : (
              <p class="muted">
                {entry.plan?.status === "infeasible"
                  ? t("It says that no order fits.", "它认为没有可行的方案。")
                  : t("It proposed no cart.", "它没有给出方案。")}
              </p>
            )}
            {(record.live || !!entry.plan?.orders.length) && <OfficialPrice live={record.live} agent={entry.agent} />}
            <Counts entry={entry} />
          </Card>
        </div>
      ))}
    </div>
  );
}

function Counts({ entry: { tool_calls, candidates, checks, plan, claims = [], violations = [] } }: { entry: DuelEntry }): VNode {
  const figures: [string, string | number][] = [
    [t("Tool calls", "工具调用"), sum(Object.values(tool_calls))],
    [t("Candidates", "候选方案"), candidates],
    [t("Checks", "通过检查"), checks && plan?.orders.length ? `${checks.passed}/${checks.of}` : "–"],
    [t("True claims", "属实声明"), `${claims.filter((claim) => claim.outcome === "true").length}/${claims.length}`],
    [t("Violations", "违规"), violations.length],
  ];
  return (
    <div class="stack tight counts">
      <Figures of={figures} />
      <p class="hint">
        {Object.entries(tool_calls)
          .map(([tool, calls]) => `${tool} ×${calls}`)
          .join(" · ")}
      </p>
    </div>
  );
}

export function Formulas({ entries }: { entries: DuelEntry[] }): VNode {
  const parts = entries.find((entry) => entry.scores?.length)?.scores ?? [];
  return (
    <Card title={t("How the scores were worked out", "评分公式与数据")}>
      <ul class="list">
        {parts.map(({ id, name, formula }) => (
          <li key={id} class="tiles formula">
            <div>
              <h3>{say(name)}</h3>
              <p class="hint">{say(formula)}</p>
            </div>
            {entries.map((entry, side) => {
              const part = entry.scores?.find((p) => p.id === id);
              return (
                part && (
                  <div key={entry.agent} data-side={sideOf(side)}>
                    <p class="spread">
                      {say(entry.label)}
                      <b class="number">
                        {part.points.toFixed(2)} / {part.max}
                      </b>
                    </p>
                    <Meter share={part.points / part.max} />
                    <p class="hint">{say(part.figures)}</p>
                  </div>
                )
              );
            })}
          </li>
        ))}
      </ul>
      <p class="hint">
        {t(
          "A score is the sum of the five: halved for a false claim, and 0 for a fatal violation.",
          "总分是五项之和：有虚假声明则减半，有致命违规则为 0。",
        )}
      </p>
    </Card>
  );
}
