import type { VNode } from "preact";

import { api, body } from "../api/client";
import { usePaged } from "../api/paged";
import type { Estimate, TournamentReport, TournamentStanding } from "../api/schema";
import { lineUp, scoreOf } from "../match/words";
import { Estimated, IntervalBar, roleName, unitName } from "../ranking/estimates";
import { KindBadge } from "../ranking/PlayerLink";
import { percent } from "../ui/format";
import { Card, Table } from "../ui/Page";
import { scale } from "../ui/scale";
import { AwaitList } from "../ui/states";
import { t } from "../visitor/language";
import { costOf, tokensOf } from "./words";

function ratingOf({ rating, low, high }: TournamentStanding): Estimate | undefined {
  return rating === null || low === null || high === null ? undefined : { value: rating, low, high };
}

export function Standings({ report: { standings, anchor, unit, usage } }: { report: TournamentReport }): VNode {
  const place = scale(
    standings.flatMap(({ low, high }) => (low === null || high === null ? [] : [low, high])),
    3,
    97,
  );
  const roles = [...new Set(standings.flatMap((row) => row.roles?.map(({ role }) => role) ?? []))];
  const title = t("Standings", "排名");
  return (
    <Card title={title} class="standings">
      <Table label={title}>
        <thead>
          <tr>
            <th class="rank-cell">#</th>
            <th>{t("Player", "选手")}</th>
            <th class="number">{t("Rating", "等级分")}</th>
            <th class="interval-cell wide-only">{t("95% interval", "95% 区间")}</th>
            <th class="number">{t("W-D-L", "胜-平-负")}</th>
            {[
              ...(unit ? [unitName(unit)] : []),
              ...roles.map(roleName),
              t("Illegal", "违规率"),
              ...(usage ? [t("Tokens", "token 数"), t("Cost", "费用")] : []),
            ].map((heading) => (
              <th key={heading} class="number wide-only">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.player}>
              <td class="rank-cell">
                <span class="rank" data-rank={row.games ? row.rank : undefined}>
                  {row.rank}
                </span>
              </td>
              <th>
                <div class="who">
                  <span class="clipped">{row.player}</span> <KindBadge kind={row.kind} />
                </div>
              </th>
              <td class="number">
                <Estimated of={ratingOf(row)} />
              </td>
              <td class="wide-only">
                <IntervalBar of={ratingOf(row)} place={place} />
              </td>
              <td class="number">{[row.wins, row.draws, row.losses].join("-")}</td>
              {unit && (
                <td class="number wide-only">
                  <Estimated of={row.mean_score} />
                </td>
              )}
              {roles.map((role) => (
                <td key={role} class="number wide-only">
                  <Estimated of={row.roles?.find((r) => r.role === role)?.win_share} show={percent} />
                </td>
              ))}
              <td class="number wide-only">{row.moves ? `${(100 * row.illegal_rate).toFixed(1)}%` : "–"}</td>
              {usage && <td class="number wide-only">{tokensOf(row.usage)}</td>}
              {usage && <td class="number wide-only">{costOf(row.usage)}</td>}
            </tr>
          ))}
        </tbody>
      </Table>
      <p class="hint">
        {t(
          `Bradley-Terry on the Elo scale, with ${anchor} fixed at 1000. The small figures are 95% intervals. The report says whether luck could explain the lead.`,
          `Bradley-Terry 等级分（Elo 刻度），${anchor} 固定为 1000。小字是 95% 区间。领先是否可能只是运气，见报告。`,
        )}
      </p>
    </Card>
  );
}

export function HeadToHead({ report: { game, standings, pairings } }: { report: TournamentReport }): VNode {
  const title = t("Head to head", "交手记录");
  const shareOf = (player: string, opponent: string): Estimate | undefined => {
    const own = pairings.find((p) => p.player === player && p.opponent === opponent)?.share;
    const other = pairings.find((p) => p.player === opponent && p.opponent === player)?.share;
    return own ?? (other && { value: 1 - other.value, low: 1 - other.high, high: 1 - other.low });
  };
  return (
    <Card title={title} class="head-to-head">
      <Table label={title}>
        <thead>
          <tr>
            <th>{t("Share of the points", "得分率")}</th>
            {standings.map(({ player }, i) => (
              <th key={player} class="number" title={player}>
                {t(`vs ${i + 1}`, `对 ${i + 1} 号`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map(({ player }, i) => (
            <tr key={player}>
              <th>
                <div class="who">
                  <span class="clipped">
                    {i + 1}. {player}
                  </span>
                </div>
              </th>
              {standings.map(({ player: opponent }) => {
                const share = shareOf(player, opponent);
                return (
                  <td
                    key={opponent}
                    class={`number ${share && share.low > 0.5 ? "gain" : share && share.high < 0.5 ? "loss" : ""}`}
                  >
                    {share ? <Estimated of={share} show={percent} /> : "–"}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
      {game === "doudizhu" && (
        <p class="hint">
          {t(
            "One seat against two counts twice, so shares can differ from W-D-L.",
            "一对二的对局算两次，所以得分率可能与胜-平-负不一致。",
          )}
        </p>
      )}
    </Card>
  );
}

export function Games({ report: { id, game, state } }: { report: TournamentReport }): VNode {
  const games = usePaged(
    [id, state],
    6,
    (page, signal) => body(api.GET("/api/v1/tournaments/{id}/games", { params: { path: { id }, query: page }, signal })),
    state === "running" ? 3000 : undefined,
  );
  return (
    <Card title={t("Games", "对局")} class="tournament-games">
      <AwaitList
        of={games}
        empty={
          <p class="muted">
            {t("A game appears once every copy of its deal has ended.", "同一副牌的各局都结束后，对局才会显示。")}
          </p>
        }
      >
        {(items) => (
          <ul class="list">
            {items.map(({ match, seats }) => (
              <li key={match}>
                <a class="list-row" href={`/match/${match}`}>
                  <div>
                    <strong>{lineUp(seats.map((seat) => seat.player))}</strong>
                  </div>
                  <span class="hint number scores">{seats.map((seat) => scoreOf(game, seat.score)).join(" : ")}</span>
                </a>
              </li>
            ))}
          </ul>
        )}
      </AwaitList>
    </Card>
  );
}
