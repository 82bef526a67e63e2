import type { VNode } from "preact";

import type { GameInfo } from "../api/schema";
import { Segments } from "../ui/fields";
import { say, t } from "../visitor/language";

export function GamePicker({ games, ...control }: { games: GameInfo[]; value: string; onChange: (id: string) => void }): VNode {
  return <Segments label={t("Game", "游戏")} name="game" choices={games.map((g) => [g.id, say(g.title)])} {...control} />;
}
