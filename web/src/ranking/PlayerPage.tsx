import type { VNode } from "preact";
import { useLocation } from "preact-iso";

import { api, body } from "../api/client";
import { gameTitle } from "../api/games";
import { useLoad } from "../api/hooks";
import { usePaged } from "../api/paged";
import type { Rating, Stats, Summary, Tally } from "../api/schema";
import { GameMark } from "../arena/GameMark";
import { MatchList } from "../arena/MatchList";
import { scoreOf } from "../match/words";
import { CopyLink } from "../ui/Copy";
import { Segments, type Choice } from "../ui/fields";
import { percent } from "../ui/format";
import { Card, Figures, Page } from "../ui/Page";
import { Await, AwaitList, Empty } from "../ui/states";
import { count, t } from "../visitor/language";
import { Estimated, roleName, unitName } from "./estimates";
import { accountName, KindBadge } from "./PlayerLink";

export function PlayerPage({ name }: { name: string }): VNode {
  const guest = useLocation().query.guest === "true" || undefined;
  const stats = useLoad([name, guest], (signal) =>
    body(api.GET("/api/v1/players/{name}", { params: { path: { name }, query: { guest } }, signal })),
  );
  const player = stats.value;
  return (
    <Page
      title={player?.name ?? name}
      lead={
        player && (
          <div class="row">
            <KindBadge kind={player.kind} /> {count(player.total.games, "match", "局", "matches")} ·{" "}
            {count(player.total.wins, "win", "胜")}
          </div>
        )
      }
      actions={<CopyLink />}
    >
      <Await of={stats}>
        {(loaded) => (
          <>
            <div class="tiles">
              {Object.entries(loaded.by_game).map(([game, tally]) => (
                <GameRecord key={game} game={game} tally={tally} rating={loaded.ratings[game]} />
              ))}
            </div>
            <History player={loaded} guest={guest} />
          </>
        )}
      </Await>
    </Page>
  );
}

function GameRecord({ game, tally, rating }: { game: string; tally: Tally; rating?: Rating }): VNode {
  return (
    <Card
      title={
        <span class="row">
          <GameMark game={game} /> {gameTitle(game)}
        </span>
      }
      aside={<a href={`/leaderboard/${encodeURIComponent(game)}`}>{t("Leaderboard", "排行榜")}</a>}
    >
      <Figures
        of={[
          [t("Matches", "局数"), tally.games],
          [t("Win rate", "胜率"), percent(tally.win_rate / 100)],
          [t("Score", "得分"), scoreOf(game, tally.score)],
          rating && [t("Rating", "等级分"), <Estimated key="elo" of={rating.elo} />],
          rating?.unit ? [unitName(rating.unit), <Estimated key="mean" of={rating.mean_score} />] : undefined,
          ...(rating?.roles ?? []).map(({ role, win_share }): [string, VNode] => [
            roleName(role),
            <Estimated key={role} of={win_share} show={percent} />,
          ]),
        ]}
      />
    </Card>
  );
}

function History({ player, guest }: { player: Stats; guest?: true }): VNode {
  const { path, query, route } = useLocation();
  const { name } = player;
  const { game } = query;
  const matches = usePaged([name, guest, game], 15, (page, signal) =>
    body(api.GET("/api/v1/players/{name}/matches", { params: { path: { name }, query: { ...page, guest, game } }, signal })),
  );
  const games = Object.keys(player.by_game).map((id): Choice<string> => [id, gameTitle(id)]);
  const filter = (id: string): void =>
    route(`${path}?${new URLSearchParams({ ...(guest && { guest: "true" }), ...(id && { game: id }) })}`, true);
  return (
    <Card
      title={t("History", "历史对局")}
      aside={
        games.length > 1 && (
          <Segments
            label={t("Game", "游戏")}
            name="game"
            value={game ?? ""}
            choices={[["", t("All", "全部")], ...games]}
            onChange={filter}
          />
        )
      }
    >
      <AwaitList
        of={matches}
        empty={
          <Empty icon="again">
            {t("This player's matches appear here as they finish.", "这位玩家的对局结束后，会出现在这里。")}
          </Empty>
        }
      >
        {(items) => <MatchList matches={items} mark={(match) => <Outcome match={match} player={player} />} />}
      </AwaitList>
    </Card>
  );
}

function Outcome({ match: { players, result }, player }: { match: Summary; player: Stats }): VNode {
  const won = result?.winners.some((seat) => players[seat]?.kind === player.kind && accountName(players[seat]) === player.name);
  if (won) return <span class="badge good">{t("Won", "胜")}</span>;
  return result?.winners.length ? <span class="badge bad">{t("Lost", "负")}</span> : <span class="badge">{t("Draw", "平")}</span>;
}
