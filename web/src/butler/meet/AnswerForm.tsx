import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { DeskAnswer, GroupWindow, Setup, Understanding } from "../../api/schema";
import { Checkbox, fieldsOf, Form, Select, Submit, TextField, TimeField, type Choice } from "../../ui/fields";
import { sentence } from "../../ui/format";
import { Failed } from "../../ui/states";
import { t } from "../../visitor/language";
import { clockOf, dayOf } from "../clock";
import { FromField } from "../FromField";
import { forgetLostMemory, keepMembership, memoryToken, remembering, type Membership } from "../kept";
import { listsOf, mealShortcuts, needsOf } from "../needs";
import { NeedsField } from "../NeedsField";
import { Source, usePlaces } from "../places";
import { travelNames } from "../words";
import { atClock, partOf, proposed, stillFree } from "./times";
import type { BoardProps } from "./useBoard";

export function AnswerForm({
  board,
  params,
  membership,
  onChange,
  onDone,
}: BoardProps & { membership: Membership; onDone: () => void }): VNode {
  const [answer, setAnswer] = useState<DeskAnswer>(board.you?.answer ?? { name: "" });
  const free = stillFree(board.setup, answer.free);
  const [needs, setNeeds] = useState(needsOf(answer));
  const field = fieldsOf(answer, setAnswer);
  const sets = usePlaces().value?.all;
  const places = sets?.find((set) => (board.setup.places ? [set.id, set.name].includes(board.setup.places) : set.default));
  const read = (text: string): Promise<Understanding> =>
    body(api.POST("/api/v1/groups/{id}/readings", { params, body: { text } }));

  const send = useAction(async () => {
    const header = { ...params.header, ...(answer.remember && remembering()) };
    const receipt = await body(
      api.POST("/api/v1/groups/{id}/answers", { params: { ...params, header }, body: { ...answer, free, ...listsOf(needs) } }),
    ).catch(forgetLostMemory);
    memoryToken.value = receipt.memory_token ?? memoryToken.value;
    keepMembership(board.id, { ...membership, token: receipt.token ?? membership.token, own: true });
    onChange();
    onDone();
    scrollTo(0, 0);
  });
  const neverFree = free?.length === 0;

  return (
    <Form name="answer" onSubmit={send.run}>
      <TextField label={t("Your name", "你的称呼")} required {...field("name")} name="member" />
      <NeedsField
        placeholder={t("No seafood, under ¥80", "不吃海鲜，人均 80 以内")}
        shortcuts={mealShortcuts()}
        value={needs}
        onChange={setNeeds}
        read={read}
      />
      <FreeTimes setup={board.setup} value={free} onChange={field("free").onChange} />
      <FromField places={places?.id} value={answer.from} onChange={(from) => setAnswer({ ...answer, from, datum: undefined })} />
      <details>
        <summary>{t("Travel and privacy", "出行方式和隐私")}</summary>
        <div class="fields">
          <Select<NonNullable<DeskAnswer["travel"]> | "">
            label={t("Getting there", "怎么去")}
            name="travel"
            value={answer.travel ?? ""}
            choices={[
              ["", t("Whatever suits", "看情况")],
              ...(["walk", "bike", "transit", "drive"] as const).map((mode): Choice<typeof mode> => [
                mode,
                sentence(travelNames()[mode]),
              ]),
            ]}
            onChange={(travel) => setAnswer({ ...answer, travel: travel || undefined })}
          />
          <Select<NonNullable<DeskAnswer["private"]>>
            label={t("Keep from the others", "不让别人看到")}
            {...field("private")}
            value={answer.private ?? "budget"}
            choices={[
              ["budget", t("My budget", "我的预算")],
              ["all", t("All my needs", "我的全部要求")],
              ["nothing", t("Nothing", "都可以看")],
            ]}
          />
        </div>
      </details>
      <Checkbox
        label={t("Remember my needs and this meal for next time", "记住我的要求和这顿饭，下次用")}
        {...field("remember")}
      />
      {neverFree ? (
        <p class="loss">{t("Choose at least one time.", "请至少选一个时间。")}</p>
      ) : (
        <Submit busy={send.busy}>{t("Send", "提交")}</Submit>
      )}
      <Failed failure={send.failure} />
      {places && <Source of={places} />}
    </Form>
  );
}

/** Which of the proposed times suit, and for how long. No value means all of them. */
function FreeTimes({
  setup,
  value,
  onChange,
}: {
  setup: Setup;
  value?: GroupWindow[];
  onChange: (free: GroupWindow[]) => void;
}): VNode | null {
  const windows = proposed(setup);
  if (windows.length < 2 && !setup.until) return null;
  const own: (GroupWindow | undefined)[] = windows.map((window) => (value ? partOf(window, value) : window));
  const set = (i: number, free?: GroupWindow): void =>
    onChange(own.with(i, free).flatMap((window) => (window ? [{ from: window.from, until: window.until }] : [])));
  return (
    <fieldset class="field" name="free">
      <legend>{t("When you are free", "你什么时候有空")}</legend>
      {windows.map((window, i) => {
        const free = own[i];
        const within = (clock?: string): string | undefined =>
          clock && [atClock(window.from, clock)].find((time) => time <= window.until);
        return (
          <div key={i} class="stack tight">
            <Checkbox
              label={`${dayOf(window.from)} ${clockOf(window.from)}–${clockOf(window.until)}`}
              value={!!free}
              onChange={(on) => set(i, on ? window : undefined)}
            />
            {free && window.flexible && (
              <div class="fields">
                <TimeField
                  label={t("From", "最早")}
                  name="free-from"
                  type="time"
                  value={clockOf(free.from)}
                  onChange={(clock) => set(i, { ...free, from: within(clock) ?? window.from })}
                />
                <TimeField
                  label={t("Until", "最晚")}
                  name="free-until"
                  type="time"
                  value={clockOf(free.until ?? window.until)}
                  onChange={(clock) => set(i, { ...free, until: within(clock) ?? window.until })}
                />
              </div>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
