import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useGames } from "../api/games";
import { useAction, useLoad } from "../api/hooks";
import type { TournamentLimits, TournamentReport } from "../api/schema";
import { unusualOptions } from "../arena/options";
import { CopyLink } from "../ui/Copy";
import { Form, Submit } from "../ui/fields";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Meter } from "../ui/Meter";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Await, Failed } from "../ui/states";
import { isOperator } from "../visitor/identity";
import { joined, language, say, t } from "../visitor/language";
import { Games, HeadToHead, Standings } from "./tables";
import { Caps } from "./TournamentForm";
import { stateOf, whyPaused } from "./words";

export function TournamentPage({ id }: { id: string }): VNode {
  const [finished, setFinished] = useState<string>();
  const loaded = useLoad(
    [id],
    async (signal) => {
      const answer = await body(api.GET("/api/v1/tournaments/{id}", { params: { path: { id } }, signal }));
      if (answer.state === "finished") setFinished(id);
      return answer;
    },
    finished === id ? undefined : 1000,
  );
  const report = loaded.value;
  return (
    <Page
      title={report ? t(`${say(report.title)} tournament`, `${say(report.title)}锦标赛`) : t("Tournament", "锦标赛")}
      lead={report && <Terms report={report} />}
      actions={
        <>
          {report && <Files id={report.id} />}
          {report ? <CopyLink /> : <a href="/tournament">{t("All tournaments", "全部锦标赛")}</a>}
        </>
      }
    >
      <Await of={loaded}>
        {(current) => (
          <>
            {current.state !== "finished" && <Progress report={current} onChange={loaded.reload} />}
            <Standings report={current} />
            <div class="columns even">
              <HeadToHead report={current} />
              <Games report={current} />
            </div>
          </>
        )}
      </Await>
    </Page>
  );
}

function Terms({ report }: { report: TournamentReport }): VNode {
  const { tone, text } = stateOf(report);
  const games = useGames().value;
  const terms = [
    t(`${report.played} of ${report.planned} games`, `${report.played} / ${report.planned} 局`),
    report.challenger && t(`gauntlet of ${report.challenger}`, `${report.challenger} 打擂`),
    ...unusualOptions(games, report.game, report.options),
    report.seed && t(`seed ${report.seed}`, `种子 ${report.seed}`),
  ];
  return (
    <p>
      <span class={`badge ${tone}`} data-state={report.state}>
        {text}
      </span>{" "}
      {terms.filter(Boolean).join(" · ")}
    </p>
  );
}

function Files({ id }: { id: string }): VNode {
  const files = [
    ["html", t("Report", "报告")],
    ["csv", "CSV"],
    ["jsonl", "JSONL"],
  ];
  return (
    <>
      {files.map(([format, label]) => (
        <a
          key={format}
          class="button small"
          download={`${id}.${format}`}
          href={`/api/v1/tournaments/${id}/report?format=${format}&lang=${language.value}`}
        >
          <Icon name="download" /> {label}
        </a>
      ))}
    </>
  );
}

function Progress({ report, onChange }: { report: TournamentReport; onChange: () => void }): VNode {
  const params = { path: { id: report.id } };
  const [limits, setLimits] = useState<TournamentLimits>({});
  const cancel = useAction(() => api.POST("/api/v1/tournaments/{id}/cancel", { params }).then(onChange));
  const resume = useAction(() => api.POST("/api/v1/tournaments/{id}/resume", { params, body: limits }).then(onChange));
  return (
    <section class="card">
      <Meter share={report.played / report.planned} />
      {report.stop && (
        <Notice tone="warn">
          {whyPaused(report.stop)} {report.detail && sentence(say(report.detail))}
        </Notice>
      )}
      {!!report.waiting_for?.length && (
        <p>
          {t(
            `Waiting for ${joined(report.waiting_for)} to call join_game with the room `,
            `等待 ${joined(report.waiting_for)} 调用 join_game，房间口令是 `,
          )}
          <code>{report.id}</code>
        </p>
      )}
      {report.state === "running" ? (
        <div class="spread">
          <p class="hint">{t("It goes on if you leave this page.", "离开本页后锦标赛仍会继续。")}</p>
          <button type="button" name="cancel" class="small danger" onClick={cancel.run}>
            {t("Cancel", "取消锦标赛")}
          </button>
        </div>
      ) : isOperator() ? (
        <Form name="resume" class="with-button" onSubmit={resume.run}>
          <Caps value={limits} onChange={setLimits} />
          <Submit busy={resume.busy}>{t("Resume", "继续")}</Submit>
        </Form>
      ) : (
        <p class="hint">
          {t("The operator can resume it; finished games are kept.", "管理员可以让它继续，已完成的对局会保留。")}
        </p>
      )}
      <Failed failure={cancel.failure ?? resume.failure} />
    </section>
  );
}
