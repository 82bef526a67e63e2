import type { Summary } from "../api/schema";
import { sentence } from "../ui/format";
import { say, t } from "../visitor/language";

/** How a match ended, if it has. One that is called off is closed by resignations, which nobody chose. */
export function outcomeOf({ kind, players, result }: Summary): string | undefined {
  if (kind === "abandoned") return t("Called off with its tournament; it counts for nobody", "本局随锦标赛中止，不计成绩");
  const summary = result && say(result.summary);
  return summary && (players.some(({ name }) => summary.startsWith(name + " ")) ? summary : sentence(summary));
}
