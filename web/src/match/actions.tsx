import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useLoad } from "../api/hooks";
import type { Snapshot } from "../api/schema";
import { NotJoined } from "../arena/NotJoined";
import { useJoin } from "../arena/useJoin";
import { accountName } from "../ranking/PlayerLink";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Await } from "../ui/states";
import { asGuest } from "../visitor/identity";
import { say, t } from "../visitor/language";

export function Resign({ id }: { id: string }): VNode {
  const [asking, setAsking] = useState(false);
  const resign = (): Promise<unknown> => api.POST("/api/v1/matches/{id}/resign", { params: { path: { id }, query: asGuest() } });
  return (
    <>
      <button type="button" name="resign" class="small danger" onClick={() => setAsking(true)}>
        {t("Resign", "认输")}
      </button>
      {asking && (
        <Confirm
          question={t("Resign this match?", "确定认输吗？")}
          label={t("Resign", "认输")}
          act={resign}
          onClose={() => setAsking(false)}
        >
          <p>{t("It counts as a loss, and cannot be undone.", "这一局将记为负，不能撤销。")}</p>
        </Confirm>
      )}
    </>
  );
}

export function PlayAgain({ match: { game, options, clock_ms, players } }: { match: Snapshot }): VNode {
  const joining = useJoin();
  const bot = players.find((p) => p.kind === "bot");
  return (
    <>
      <button
        type="button"
        name="again"
        class="small primary"
        onClick={() => joining.run({ game, options, clock_ms, seats: players.length, opponent: bot && accountName(bot) })}
      >
        <Icon name="again" /> {t("Play again", "再来一局")}
      </button>
      <NotJoined of={joining} />
    </>
  );
}

export function Rules({ match: { game, options, players }, onClose }: { match: Snapshot; onClose: () => void }): VNode {
  const query = { seats: players.length, option: Object.entries(options).map(([name, value]) => `${name}=${value}`) };
  const rules = useLoad([game], (signal) => body(api.GET("/api/v1/games/{game}", { params: { path: { game }, query }, signal })));
  return (
    <Dialog title={t("The rules, as agents are given them", "规则（与智能体拿到的相同）")} onClose={onClose}>
      <Await of={rules}>{(answer) => <p class="rules">{say(answer.rules)}</p>}</Await>
    </Dialog>
  );
}
