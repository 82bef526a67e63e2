import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useAction, useLatest } from "../api/hooks";
import type { Constraint, Field, Understanding } from "../api/schema";
import { Segments, Select, TextField, type Choice } from "../ui/fields";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Failed } from "../ui/states";
import { say, t } from "../visitor/language";
import { describe, keyOf, useVocabulary, withItems, type Item, type Needs, type Shortcut } from "./needs";
import { strengthName, type Strength } from "./words";

interface Props {
  placeholder: string;
  shortcuts: Shortcut[];
  value: Needs;
  onChange: (needs: Needs) => void;
  /** If it is given, the words can be turned into items to correct. */
  read?: (text: string) => Promise<Understanding>;
}

/** A sentence or a few taps, with must or wish on each item. */
export function NeedsField({ placeholder, shortcuts, value, onChange, read }: Props): VNode {
  const vocabulary = useVocabulary();
  const [understood, setUnderstood] = useState<Understanding>();
  const { items, says } = value;
  const setItems = (changed: Item[]): void => onChange({ says, items: changed });
  const latest = useLatest({ items, onChange });
  const reading = useAction(async () => {
    const answer = await read?.(says);
    if (!answer) return;
    setUnderstood(answer);
    const found = answer.needs.map(({ constraint, text }) => ({ constraint, text }));
    latest.current.onChange({ says: answer.unread.join(t(", ", "，")), items: withItems(latest.current.items, found) });
  });
  const unused = shortcuts.filter(
    ([, kind, chosen]) => !items.some((item) => keyOf(item.constraint) === keyOf({ kind, value: chosen })),
  );

  return (
    <div class="stack needs">
      <div class={read ? "with-button" : ""}>
        <TextField
          label={t("In your own words", "说说你的要求")}
          name="says"
          placeholder={placeholder}
          value={says}
          onChange={(typed) => onChange({ items, says: typed })}
        />
        {read && (
          <button type="button" name="read" disabled={!says.trim() || reading.busy} onClick={reading.run}>
            {t("Read", "识别")}
          </button>
        )}
      </div>
      <Failed failure={reading.failure} />
      {understood && <Doubts of={understood} />}
      {items.length > 0 && (
        <ul class="list need-items">
          {items.map((item, i) => (
            <NeedRow
              key={keyOf(item.constraint)}
              item={item}
              words={describe(item, vocabulary)}
              onChange={(changed) => setItems(changed ? items.with(i, changed) : items.toSpliced(i, 1))}
            />
          ))}
        </ul>
      )}
      <div class="chips">
        {unused.map(([label, kind, chosen, strength]) => (
          <button
            key={label}
            type="button"
            class="chip"
            value={`${kind}:${chosen}`}
            onClick={() => setItems([...items, { constraint: { kind, value: chosen, strength } }])}
          >
            <Icon name="plus" /> {label}
          </button>
        ))}
      </div>
      <OtherNeed vocabulary={vocabulary} onAdd={(constraint) => setItems(withItems(items, [{ constraint }]))} />
    </div>
  );
}

/** What a reading could not settle. */
export function Doubts({
  of: { unread, question, notes = [] },
}: {
  of: Pick<Understanding, "unread" | "question" | "notes">;
}): VNode | null {
  const doubts = [
    ...unread.map((clause) => t(`Not understood, so not checked: “${clause}”`, `没读懂，所以不会核对：“${clause}”`)),
    ...[...(question ? [question] : []), ...notes].map((text) => sentence(say(text))),
  ];
  return doubts.length ? <Notice tone="warn">{doubts.join("\n")}</Notice> : null;
}

function NeedRow({ item, words, onChange }: { item: Item; words: string; onChange: (item?: Item) => void }): VNode {
  return (
    <li class="list-row" data-kind={item.constraint.kind}>
      <div>
        {sentence(words)} {item.constraint.by_model && <span class="badge">{t("Read by a model", "由模型读出")}</span>}
      </div>
      {item.constraint.kind === "allergy" ? (
        <span class="badge">{t("Always a must", "始终是必须")}</span>
      ) : (
        <Segments<Strength>
          label={words}
          value={item.constraint.strength ?? "wish"}
          choices={[
            ["must", strengthName("must")],
            ["wish", strengthName("wish")],
          ]}
          onChange={(strength) => onChange({ ...item, constraint: { ...item.constraint, strength, strength_stated: true } })}
        />
      )}
      <button type="button" class="quiet square" aria-label={t(`Remove ${words}`, `移除${words}`)} onClick={() => onChange()}>
        <Icon name="cross" />
      </button>
    </li>
  );
}

function OtherNeed({ vocabulary, onAdd }: { vocabulary: Field[]; onAdd: (constraint: Constraint) => void }): VNode {
  const [kind, setKind] = useState("allergy");
  const [chosen, setChosen] = useState("");
  const field = vocabulary.find((f) => f.kind === kind);
  const numeric = field?.form === "yuan" || field?.form === "number";
  const add = (): void => {
    const number = Number(chosen.normalize("NFKC"));
    const liking = kind.endsWith("_like") || kind.endsWith("_level") || kind === "atmosphere";
    onAdd({ kind, value: numeric && !Number.isNaN(number) ? number : chosen, strength: liking ? "wish" : "must" });
    setChosen("");
  };
  const valueField = { label: t("What", "内容"), name: "value", value: chosen, onChange: setChosen };
  return (
    <details>
      <summary>{t("An allergy, or anything else", "过敏或其他条件")}</summary>
      <div class="other-need">
        <Select
          label={t("Kind", "类别")}
          name="kind"
          value={kind}
          choices={vocabulary.filter((f) => f.kind !== "retract").map((f) => [f.kind, say(f.label)])}
          onChange={(changed) => {
            setKind(changed);
            setChosen("");
          }}
        />
        {field?.terms ? (
          <Select
            {...valueField}
            choices={[["", "…"], ...field.terms.map(({ id, label }): Choice<string> => [String(id), say(label)])]}
          />
        ) : (
          <TextField {...valueField} placeholder={field?.form === "time" ? "19:30" : field?.form === "yuan" ? "¥" : ""} />
        )}
        <button type="button" name="add-need" disabled={!chosen} onClick={add}>
          {t("Add", "添加")}
        </button>
      </div>
    </details>
  );
}
