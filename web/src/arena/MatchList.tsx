import type { VNode } from "preact";

import { serverNow } from "../api/client";
import { gameTitle } from "../api/games";
import type { Summary } from "../api/schema";
import { lineUp, outcomeOf } from "../match/words";
import { ago } from "../ui/format";
import { t } from "../visitor/language";
import { GameMark } from "./GameMark";

// One long name would leave no room for the opponent's.
function short(name: string): string {
  const letters = [...name];
  return letters.length > 24 ? letters.slice(0, 23).join("") + "…" : name;
}

/** `mark` replaces the badge at the end of each row. */
export function MatchList({ matches, mark }: { matches: Summary[]; mark?: (match: Summary) => VNode | null }): VNode {
  return (
    <ul class="list">
      {matches.map((match) => (
        <li key={match.id}>
          <a class="list-row" href={`/match/${match.id}`}>
            <GameMark game={match.game} />
            <div>
              <strong class="clipped">{lineUp(match.players.map((p) => short(p.name)))}</strong>
              <p class="hint clipped">
                {gameTitle(match.game)} · {ago(match.ended_at ?? match.created_at, serverNow())}
                {match.result && ` · ${outcomeOf(match)}`}
              </p>
            </div>
            {mark?.(match) ?? (!match.result && <span class="badge live">{t("Live", "进行中")}</span>)}
          </a>
        </li>
      ))}
    </ul>
  );
}
