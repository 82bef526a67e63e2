import type { ComponentChildren, VNode } from "preact";

import type { Loaded } from "../api/hooks";
import type { GroupClash, GroupStep, Text } from "../api/schema";
import { sentence } from "../ui/format";
import type { IconName } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Await, Empty } from "../ui/states";
import { useReveal } from "../ui/useReveal";
import { say, t } from "../visitor/language";
import { Texts } from "./Texts";

/** The answer to a form, which is brought into view when it comes. Null is before anything has been asked. */
export function Results<T>(props: {
  of: Loaded<T | null>;
  icon: IconName;
  empty: string;
  children: (value: T) => ComponentChildren;
}): VNode {
  const box = useReveal(props.of);
  return (
    <div ref={box} class="stack">
      <Await of={props.of}>
        {(value) =>
          value === null ? (
            <div class="card">
              <Empty icon={props.icon}>{props.empty}</Empty>
            </div>
          ) : (
            props.children(value)
          )
        }
      </Await>
    </div>
  );
}

/** What would help when nothing fits. The headline has named the clash. */
export function Clash({ of }: { of?: GroupClash }): VNode | null {
  return of ? <Notice tone="bad">{sentence(say(of.advice))}</Notice> : null;
}

/** The small print of a result, and the steps that led to it. */
export function Workings({ notes, trace }: { notes: Text[]; trace: GroupStep[] }): VNode {
  return (
    <div class="stack tight hint">
      <Texts of={notes} />
      {trace.length > 0 && (
        <details>
          <summary>{t("How it was decided", "决策过程")}</summary>
          <Texts of={trace.map((step) => step.text)} class="numbered" />
        </details>
      )}
    </div>
  );
}
