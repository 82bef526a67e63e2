import type { Summary } from "../api/schema";
import { sentence, signed } from "../ui/format";
import { joined, say, t } from "../visitor/language";

/** How a match ended, if it has. One that is called off is closed by resignations, which nobody chose. */
export function outcomeOf({ kind, players, result }: Summary): string | undefined {
  if (kind === "abandoned") return t("Called off with its tournament; it counts for nobody", "本局随锦标赛中止，不计成绩");
  const summary = result && say(result.summary);
  return summary && (players.some(({ name }) => summary.startsWith(name + " ")) ? summary : sentence(summary));
}

/** A score as its game states it. The ordering game's are hundredths of a point, and never negative. */
export function scoreOf(game: string, score: number): string {
  return game === "ordering" ? (score / 100).toFixed(2) : signed(score);
}

/** Who is at a table: two against each other, and more as a list. */
export function lineUp(names: string[]): string {
  return names.length === 2 ? names.join(t(" vs ", " 对 ")) : joined(names);
}
