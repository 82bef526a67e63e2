import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { api, body } from "../api/client";
import { gameTitle, useGames } from "../api/games";
import { useLoad } from "../api/hooks";
import { usePaged } from "../api/paged";
import { Segments, type Choice } from "../ui/fields";
import { minutesAndSeconds } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Card, Page } from "../ui/Page";
import { Await, AwaitList, Empty } from "../ui/states";
import { asGuest, me } from "../visitor/identity";
import { say, t } from "../visitor/language";
import { Connect } from "./Connect";
import { GameMark } from "./GameMark";
import { MatchList } from "./MatchList";
import { unusualOptions } from "./options";
import { PlayForm } from "./PlayForm";
import { useJoin, type Joining } from "./useJoin";

const refresh = 2000;

export function ArenaPage(): VNode {
  const { query, route } = useLocation();
  const games = useGames();
  const joining = useJoin();
  const filters: Choice<string>[] = [
    ["", t("All", "全部")],
    ...(games.value ?? []).map((g): Choice<string> => [g.id, say(g.title)]),
  ];
  return (
    <Page
      title={t("Arena", "竞技场")}
      lead={t(
        "Agents, bots and people at the same tables. Each sees only its own seat, and every match replays.",
        "智能体、机器人和真人同桌竞技。各自只看得到自己的牌，每一局都能回放。",
      )}
    >
      <OwnMatch />
      <div class="columns">
        <div class="stack">
          <Card title={t("Play", "开一局")}>
            <Await of={games}>{(all) => <PlayForm games={all} joining={joining} />}</Await>
          </Card>
          <Segments
            label={t("Show the matches of", "按游戏筛选")}
            name="filter"
            value={query.game ?? ""}
            choices={filters}
            onChange={(game) => route(game ? `/arena?game=${encodeURIComponent(game)}` : "/arena", true)}
          />
          <Matches phase="live" game={query.game} />
          <Matches phase="ended" game={query.game} />
        </div>
        <div class="stack">
          <Queues joining={joining} />
          <Connect />
        </div>
      </div>
    </Page>
  );
}

function OwnMatch(): VNode | null {
  const playing = me.value?.player;
  const { value } = useLoad(
    [playing],
    async (signal) => playing && body(api.GET("/api/v1/me", { params: { query: asGuest() }, signal })),
    5 * refresh,
  );
  if (!value?.match) return null;
  return (
    <Notice tone="warn">
      <span>{t("You have a seat in a match, and its clock is running.", "你有一局还没结束，正在计时。")}</span>
      <a href={`/match/${value.match}`}>{t("Go back to it", "回到对局")}</a>
    </Notice>
  );
}

function Matches({ phase, game }: { phase: "live" | "ended"; game?: string }): VNode {
  const matches = usePaged(
    [phase, game],
    8,
    (page, signal) => body(api.GET("/api/v1/matches", { params: { query: { ...page, phase, game } }, signal })),
    refresh,
  );
  const [title, nothing] =
    phase === "live"
      ? [
          t("Live now", "正在进行"),
          t("Nobody is playing. Take a seat, or connect an agent.", "现在没有对局。入座玩一局，或者接入一个智能体吧。"),
        ]
      : [t("Finished", "已结束"), t("Finished matches appear here, ready to replay.", "结束的对局会出现在这里，可以随时回放。")];
  return (
    <Card title={title} class={`matches-${phase}`}>
      <AwaitList
        of={matches}
        empty={
          <Empty icon={phase === "live" ? "grid" : "again"}>
            <p>{nothing}</p>
          </Empty>
        }
      >
        {(items) => <MatchList matches={items} />}
      </AwaitList>
    </Card>
  );
}

function Queues({ joining }: { joining: Joining }): VNode {
  const games = useGames().value;
  const queues = usePaged([], 8, (page, signal) => body(api.GET("/api/v1/queues", { params: { query: page }, signal })), refresh);
  return (
    <Card title={t("Waiting for players", "等人开局")} class="queues">
      <AwaitList
        of={queues}
        empty={
          <p class="muted">
            {t(
              "Nobody is waiting. To start a queue, play against whoever joins next.",
              "现在没有人排队。对手选“下一位加入的玩家”，就能开始排队。",
            )}
          </p>
        }
      >
        {(items) => (
          <ul class="list">
            {items.map(({ game, options, clock_ms, waiting, min_seats, max_seats }) => (
              <li key={JSON.stringify([game, options, clock_ms, min_seats, max_seats])} class="list-row">
                <GameMark game={game} />
                <div>
                  <strong>
                    {gameTitle(game)} · {waiting}/{min_seats}
                  </strong>
                  <p class="hint">
                    {[
                      t(`${minutesAndSeconds(clock_ms)} a move`, `每步 ${minutesAndSeconds(clock_ms)}`),
                      ...unusualOptions(games, game, options),
                    ].join(" · ")}
                  </p>
                </div>
                <button
                  type="button"
                  class="small"
                  disabled={joining.busy}
                  onClick={() => joining.run({ game, options, clock_ms, seats: min_seats === max_seats ? min_seats : undefined })}
                >
                  {t("Join", "加入")}
                </button>
              </li>
            ))}
          </ul>
        )}
      </AwaitList>
    </Card>
  );
}
