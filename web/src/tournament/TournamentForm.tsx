import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction } from "../api/hooks";
import type { Entrants, GameInfo, TournamentLimits, TournamentRequest } from "../api/schema";
import { OptionFields } from "../arena/options";
import { Checkbox, Chips, fieldsOf, Form, NumberField, Submit, TextField } from "../ui/fields";
import { Failed } from "../ui/states";
import { t } from "../visitor/language";

export function TournamentForm({ game, entrants }: { game: GameInfo; entrants: Entrants }): VNode {
  const { route } = useLocation();
  const [request, setRequest] = useState<Partial<TournamentRequest>>({
    players: game.bots,
    games: 20,
    options: entrants.operator ? entrants.options : undefined,
  });
  const [others, setOthers] = useState("");
  const field = fieldsOf(request, setRequest);
  const { players = [], games = 0, seed } = request;
  const start = useAction(async () => {
    const all = [...others.split(/[,，、]/).flatMap((name) => name.trim() || []), ...players];
    const { id } = await body(
      api.POST("/api/v1/tournaments", { body: { ...request, game: game.id, players: all, games, seed: seed || undefined } }),
    );
    route(`/tournament/${id}`);
  });

  return (
    <Form name="tournament" onSubmit={start.run}>
      <Chips
        label={t("Players", "选手")}
        choices={entrants.players.map((name) => [name, name])}
        {...field("players")}
        value={players}
      />
      {entrants.operator ? (
        <TextField
          label={t("Models and agents, with commas between", "模型和智能体，用逗号分隔")}
          name="others"
          placeholder="llm:MODEL, agent:NAME"
          value={others}
          onChange={setOthers}
        />
      ) : (
        <p class="hint">
          {t(
            `Models and outside agents are entered by the operator. Anyone else may run up to ${entrants.max_games} games between bots.`,
            `模型和外部智能体由管理员报名；其他人可以发起机器人之间的锦标赛，最多 ${entrants.max_games} 局。`,
          )}
        </p>
      )}
      <div class="fields">
        <NumberField label={t("Games for each pairing", "每组对阵的局数")} min={1} max={entrants.max_games} {...field("games")} />
        <TextField label={t("Seed", "种子")} placeholder={t("Random", "随机")} {...field("seed")} value={seed ?? ""} />
      </div>
      <div>
        <Checkbox
          label={t("Gauntlet: the first meets each of the others", "擂台赛：第一位逐个挑战其他人")}
          {...field("gauntlet")}
        />
        <Checkbox label={t("Stop a pairing once it is decided", "一旦分出高下就提前结束")} {...field("stop_early")} />
      </div>
      {entrants.operator && (
        <>
          <Caps value={request} onChange={(limits) => setRequest({ ...request, ...limits })} />
          <details>
            <summary>{t("Options", "更多设置")}</summary>
            <div class="stack">
              <OptionFields game={game} value={request.options ?? {}} onChange={field("options").onChange} />
            </div>
          </details>
        </>
      )}
      <Submit busy={start.busy}>{t("Start the tournament", "开始锦标赛")}</Submit>
      <Failed failure={start.failure} />
    </Form>
  );
}

/** What a tournament may spend on models before it pauses. */
export function Caps({ value, onChange }: { value: TournamentLimits; onChange: (limits: TournamentLimits) => void }): VNode {
  const field = fieldsOf(value, onChange);
  return (
    <div class="fields">
      <NumberField label={t("Pause at this many tokens", "token 上限")} min={1} {...field("max_tokens")} />
      <NumberField label={t("Pause at this cost", "费用上限")} step={0.01} {...field("max_cost")} />
    </div>
  );
}
