import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { GameInfo } from "../api/schema";
import { Form, NumberField, Select, Submit, TextField, type Choice } from "../ui/fields";
import { t } from "../visitor/language";
import { GamePicker } from "./GamePicker";
import { NotJoined } from "./NotJoined";
import { OptionFields, type Options } from "./options";
import { clockAgainstBots, type Joining } from "./useJoin";

function botLabel(bot: string): string {
  const known: Record<string, string> = {
    "bot:strong": t("The strong bot (bot:strong)", "强力机器人（bot:strong）"),
    "bot:random": t("The random bot (bot:random)", "随机机器人（bot:random）"),
  };
  return known[bot] ?? bot;
}

export function PlayForm({ games, joining }: { games: GameInfo[]; joining: Joining }): VNode | null {
  const [id, setId] = useState<string>();
  const game = games.find((g) => g.id === id) ?? games[0];
  if (!game) return null;
  return (
    <>
      <GamePicker games={games} value={game.id} onChange={setId} />
      <Terms key={game.id} game={game} joining={joining} />
    </>
  );
}

function Terms({ game, joining }: { game: GameInfo; joining: Joining }): VNode {
  const opponents: Choice<string>[] = [
    ...game.bots.toReversed().map((bot): Choice<string> => [bot, botLabel(bot)]),
    ["anyone", t("Whoever joins next", "下一位加入的玩家")],
    ["room", t("Friends, in a private room", "朋友（私人房间）")],
  ];
  const [opponent, setOpponent] = useState(opponents[0]?.[0] ?? "");
  const [room, setRoom] = useState("");
  const [seats, setSeats] = useState<number>();
  const [seconds, setSeconds] = useState<number>();
  const [options, setOptions] = useState<Options>({});
  const againstBots = game.bots.includes(opponent);

  const start = (): void =>
    joining.run({
      game: game.id,
      options,
      seats,
      clock_ms: seconds ? 1000 * seconds : againstBots ? clockAgainstBots : undefined,
      opponent: againstBots ? opponent : undefined,
      room: opponent === "room" ? room.trim() : undefined,
    });

  return (
    <Form name="play" onSubmit={start}>
      <div class="fields">
        <Select label={t("Against", "对手")} name="opponent" value={opponent} choices={opponents} onChange={setOpponent} />
        {opponent === "room" && (
          <TextField
            label={t("A word for the room, which you all type", "大家约定的房间口令")}
            name="room"
            value={room}
            onChange={setRoom}
            required
          />
        )}
        {game.seats.min < game.seats.max && (
          <NumberField
            label={t("Seats", "座位数")}
            name="seats"
            min={game.seats.min}
            max={game.seats.max}
            placeholder={String(game.seats.default)}
            value={seats}
            onChange={setSeats}
          />
        )}
      </div>
      <details>
        <summary>{t("Options", "更多设置")}</summary>
        <div class="stack">
          <OptionFields game={game} value={options} onChange={setOptions} />
          <NumberField
            label={t("Seconds for each move", "每步限时（秒）")}
            name="seconds"
            min={1}
            max={3600}
            value={seconds}
            onChange={setSeconds}
          />
        </div>
      </details>
      {joining.queue ? (
        <div class="spread">
          <output class="row">
            <span class="spinner" />
            {t(
              `Waiting: ${joining.queue.waiting} of ${joining.queue.min_seats} players are here`,
              `等待中：已到 ${joining.queue.waiting} / ${joining.queue.min_seats} 人`,
            )}
          </output>
          <button type="button" name="leave" onClick={joining.leave}>
            {t("Leave the queue", "退出排队")}
          </button>
        </div>
      ) : (
        <Submit busy={joining.busy}>{t("Take a seat", "入座")}</Submit>
      )}
      <NotJoined of={joining} />
    </Form>
  );
}
