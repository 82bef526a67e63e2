import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { gameTitle, useGames } from "../api/games";
import { useLoad } from "../api/hooks";
import { usePaged } from "../api/paged";
import type { GameInfo } from "../api/schema";
import { GameMark } from "../arena/GameMark";
import { GamePicker } from "../arena/GamePicker";
import { Card, Page } from "../ui/Page";
import { Await, AwaitList, Empty } from "../ui/states";
import { joined, t } from "../visitor/language";
import { TournamentForm } from "./TournamentForm";
import { stateOf } from "./words";

export function TournamentsPage(): VNode {
  const games = useGames();
  return (
    <Page
      title={t("Tournaments", "锦标赛")}
      lead={t(
        "Who plays better, how sure that is, and what it cost. Each deal is played from both sides, so luck cancels.",
        "谁更强、结论有多可靠、花了多少钱。每副牌双方换位各打一次，抵消运气。",
      )}
    >
      <div class="columns even">
        <Card title={t("Start one", "发起锦标赛")}>
          <Await of={games}>{(all) => <NewTournament games={all} />}</Await>
        </Card>
        <Recent />
      </div>
    </Page>
  );
}

function NewTournament({ games }: { games: GameInfo[] }): VNode {
  const [id, setId] = useState(games[0]?.id ?? "");
  const game = games.find((g) => g.id === id);
  const entrants = useLoad([id], (signal) =>
    body(api.GET("/api/v1/games/{game}/entrants", { params: { path: { game: id } }, signal })),
  );
  return (
    <>
      <GamePicker games={games} value={id} onChange={setId} />
      <Await of={entrants}>{(loaded) => game && <TournamentForm key={id} game={game} entrants={loaded} />}</Await>
    </>
  );
}

function Recent(): VNode {
  const all = usePaged([], 10, (page, signal) => body(api.GET("/api/v1/tournaments", { params: { query: page }, signal })), 3000);
  return (
    <Card title={t("On this server", "这台服务器上的锦标赛")}>
      <AwaitList
        of={all}
        empty={
          <Empty icon="cup">
            {t(
              "No tournament yet. Start one between the bots to see how it works.",
              "还没有锦标赛。先让两个机器人比一场试试吧。",
            )}
          </Empty>
        }
      >
        {(items) => (
          <ul class="list">
            {items.map((info) => (
              <li key={info.id}>
                <a class="list-row" href={`/tournament/${info.id}`}>
                  <GameMark game={info.game} />
                  <div>
                    <strong class="clipped">{joined(info.players)}</strong>
                    <p class="hint">
                      {gameTitle(info.game)} · {info.played}/{info.planned}
                    </p>
                  </div>
                  <span class={`badge ${stateOf(info).tone}`}>{stateOf(info).text}</span>
                </a>
              </li>
            ))}
          </ul>
        )}
      </AwaitList>
    </Card>
  );
}
