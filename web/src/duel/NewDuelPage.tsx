import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body, serverNow } from "../api/client";
import { usePaged } from "../api/paged";
import type { DuelRequest, Wishes } from "../api/schema";
import { useMenu } from "../order/menu";
import { MenuPicker } from "../order/MenuPicker";
import { Origin } from "../order/Origin";
import { SayIt } from "../order/SayIt";
import { WishesFields } from "../order/WishesFields";
import { Chips, Form, NumberField, Segments, Submit } from "../ui/fields";
import { ago } from "../ui/format";
import { Card, Page } from "../ui/Page";
import { Await, AwaitList, Empty, Failed } from "../ui/states";
import { count, say, t } from "../visitor/language";
import "./duel.css";
import { presets } from "./presets";
import { useStartDuel } from "./useStartDuel";
import { stateName } from "./words";

export function NewDuelPage(): VNode {
  const [way, setWay] = useState<"form" | "config">("form");
  const preset = useStartDuel();
  return (
    <Page
      title={t("Duel", "点餐对决")}
      lead={t(
        "Two agents order for the same table. An independent judge prices both carts, checks every claim, and scores them against the proven optimum.",
        "两个智能体给同一桌人点餐。独立的裁判重新计价、核对每一句话，再对照已证明的最优解打分。",
      )}
    >
      <div class="columns">
        <div class="stack">
          <Card title={t("Start with one click", "一键开始")} aside={<Origin of="mock" />}>
            <div class="tiles presets">
              {presets().map(({ id, title, about, request }) => (
                <button key={id} type="button" value={id} onClick={() => preset.run(request)}>
                  {title}
                  <span class="hint">{about}</span>
                </button>
              ))}
            </div>
            <Failed failure={preset.failure} />
          </Card>
          <Card
            title={t("Set your own", "自己出题")}
            aside={
              <Segments<typeof way>
                label={t("How", "方式")}
                name="way"
                value={way}
                choices={[
                  ["form", t("Form", "填表")],
                  ["config", t("Paste a config", "粘贴配置")],
                ]}
                onChange={setWay}
              />
            }
          >
            {way === "form" ? <DuelForm /> : <ConfigForm />}
          </Card>
        </div>
        <RecentDuels />
      </div>
    </Page>
  );
}

function DuelForm(): VNode {
  const [request, setRequest] = useState<DuelRequest & { wishes: Wishes; menu_id: string; agents: string[] }>({
    menu_id: "demo",
    agents: ["alpha", "beta"],
    wishes: { budget_yuan: 60, diners: [{ goals: ["balanced"] }, {}] },
  });
  const change = (part: Partial<typeof request>): void => setRequest({ ...request, ...part });
  const menu = useMenu(request.menu_id);
  const start = useStartDuel();
  return (
    <>
      <MenuPicker value={request.menu_id} onChange={(menu_id) => change({ menu_id })} />
      <SayIt
        menuId={request.menu_id}
        onRead={({ wishes, seed }) => (wishes ? change({ wishes, seed }) : start.run({ ...request, wishes: undefined, seed }))}
      />
      <Form name="duel" onSubmit={() => start.run(request)}>
        <Await of={menu}>
          {(loaded) => loaded && <WishesFields menu={loaded} value={request.wishes} onChange={(wishes) => change({ wishes })} />}
        </Await>
        <Chips
          label={t("Agents: all three are algorithms, not models", "参赛者：三个都是算法，不是模型")}
          name="agents"
          value={request.agents}
          choices={[
            ["alpha", t("α greedy", "α 贪心")],
            ["beta", t("β beam search", "β 束搜索")],
            ["exact", t("Exact solver", "精确求解器")],
          ]}
          onChange={(agents) => change({ agents })}
        />
        <div class="with-button">
          <NumberField
            label={t("Seed, which settles ties", "种子（几种点法同样好时，由它决定）")}
            name="seed"
            max={Number.MAX_SAFE_INTEGER}
            value={request.seed}
            onChange={(seed) => change({ seed })}
          />
          <Submit busy={start.busy}>{t("Start the duel", "开始对决")}</Submit>
        </div>
        <Failed failure={start.failure} />
      </Form>
    </>
  );
}

function ConfigForm(): VNode {
  const [config, setConfig] = useState("");
  const start = useStartDuel();
  return (
    <Form name="config" onSubmit={() => start.run({ config })}>
      <label class="field">
        <span>
          {t("A duel's config, its record, or the command that its report prints", "对决的配置、记录，或报告里打印的那条命令")}
        </span>
        <textarea
          name="config"
          rows={8}
          required
          spellcheck={false}
          placeholder='{"format": "duel-config/1", …}'
          value={config}
          onInput={(e) => setConfig(e.currentTarget.value)}
        />
      </label>
      <Submit busy={start.busy}>{t("Run it again", "复现这场对决")}</Submit>
      <Failed failure={start.failure} />
    </Form>
  );
}

function RecentDuels(): VNode {
  const duels = usePaged([], 10, (page, signal) => body(api.GET("/api/v1/duels", { params: { query: page }, signal })), 5000);
  return (
    <Card title={t("Recent duels", "最近的对决")}>
      <AwaitList
        of={duels}
        empty={
          <Empty icon="swords">{t("No duel yet. Start one, and it appears here.", "还没有对决，选一道题开始第一场吧。")}</Empty>
        }
      >
        {(items) => (
          <ul class="list">
            {items.map((duel) => (
              <li key={duel.id}>
                <a class="list-row" href={`/duel/${duel.id}`}>
                  <div>
                    <strong class="clipped">{duel.outcome ? say(duel.outcome) : stateName(duel.state)}</strong>
                    <p class="hint clipped">
                      {[count(duel.diners, "diner", "人"), say(duel.menu.name), ago(duel.started_at, serverNow())].join(" · ")}
                    </p>
                  </div>
                </a>
              </li>
            ))}
          </ul>
        )}
      </AwaitList>
    </Card>
  );
}
