import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction } from "../api/hooks";
import type { Draft, Phrase, TaskRequest } from "../api/schema";
import { Form, Submit, TextField } from "../ui/fields";
import { dataAddressOf } from "../ui/files";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Failed } from "../ui/states";
import { say, t } from "../visitor/language";

/** Reads a sentence or a team's file, and shows what became of each part. */
export function SayIt({ menuId, onRead }: { menuId?: string; onRead: (draft: Draft) => void }): VNode {
  const [typed, setTyped] = useState("");
  const [draft, setDraft] = useState<Draft>();
  const picker = useRef<HTMLInputElement>(null);
  const example = t("3 people, ¥90, no beef", "三个人，一共90，小王不吃牛肉");
  const read = useAction(async (file?: File) => {
    setDraft(undefined);
    const words: TaskRequest = file ? { team: await dataAddressOf(file) } : { sentence: typed.trim() || example };
    const answer = await body(api.POST("/api/v1/tasks", { body: { menu_id: menuId, ...words } }));
    setDraft(answer);
    onRead(answer);
  });

  return (
    <Form name="say" class="stack tight say-it" onSubmit={() => read.run()}>
      <div class="with-button">
        <TextField
          label={t("In a sentence", "一句话说清")}
          name="sentence"
          placeholder={example}
          value={typed}
          onChange={setTyped}
        />
        <Submit busy={read.busy}>{t("Read", "识别")}</Submit>
      </div>
      <div class="spread">
        <span class="hint">{t("Read by rules, with no model.", "按规则识别，不使用模型。")}</span>
        <button type="button" class="small quiet" onClick={() => picker.current?.click()}>
          <Icon name="upload" /> {t("Import a CSV or .xlsx", "导入 CSV / Excel 名单")}
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          aria-label={t("A team's file", "名单文件")}
          accept=".csv,.tsv,.txt,.xlsx"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) read.run(file);
            currentTarget.value = ""; // so that the same file can be chosen again once it is mended
          }}
        />
      </div>
      <Failed failure={read.failure} />
      {draft && <Echo draft={draft} />}
    </Form>
  );
}

function Echo({ draft: { understood, not_understood, cautions } }: { draft: Draft }): VNode {
  return (
    <>
      {not_understood.length > 0 && (
        <Notice tone="bad">
          <Phrases title={t("Not understood, so left out", "没读懂，已忽略")} of={not_understood} />
        </Notice>
      )}
      {cautions.map((caution) => (
        <Notice key={caution.en} tone="warn">
          {sentence(say(caution))}
        </Notice>
      ))}
      {understood.length > 0 && (
        <Notice tone="good">
          <Phrases title={t("Understood", "已读懂")} of={understood} />
        </Notice>
      )}
      {not_understood.length + cautions.length > 0 && (
        <p class="hint">{t("Check the form below, and send it when it is right.", "请核对下面的表单，确认无误后再提交。")}</p>
      )}
    </>
  );
}

function Phrases({ title, of }: { title: string; of: Phrase[] }): VNode {
  return (
    <div class="phrases">
      <b>{title}</b>
      <ul>
        {of.map(({ text, line, meaning }, i) => (
          <li key={i}>
            {line !== undefined && t(`Line ${line}: `, `第 ${line} 行：`)}“{text}” → {say(meaning)}
          </li>
        ))}
      </ul>
    </div>
  );
}
