import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { gameTitle, useGames } from "../api/games";
import { useLoad } from "../api/hooks";
import type { Event, Snapshot } from "../api/schema";
import { unusualOptions } from "../arena/options";
import { CopyLink } from "../ui/Copy";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Card, Page } from "../ui/Page";
import { Await, Failed, Loading, Reconnecting } from "../ui/states";
import { asGuest, isOperator, me } from "../visitor/identity";
import { joined, t } from "../visitor/language";
import { PlayAgain, Resign, Rules } from "./actions";
import { rendererOf } from "./games";
import "./match.css";
import { MoveLog } from "./MoveLog";
import { Scrubber } from "./Scrubber";
import { Clock, Seats } from "./Seats";
import { useDeadline } from "./useDeadline";
import { useMatchEvents } from "./useMatchEvents";
import { usePlayhead } from "./usePlayhead";
import { useTurn } from "./useTurn";
import { outcomeOf } from "./words";

export function MatchPage({ id }: { id: string }): VNode {
  const match = useLoad([id], (signal) => body(api.GET("/api/v1/matches/{id}", { params: { path: { id } }, signal })));
  if (match.value) return <Match key={id} match={match.value} />;
  return (
    <Page title={t("Match", "对局")} actions={<a href="/arena">{t("All matches", "全部对局")}</a>}>
      <Await of={match}>{() => null}</Await>
    </Page>
  );
}

function Match({ match }: { match: Snapshot }): VNode {
  const found = match.players.findIndex((p) => p.name === me.value?.player?.name && p.kind === me.value.player.kind);
  const seat = found < 0 ? undefined : found;
  const stream = useMatchEvents(match, seat === undefined ? undefined : asGuest().as);
  const { events, broken, failure } = stream;
  const latestDeadline = useDeadline(match.id, stream);
  const playhead = usePlayhead(match.moves, events.length - 1);
  const own = useTurn(match.id, seat, events);
  const [showRules, setShowRules] = useState(false);
  const games = useGames().value;

  const ending = events.at(-1)?.end ?? (match.result && match);
  // A record that no longer replays ends early.
  const event = events[playhead.at] ?? (failure ? events.at(-1) : undefined);
  const deadline = playhead.at >= Math.min(own.from, events.length - 1) ? latestDeadline : undefined;
  const turn = playhead.at >= own.from ? own.turn : undefined;
  const resigned = events.some((e) => e.seat === seat && (e.move as { action?: string } | undefined)?.action === "resign");
  const Renderer = rendererOf(match.game);

  return (
    <Page
      title={gameTitle(match.game)}
      lead={
        <div class="row">
          {ending ? <span class="badge">{t("Finished", "已结束")}</span> : <span class="badge live">{t("Live", "进行中")}</span>}
          <View over={!!ending} seated={seat !== undefined} />
          {match.rated && <span class="badge">{t("Rated", "计入等级分")}</span>}
          {unusualOptions(games, match.game, match.options).map((option) => (
            <span key={option} class="badge">
              {option}
            </span>
          ))}
        </div>
      }
      actions={
        <>
          <button type="button" name="rules" class="small" onClick={() => setShowRules(true)}>
            {t("Rules", "规则")}
          </button>
          <CopyLink />
          {ending && (
            <a class="button small" href={`/api/v1/matches/${match.id}/record`} download={`${match.id}.json`}>
              <Icon name="download" /> {t("Record", "下载记录")}
            </a>
          )}
          {!ending && seat !== undefined && !resigned && <Resign id={match.id} />}
        </>
      }
    >
      <Reconnecting when={broken} />
      <Failed failure={failure} />
      {resigned && !ending && (
        <Notice tone="warn">{t("You have resigned. The others play on.", "你已认输，其他人继续对局。")}</Notice>
      )}
      {event ? (
        <div
          class={classes("columns match", !ending && seat !== undefined && "playing")}
          data-game={match.game}
          data-move={event.number}
        >
          <section class="card">
            <div class="match-status spread">
              <Status event={event} match={match} seat={seat} deadline={deadline} />
              {event.end && seat !== undefined && match.kind === "bots" && <PlayAgain match={match} />}
            </div>
            <Renderer
              state={event.state}
              event={event}
              earlier={events.slice(0, playhead.at)}
              match={{ ...match, ...ending }}
              seat={seat}
              turn={turn}
            />
            <Failed failure={own.failure} retry={own.retry} />
            {events.length > 1 && <Scrubber playhead={playhead} last={events.length - 1} />}
            {own.turn && !turn && !playhead.live && (
              <button type="button" name="resume" class="primary" onClick={() => playhead.seek(Infinity)}>
                {t("It is your move: go back to it", "轮到你了，回到当前局面")}
              </button>
            )}
          </section>
          <div class="stack">
            <Card title={t("Seats", "座位")}>
              <Seats match={match} event={event} own={seat} deadline={deadline} />
            </Card>
            <Card title={t("Moves", "对局过程")}>
              <MoveLog events={events.slice(0, playhead.at + 1)} onSeek={playhead.seek} />
            </Card>
            <Seed commitment={match.seed_commitment} seed={ending?.seed} />
          </div>
        </div>
      ) : (
        !failure && <Loading />
      )}
      {showRules && <Rules match={match} onClose={() => setShowRules(false)} />}
    </Page>
  );
}

function View({ over, seated }: { over: boolean; seated: boolean }): VNode {
  const open = over || (!seated && isOperator());
  return (
    <span class="badge view">
      <Icon name={open ? "eye" : "lock"} />
      {over
        ? t("Everything is shown", "全部公开")
        : seated
          ? t("Your seat's view", "你的视角")
          : open
            ? t("Operator's view", "管理员视角")
            : t("Public view", "公开视角")}
    </span>
  );
}

function Status({ event, match, seat, deadline }: { event: Event; match: Snapshot; seat?: number; deadline?: string }): VNode {
  if (event.end) return <output class="result">{outcomeOf(event.end)}</output>;
  const own = seat !== undefined && event.to_act.includes(seat);
  const names = joined(event.to_act.map((s) => match.players[s]?.name ?? ""));
  return (
    <>
      <output class={own ? "gain clipped" : "clipped"}>
        {own ? t("Your move", "轮到你了") : t(`${names} to move`, `轮到 ${names}`)}
      </output>
      {deadline && <Clock deadline={deadline} />}
    </>
  );
}

function Seed({ commitment, seed }: { commitment: string; seed?: string }): VNode {
  return (
    <details class="hint">
      <summary>{t("How to check this match", "如何核验这一局")}</summary>
      <div class="stack tight">
        <p>
          {t(
            "The seed that deals it was fixed before the first move. Its commitment:",
            "发牌所用的种子在开局前就已确定，承诺值：",
          )}
        </p>
        <code>{commitment}</code>
        <p>{seed ? t("The seed:", "种子：") : t("The seed is shown when the match ends.", "种子在对局结束后公开。")}</p>
        {seed && <code>{seed}</code>}
        <p>
          {t("Download the record, and replay it with ", "下载记录后，可以这样重放核验：")}
          <code>fairtable verify FILE</code>
        </p>
      </div>
    </details>
  );
}
