import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useLoad } from "../api/hooks";
import type { AdviceOption, Task, TradeOff } from "../api/schema";
import { Segments } from "../ui/fields";
import { yuan } from "../ui/format";
import { Card } from "../ui/Page";
import { Await } from "../ui/states";
import { say, t } from "../visitor/language";
import type { Asked } from "./address";
import type { Names } from "./menu";
import { Origin } from "./Origin";
import { plan } from "./plan";
import { Plates } from "./Plates";
import { Receipts } from "./Receipts";
import { TradeOffChart } from "./TradeOffChart";

type Way = "" | "alternatives" | "protein" | "kcal" | "sodium";

/** Other meals, and what more protein or fewer calories would cost. Each takes several searches, so it waits to be asked for. */
export function OtherWays({ asked, menu, origin }: { asked: Asked; menu: Names; origin: string }): VNode {
  const [way, setWay] = useState<Way>("");
  const found = useLoad([way], async (signal) =>
    way ? plan(asked, way === "alternatives" ? { alternatives: 3 } : { trade_off: way }, signal) : null,
  );
  return (
    <Card title={t("Other ways to order", "还能怎么点")} aside={way && <Origin of={origin} />} class="other-ways">
      <Segments<Way>
        label={t("Show", "查看")}
        name="way"
        value={way}
        choices={[
          ["alternatives", t("Other meals", "换换口味")],
          ["protein", t("More protein", "更多蛋白质")],
          ["kcal", t("Fewer calories", "更低热量")],
          ["sodium", t("Less sodium", "更低钠")],
        ]}
        onChange={setWay}
      />
      {way && (
        <Await of={found}>
          {(answer) =>
            answer?.trade_off ? (
              <Trade trade={answer.trade_off} menu={menu} task={answer.task} />
            ) : (
              <>
                {answer?.alternatives?.options.map((option) => (
                  <Option key={option.summary.en} option={option} menu={menu} task={answer.task} />
                ))}
                {answer?.alternatives?.note && <p class="hint">{say(answer.alternatives.note)}</p>}
              </>
            )
          }
        </Await>
      )}
    </Card>
  );
}

function Trade({ trade, menu, task }: { trade: TradeOff; menu: Names; task: Task }): VNode {
  return (
    <>
      <p>{say(trade.summary)}</p>
      {trade.points.length > 1 && <TradeOffChart trade={trade} budget={task.budget} />}
      <div class="stack tight">
        {trade.points.map((point) => (
          <Option
            key={point.level}
            lead={`${point.level} ${trade.unit} · ${yuan(point.total ?? 0)}`}
            option={point}
            menu={menu}
            task={task}
          />
        ))}
      </div>
    </>
  );
}

function Option({ lead, option, menu, task }: { lead?: string; option: AdviceOption; menu: Names; task: Task }): VNode {
  return (
    <details class="option">
      <summary>
        {lead && <b>{lead} </b>}
        {say(option.summary)}
      </summary>
      <div class="stack">
        <Receipts menu={menu} orders={option.orders} bills={option.bills} />
        <Plates menu={menu} task={task} plates={option.meals} />
      </div>
    </details>
  );
}
