import type { LlmUsage, TournamentInfo } from "../api/schema";
import { t } from "../visitor/language";

export function stateOf({ state }: Pick<TournamentInfo, "state">): { tone: string; text: string } {
  return {
    running: { tone: "live", text: t("Running", "进行中") },
    paused: { tone: "warn", text: t("Paused", "已暂停") },
    cancelled: { tone: "", text: t("Cancelled", "已取消") },
    finished: { tone: "good", text: t("Finished", "已结束") },
  }[state];
}

export function whyPaused(stop: NonNullable<TournamentInfo["stop"]>): string {
  return {
    interrupted: t("It was interrupted.", "锦标赛被中断了。"),
    cap: t("It reached its spending cap.", "已达到费用上限。"),
    outage: t("A model could not be reached. That counts as no loss.", "连不上某个模型；这不算它输。"),
    failed: t("A game could not be played.", "有一局无法进行。"),
    "no-worker": t(
      "No running server or worker can play it. It goes on when one can.",
      "现有的服务和 worker 都无法进行这场锦标赛；有能进行的启动后会自动继续。",
    ),
  }[stop];
}

export function tokensOf(usage?: LlmUsage): string {
  return usage ? `${usage.estimated ? "≈" : ""}${(usage.input_tokens + usage.output_tokens).toLocaleString("en")}` : "–";
}

export function costOf(usage?: LlmUsage): string {
  if (!usage) return "–";
  return usage.cost === null ? t("unknown", "未知") : usage.cost.toFixed(4);
}
