import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { Settled, Text } from "../../api/schema";
import { Checkbox } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Failed } from "../../ui/states";
import { say, t } from "../../visitor/language";
import { FollowThrough } from "../follow";
import { forgetLostMemory, memoryToken, remembering } from "../kept";
import { placeName } from "../places";
import { Stars } from "../Stars";
import { Texts } from "../Texts";
import type { BoardProps } from "./useBoard";

export function Confirmed({ board, params, settled, onChange }: BoardProps & { settled: Settled }): VNode {
  const reopen = useAction(() => api.DELETE("/api/v1/groups/{id}/confirmation", { params }).then(onChange));
  const [remember, setRemember] = useState<boolean>();
  const [notes, setNotes] = useState<Text[]>([]);
  const rate = useAction(async (rating: number) => {
    const header = { ...params.header, ...(remember && remembering()) };
    const receipt = await body(
      api.POST("/api/v1/groups/{id}/feedback", { params: { ...params, header }, body: { rating, remember } }),
    ).catch(forgetLostMemory);
    setNotes(receipt.notes ?? []);
    memoryToken.value = receipt.memory_token ?? memoryToken.value;
    onChange();
  });
  return (
    <section class="card confirmed" aria-live="polite">
      <div class="spread">
        <span class="badge good">
          <Icon name="check" /> {t("Confirmed", "已确定")}
        </span>
        {board.role === "organiser" && (
          <button type="button" name="reopen" class="small quiet" onClick={reopen.run}>
            {t("Take it back", "撤销")}
          </button>
        )}
      </div>
      <h2>{placeName(settled.place)}</h2>
      <p class="invitation-text">{say(settled.invitation)}</p>
      <div class="row">
        <FollowThrough kit={settled} />
      </div>
      {board.you && !board.you.answer.remember && (
        <Checkbox
          label={t("Remember my rating for next time", "记住我的评分，下次用")}
          name="remember"
          value={remember}
          onChange={setRemember}
        />
      )}
      {board.you && (
        <div class="row">
          {t("Afterwards, how was it?", "吃完之后，觉得怎么样？")}
          <Stars value={board.you.rating} onChange={rate.run} />
        </div>
      )}
      <Texts of={notes} class="hint" />
      <Failed failure={reopen.failure ?? rate.failure} />
    </section>
  );
}
