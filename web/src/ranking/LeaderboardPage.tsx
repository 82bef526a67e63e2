import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { api, body } from "../api/client";
import { useGames } from "../api/games";
import { usePaged } from "../api/paged";
import type { Standing } from "../api/schema";
import { GamePicker } from "../arena/GamePicker";
import { scoreOf } from "../match/words";
import { Segments, type Choice } from "../ui/fields";
import { percent } from "../ui/format";
import { Page, Table } from "../ui/Page";
import { scale } from "../ui/scale";
import { Await, AwaitList, Empty } from "../ui/states";
import { t } from "../visitor/language";
import { Estimated, IntervalBar, unitName } from "./estimates";
import { PlayerLink } from "./PlayerLink";

type Ranking = "wins" | "win_rate" | "score" | "rating";

export function LeaderboardPage({ game }: { game?: string }): VNode {
  const { query, route } = useLocation();
  const games = useGames();
  const rankings: Choice<Ranking>[] = [
    ["wins", t("Wins", "胜场")],
    ["win_rate", t("Win rate", "胜率")],
    ["score", t("Score", "得分")],
    ["rating", t("Rating", "等级分")],
  ];
  const by = rankings.find(([id]) => id === query.by)?.[0] ?? "wins";
  return (
    <Page
      title={t("Leaderboard", "排行榜")}
      lead={t("Who plays best on this server, and how sure that is.", "这台服务器上谁最强，以及这个结论有多可靠。")}
    >
      <Await of={games}>
        {(all) => {
          const shown = game ?? all[0]?.id ?? "";
          const show = (id: string, ranking: Ranking): void =>
            route(`/leaderboard/${encodeURIComponent(id)}?by=${ranking}`, true);
          return (
            <section class="card">
              <div class="spread">
                <GamePicker games={all} value={shown} onChange={(id) => show(id, by)} />
                <Segments
                  label={t("Rank by", "排序")}
                  name="by"
                  value={by}
                  choices={rankings}
                  onChange={(ranking) => show(shown, ranking)}
                />
              </div>
              <Board game={shown} by={by} />
            </section>
          );
        }}
      </Await>
    </Page>
  );
}

function Board({ game, by }: { game: string; by: Ranking }): VNode {
  const standings = usePaged(
    [game, by],
    50,
    (page, signal) =>
      body(api.GET("/api/v1/leaderboards/{game}", { params: { path: { game }, query: { ...page, by } }, signal })),
    10_000,
  );
  const empty = (
    <Empty icon="bars">
      <p>
        {by === "rating"
          ? t(
              "No rated match has finished. Sign in with a token to be rated: guests' matches and private rooms are not.",
              "还没有计入等级分的对局。用令牌登录后才有等级分，访客的对局和私人房间都不计入。",
            )
          : t("Nobody has finished a match of this game.", "这个游戏还没有人完成过对局。")}
      </p>
      <a class="button" href="/arena">
        {t("Go to the arena", "去竞技场")}
      </a>
    </Empty>
  );
  return (
    <AwaitList of={standings} empty={empty}>
      {(items) => <Standings game={game} standings={items} by={by} />}
    </AwaitList>
  );
}

function Standings({ game, standings, by }: { game: string; standings: Standing[]; by: Ranking }): VNode {
  const place = scale(
    standings.flatMap(({ rating }) => (rating?.elo ? [rating.elo.low, rating.elo.high] : [])),
    3,
    97,
  );
  const rated = standings.find(({ rating }) => rating)?.rating;
  const column = (ranking: Ranking): string => (ranking === by ? "number" : "number wide-only");
  return (
    <div class="stack standings">
      <Table label={t("Standings", "排名")}>
        <thead>
          <tr>
            <th class="rank-cell">#</th>
            <th>{t("Player", "玩家")}</th>
            <th class="number">{t("Matches", "局数")}</th>
            <th class={column("wins")}>{t("Wins", "胜场")}</th>
            <th class={column("win_rate")}>{t("Win rate", "胜率")}</th>
            <th class={column("score")}>{t("Score", "得分")}</th>
            {rated?.unit && <th class="number wide-only">{unitName(rated.unit)}</th>}
            {rated && <th class={column("rating")}>{t("Rating", "等级分")}</th>}
            {rated && <th class="interval-cell wide-only">{t("95% interval", "95% 区间")}</th>}
          </tr>
        </thead>
        <tbody>
          {standings.map(({ rank, games, wins, win_rate, score, rating, ...player }) => (
            <tr key={rank}>
              <td class="rank-cell">
                <span class="rank" data-rank={rank}>
                  {rank}
                </span>
              </td>
              <th>
                <div class="who">
                  <PlayerLink player={player} />
                </div>
              </th>
              <td class="number">{games}</td>
              <td class={column("wins")}>{wins}</td>
              <td class={column("win_rate")}>{percent(win_rate / 100)}</td>
              <td class={column("score")}>{scoreOf(game, score)}</td>
              {rated?.unit && <td class="number wide-only">{rating ? <Estimated of={rating.mean_score} /> : "–"}</td>}
              {rated && <td class={column("rating")}>{rating ? <Estimated of={rating.elo} /> : "–"}</td>}
              {rated && (
                <td class="wide-only">
                  <IntervalBar of={rating?.elo} place={place} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      {rated && (
        <p class="hint">
          {t(
            `Ratings are Bradley-Terry on the Elo scale, from rated matches alone, with ${rated.anchor} fixed at 1000.`,
            `等级分按 Bradley-Terry 模型计算（Elo 刻度），只统计计分对局，${rated.anchor} 固定为 1000。`,
          )}
        </p>
      )}
    </div>
  );
}
