import type { VNode } from "preact";

import type { Advice, Opinion } from "../api/schema";
import { sentence } from "../ui/format";
import { me } from "../visitor/identity";
import { say, t } from "../visitor/language";

/** Offers the server's model, if it has one, and then says whose the opinions are or why there are none. */
export function AskTheModel({ advice, busy, onAsk }: { advice?: Advice; busy?: boolean; onAsk: () => void }): VNode {
  return (
    <>
      {advice?.note && <p class="hint advice">{sentence(say(advice.note))}</p>}
      {me.value?.butler_model && !advice?.opinions && (
        <div class="row">
          <button type="button" name="advice" class="small" aria-busy={busy} onClick={onAsk}>
            {t("Ask the model's opinion", "问问模型的意见")}
          </button>
        </div>
      )}
    </>
  );
}

export function ModelsOpinion({ of: { fit, explanation } }: { of: Opinion }): VNode {
  const fits: Record<string, string> = {
    good: t("a good fit", "很合适"),
    fair: t("a fair fit", "还可以"),
    poor: t("a poor fit", "不太合适"),
  };
  return (
    <p class="opinion">
      <span class="badge">{t("A model's opinion: ", "模型意见：") + (fits[fit] ?? t("cannot tell", "说不准"))}</span>{" "}
      {explanation}
    </p>
  );
}
