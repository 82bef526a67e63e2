import type { DuelEntry, DuelInfo, DuelRecord } from "../api/schema";
import { yuan } from "../ui/format";
import { t } from "../visitor/language";

export function kindName(kind: string): string {
  const names: Record<string, string> = { algorithm: t("Algorithm", "算法"), model: t("Model", "模型") };
  return names[kind] ?? kind;
}

export function stateName(state: DuelInfo["state"]): string {
  return {
    RUNNING: t("Running", "进行中"),
    COMPLETED: t("Judged", "已评判"),
    TIMEOUT: t("Timed out", "超时"),
    CANCELLED: t("Cancelled", "已取消"),
    FAILED: t("Failed", "失败"),
    INTERRUPTED: t("Interrupted", "已中断"),
  }[state];
}

export function optimumOf({ optimum, optimum_status, lower_bound }: DuelRecord): string {
  if (optimum !== null) return t(`proven optimum ${yuan(optimum)}`, `已证明的最优价 ${yuan(optimum)}`);
  if (optimum_status === "infeasible") return t("proven impossible", "已证明无解");
  if (lower_bound === null) return t("optimum unknown", "最优价未知");
  return t(`optimum unproven, at least ${yuan(lower_bound)}`, `最优价未证明，下界 ${yuan(lower_bound)}`);
}

/** How far an entry is from the optimum, or why that does not apply. */
export function distanceOf({ regret, eligible, plan }: DuelEntry, { optimum }: DuelRecord): string {
  if (!eligible) return t("ruled out", "不合格");
  if (plan?.status === "infeasible") return t("says impossible", "认为无解");
  if (typeof regret !== "number") return "";
  if (optimum === null) return t(`${yuan(regret)} above the lower bound`, `比下界多 ${yuan(regret)}`);
  return regret ? t(`${yuan(regret)} above the optimum`, `比最优多花 ${yuan(regret)}`) : t("at the optimum", "达到最优");
}
