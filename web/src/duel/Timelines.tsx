import type { VNode } from "preact";

import type { Contestant, CounterEvent } from "../api/schema";
import { yuan } from "../ui/format";
import { Card } from "../ui/Page";
import { sideOf } from "../ui/sides";
import { Loading } from "../ui/states";
import { say, t } from "../visitor/language";
import { kindName } from "./words";

function phaseName(phase: string): string {
  const names: Record<string, string> = {
    read: t("Reads", "看菜单"),
    search: t("Searches", "搜索"),
    repair: t("Improves", "调整"),
    checkout: t("Checks out", "结算"),
    answer: t("Answers", "作答"),
  };
  return names[phase] ?? phase;
}

function proposalOf(plan: CounterEvent["plan"]): string {
  if (plan?.status === "infeasible") return t("That no order fits.", "认为无解。");
  if (!plan?.total) return t("No cart.", "没有方案。");
  return t(`A cart that it prices at ${yuan(plan.total)}.`, `一份自报 ${yuan(plan.total)} 的方案。`);
}

/** Each agent's steps so far, side by side. */
export function Timelines({
  agents,
  events,
  running,
}: {
  agents: Contestant[];
  events: CounterEvent[];
  running: boolean;
}): VNode {
  return (
    <div class="tiles">
      {agents.map((agent, side) => {
        const own = events.filter((event) => event.agent === agent.name);
        const thinking = running && own.at(-1)?.type !== "proposal";
        return (
          <div key={agent.name} class="sided" data-side={sideOf(side)}>
            <Card title={say(agent.label)} aside={<span class="badge">{kindName(agent.kind)}</span>}>
              <ol class="timeline">
                {own.map(({ id, step, plan }) => (
                  <li key={id}>
                    <b>{step ? phaseName(step.phase) : t("Proposes", "提交")}</b>
                    {step ? say(step.text) : proposalOf(plan)}
                  </li>
                ))}
              </ol>
              {thinking ? (
                <Loading>{t("Thinking…", "思考中……")}</Loading>
              ) : (
                !own.length && <p class="muted">{t("It took no step.", "没有任何步骤。")}</p>
              )}
            </Card>
          </div>
        );
      })}
    </div>
  );
}
