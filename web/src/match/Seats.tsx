import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { serverNow } from "../api/client";
import type { Event, Snapshot } from "../api/schema";
import { PlayerLink } from "../ranking/PlayerLink";
import { classes, minutesAndSeconds } from "../ui/format";
import { Icon } from "../ui/Icon";
import { sideOf } from "../ui/sides";
import { t } from "../visitor/language";
import { scoreOf } from "./words";

interface Props {
  match: Snapshot;
  event: Event;
  own?: number;
  /** When the seats that are to act run out of time, if the event is the latest. */
  deadline?: string;
}

export function Seats({ match: { game, players }, event, own, deadline }: Props): VNode {
  const result = event.end?.kind === "abandoned" ? undefined : event.end?.result;
  return (
    <ul class="list seats">
      {players.map((player, seat) => (
        <li key={seat} class="list-row" data-side={sideOf(seat)}>
          <span class="dot" />
          <div class="row">
            <PlayerLink player={player} />
            {seat === own && <span class="badge good">{t("You", "你")}</span>}
          </div>
          {event.to_act.includes(seat) && (
            <span class="badge warn to-move">
              {t("To move", "行动中")} {deadline && <Clock deadline={deadline} />}
            </span>
          )}
          {result?.winners.includes(seat) && (
            <span class="badge good">
              <Icon name="cup" /> {t("Won", "获胜")}
            </span>
          )}
          {result && <b class="number">{scoreOf(game, result.scores[seat] ?? 0)}</b>}
        </li>
      ))}
    </ul>
  );
}

const nearlyOut = 10_000;

export function Clock({ deadline }: { deadline: string }): VNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((n) => n + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Date.parse(deadline) - serverNow();
  return (
    <time role="timer" dateTime={deadline} class={classes("number", left < nearlyOut && "loss")}>
      {minutesAndSeconds(left)}
    </time>
  );
}
