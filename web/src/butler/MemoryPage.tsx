import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body, serverNow } from "../api/client";
import { useAction, useLoad } from "../api/hooks";
import type { MemoryEdit, Recollection, Text } from "../api/schema";
import { Confirm } from "../ui/Confirm";
import { Checkbox, Form, Submit, TextField } from "../ui/fields";
import { ago, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Card } from "../ui/Page";
import { Await, Empty, Failed } from "../ui/states";
import { say, t } from "../visitor/language";
import { ButlerPage } from "./ButlerPage";
import { SaveButton } from "./follow";
import { memoryToken } from "./kept";
import { Stars } from "./Stars";
import { Texts } from "./Texts";
import { StrengthBadge } from "./words";

export function MemoryPage(): VNode {
  const start = useAction(async () => (memoryToken.value = (await body(api.POST("/api/v1/memory"))).token ?? ""));
  return (
    <ButlerPage
      title={t("Memory", "记忆")}
      lead={t(
        "All that the butler remembers of you. It is tied to no name, and only this browser can open it.",
        "管家记住的内容都在这里。记忆不关联姓名，只有这个浏览器能打开。",
      )}
    >
      {memoryToken.value ? (
        <Kept token={memoryToken.value} />
      ) : (
        <div class="card">
          <Empty icon="lock">
            <p>
              {t(
                "Nothing is remembered. With a memory, picks keep to your standing needs, learn from your ratings and do not repeat.",
                "现在什么都没记。开启记忆后，推荐会遵守你的长期要求、参考你的评分，也不会总推同一家。",
              )}
            </p>
            <button type="button" name="start" class="primary" onClick={start.run}>
              {t("Start remembering", "开启记忆")}
            </button>
          </Empty>
          <Failed failure={start.failure} />
        </div>
      )}
    </ButlerPage>
  );
}

function Kept({ token }: { token: string }): VNode {
  const params = { header: { "Memory-Token": token } };
  const memory = useLoad([token], (signal) =>
    Promise.all([
      body(api.GET("/api/v1/memory", { params, signal })),
      body(api.GET("/api/v1/memory/export", { params, signal })),
    ]),
  );
  const [notes, setNotes] = useState<Text[]>([]);
  const [deleting, setDeleting] = useState(false);
  const edit = useAction(async (change: MemoryEdit) => {
    setNotes((await body(api.POST("/api/v1/memory/changes", { params, body: change }))).notes ?? []);
    memory.reload();
  });
  const forgetKey = (): void => void (memoryToken.value = "");
  const erase = (): Promise<void> => api.DELETE("/api/v1/memory", { params }).then(forgetKey);

  return (
    <>
      <Failed failure={edit.failure} />
      <Texts of={notes} class="hint" />
      <Await of={memory}>
        {([recollection, stored]) => (
          <>
            <div class="columns even">
              <StandingNeeds key={recollection.needs.length} needs={recollection.needs} onEdit={edit.run} />
              <Meals meals={recollection.meals} onEdit={edit.run} />
            </div>
            <div class="card">
              <Checkbox
                label={t("Pause: use nothing and learn nothing", "暂停：不使用，也不再记录")}
                name="paused"
                value={recollection.paused}
                onChange={(paused) => edit.run({ paused: !!paused })}
              />
              <div class="row">
                <SaveButton
                  name="fairtable-memory.json"
                  type="application/json"
                  content={JSON.stringify(stored, null, 2)}
                  label={t("Export", "导出")}
                />
                <button type="button" name="erase" class="small danger" onClick={() => setDeleting(true)}>
                  {t("Delete everything", "全部删除")}
                </button>
              </div>
            </div>
          </>
        )}
      </Await>
      {memory.failure && !memory.failure.passing && (
        <button type="button" onClick={forgetKey}>
          {t("Start afresh, without that memory", "不要这份记忆了，重新开始")}
        </button>
      )}
      {deleting && (
        <Confirm question={t("Delete your memory?", "删除全部记忆？")} act={erase} onClose={() => setDeleting(false)} />
      )}
    </>
  );
}

type Editing<K extends keyof Recollection> = Pick<Recollection, K> & { onEdit: (change: MemoryEdit) => void };

function Forget({ what, onClick }: { what: string; onClick: () => void }): VNode {
  return (
    <button type="button" name="forget" class="quiet square" aria-label={t(`Forget ${what}`, `忘掉${what}`)} onClick={onClick}>
      <Icon name="cross" />
    </button>
  );
}

function StandingNeeds({ needs, onEdit }: Editing<"needs">): VNode {
  const [says, setSays] = useState("");
  return (
    <Card title={t("Standing needs", "长期要求")} class="standing-needs">
      <ul class="list">
        {needs.map(({ key, text, constraint }) => (
          <li key={key} class="list-row">
            <div>{sentence(say(text))}</div>
            <StrengthBadge of={constraint} />
            <Forget what={say(text)} onClick={() => onEdit({ forget: [key] })} />
          </li>
        ))}
      </ul>
      <Form name="need" class="with-button" onSubmit={() => onEdit({ says })}>
        <TextField
          label={t("Always true of you", "每次都要照顾到的要求")}
          name="says"
          required
          placeholder={t("Allergic to peanuts", "花生过敏，不吃香菜")}
          value={says}
          onChange={setSays}
        />
        <Submit>{t("Remember", "记住")}</Submit>
      </Form>
    </Card>
  );
}

function Meals({ meals, onEdit }: Editing<"meals">): VNode {
  return (
    <Card title={t("Meals", "吃过的店")} class="meals">
      <ul class="list">
        {!meals.length && (
          <li class="muted">
            {t(
              "None yet. Choose a pick, or rate a group's meal, and it appears here.",
              "还没有记录。选定一家推荐的店，或者给约饭评分，就会记在这里。",
            )}
          </li>
        )}
        {meals.map(({ id, place, at, rating, gave_way }) => (
          <li key={id} class="list-row">
            <div>
              <strong>{place}</strong>
              <p class="hint">
                {[
                  Date.parse(at) > serverNow() + 60_000 ? at.slice(0, 10) : ago(at, serverNow()),
                  gave_way && t("you gave way", "你让过步"),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
              <Stars value={rating} onChange={(stars) => onEdit({ meal: id, rating: stars })} />
            </div>
            <Forget what={place} onClick={() => onEdit({ forget: [id] })} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
