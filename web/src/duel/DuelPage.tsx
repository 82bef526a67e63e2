import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction, useLoad } from "../api/hooks";
import type { CounterEvent, Duel, DuelRecord } from "../api/schema";
import { useStream } from "../api/stream";
import { termsOf } from "../order/limits";
import { useMenu } from "../order/menu";
import { Origin, originOf } from "../order/Origin";
import { Diners } from "../order/Plates";
import { CopyLink } from "../ui/Copy";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Card, Page } from "../ui/Page";
import { Await, Failed, Loading, Reconnecting } from "../ui/states";
import { isOperator } from "../visitor/identity";
import { language, say, t } from "../visitor/language";
import "./duel.css";
import { Carts, Formulas, Scoreboard } from "./Result";
import { cardSize, drawShareCard } from "./shareCard";
import { Timelines } from "./Timelines";
import { useReplay } from "./useReplay";
import { cancelKeyOf, useStartDuel } from "./useStartDuel";
import { stateName } from "./words";

export function DuelPage({ id }: { id: string }): VNode {
  return <DuelView key={id} id={id} />;
}

function DuelView({ id }: { id: string }): VNode {
  const { events, broken, failure } = useStream<CounterEvent>(
    `/api/v1/duels/${encodeURIComponent(id)}/events`,
    (e) => e.type === "verdict",
  );
  const info = events.findLast((event) => event.duel)?.duel;
  const task = events.find((event) => event.task)?.task;
  const over = !!info && info.state !== "RUNNING";
  const stored = useLoad([id, over], async (signal) =>
    over ? body(api.GET("/api/v1/duels/{id}", { params: { path: { id } }, signal })) : undefined,
  );
  const menu = useMenu(info?.menu_id).value;
  const replay = useReplay(events);
  const record = info?.state === "COMPLETED" && !replay.events ? stored.value?.record : undefined;
  const outcome = info?.outcome ? say(info.outcome) : "";

  return (
    <Page
      title={t("Duel", "点餐对决")}
      lead={
        info && (
          <div class="row">
            <span class={over ? "badge state" : "badge state live"} data-state={info.state}>
              {replay.events ? t("Replay", "回放中") : stateName(info.state)}
            </span>
            {task && termsOf(task)} <Origin of={originOf(info)} />
          </div>
        )
      }
      actions={
        <>
          {info && !over && <Cancel id={id} />}
          {over && events.some((event) => event.step) && (
            <button type="button" name="replay" class="small" onClick={replay.events ? replay.stop : replay.start}>
              <Icon name={replay.events ? "last" : "play"} />{" "}
              {replay.events ? t("Skip to the result", "跳到结果") : t("Replay", "回放")}
            </button>
          )}
          {stored.value && record && <Share duel={stored.value} record={record} />}
          {info && <CopyLink />}
          <a class="button small" href="/duel">
            <Icon name="plus" /> {t("New duel", "新的对决")}
          </a>
        </>
      }
    >
      <Reconnecting when={broken} />
      <Failed failure={failure} />
      {!info && !failure && <Loading />}
      {over && info.state !== "COMPLETED" && <Notice tone="warn">{outcome || stateName(info.state)}</Notice>}
      {over && <Await of={stored}>{() => record && <Scoreboard record={record} outcome={outcome} />}</Await>}
      {info && <Timelines agents={info.agents} events={replay.events ?? events} running={!over || !!replay.events} />}
      {record && <Carts record={record} menu={menu} />}
      {record && <Formulas entries={record.entries} />}
      {info && task && (
        <Card title={t("The task", "题目")} aside={<span class="hint">{say(info.menu.name)}</span>}>
          <Diners menu={menu} task={task} />
          <ul class="bullets hint">
            {[...info.notes, ...(record?.notes ?? [])].map((note) => (
              <li key={note.en}>{say(note)}</li>
            ))}
          </ul>
          {stored.value?.record && <Files id={id} record={stored.value.record} />}
        </Card>
      )}
    </Page>
  );
}

function Cancel({ id }: { id: string }): VNode | null {
  const cancel_key = cancelKeyOf(id);
  const cancel = useAction(() => api.POST("/api/v1/duels/{id}/cancel", { params: { path: { id } }, body: { cancel_key } }));
  if (!cancel_key && !isOperator()) return null;
  return (
    <>
      <button type="button" name="cancel" class="small danger" onClick={cancel.run}>
        {t("Cancel", "取消对决")}
      </button>
      <Failed failure={cancel.failure} />
    </>
  );
}

function Share({ duel, record }: { duel: Duel; record: DuelRecord }): VNode {
  const [open, setOpen] = useState(false);
  const picture = useMemo(() => (open ? drawShareCard(duel, record) : ""), [open, duel, record]);
  return (
    <>
      <button type="button" name="share" class="small primary" onClick={() => setOpen(true)}>
        <Icon name="image" /> {t("Share card", "分享卡片")}
      </button>
      {open && (
        <Dialog title={t("Share card", "分享卡片")} onClose={() => setOpen(false)}>
          <img class="share-card" src={picture} alt={duel.outcome && say(duel.outcome)} {...cardSize} />
          <a class="button primary" href={picture} download={`${record.experiment_id}.png`}>
            <Icon name="download" /> {t("Save as PNG", "保存为 PNG")}
          </a>
        </Dialog>
      )}
    </>
  );
}

function Files({ id, record }: { id: string; record: DuelRecord }): VNode {
  const start = useStartDuel();
  // As text, since a seed may be too large for a JavaScript number.
  const again = (): void =>
    start.run(
      body(api.GET("/api/v1/duels/{id}/record", { params: { path: { id } }, parseAs: "text" })).then((config) => ({ config })),
    );
  return (
    <>
      <div class="row">
        <button type="button" name="again" class="small" onClick={again}>
          <Icon name="again" /> {t("Run it again", "复现这场对决")}
        </button>
        <a class="button small" href={`/api/v1/duels/${id}/record`} download={`${record.experiment_id}.json`}>
          <Icon name="download" /> {t("Record", "下载记录")}
        </a>
        <a
          class="button small"
          href={`/api/v1/duels/${id}/report?lang=${language.value}`}
          download={`${record.experiment_id}.html`}
        >
          <Icon name="download" /> {t("Report", "下载报告")}
        </a>
        <code class="muted">{record.experiment_id}</code>
      </div>
      <Failed failure={start.failure} />
    </>
  );
}
