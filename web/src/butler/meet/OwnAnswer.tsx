import type { VNode } from "preact";

import type { You } from "../../api/schema";
import { sentence } from "../../ui/format";
import { Card } from "../../ui/Page";
import { t } from "../../visitor/language";
import { describe, needsOf, useVocabulary } from "../needs";
import { Doubts } from "../NeedsField";
import { StrengthBadge } from "../words";

/** What the visitor's answer was taken to mean. */
export function OwnAnswer({ you: { answer, understood, recalled }, onEdit }: { you: You; onEdit?: () => void }): VNode {
  const vocabulary = useVocabulary();
  const items = [...needsOf(answer).items, ...(understood?.needs ?? []), ...recalled];
  return (
    <Card
      title={t("Your answer", "我的要求")}
      class="own-answer"
      aside={
        onEdit && (
          <button type="button" name="edit" class="small" onClick={onEdit}>
            {t("Change", "修改")}
          </button>
        )
      }
    >
      <ul class="stack tight">
        {!items.length && !answer.says && <li class="muted">{t("Anything suits you.", "都可以。")}</li>}
        {items.map((item, i) => (
          <li key={i} class="spread">
            {sentence(describe(item, vocabulary))}
            <StrengthBadge of={item.constraint} />
          </li>
        ))}
      </ul>
      {understood && <Doubts of={understood} />}
    </Card>
  );
}
