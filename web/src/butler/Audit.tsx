import type { VNode } from "preact";

import type { AuditFinding, Detail } from "../api/schema";
import { say, t } from "../visitor/language";

/** A verdict in a word, or as a mark before the `label` of its check. */
function VerdictBadge({ of, label }: { of: Detail["verdict"]; label?: string }): VNode {
  const { tone, mark, word } = {
    pass: { tone: "good", mark: "✓", word: t("Pass", "通过") },
    risk: { tone: "warn", mark: "!", word: t("Risk", "有风险") },
    fail: { tone: "bad", mark: "✕", word: t("Fail", "不通过") },
    unknown: { tone: "", mark: "?", word: t("Unknown", "未知") },
  }[of];
  return (
    <span class={`badge ${tone}`} data-verdict={of} title={word}>
      {label ? `${mark} ${label}` : word}
      {label && <span class="unseen">{word}</span>}
    </span>
  );
}

/** Every check at a glance, which opens to its evidence. */
export function Audit({ findings }: { findings: AuditFinding[] }): VNode {
  return (
    <details class="audit">
      <summary>
        {t("Audit", "自检")}{" "}
        {findings.map(({ check, verdict, label }) => (
          <VerdictBadge key={check} of={verdict} label={say(label)} />
        ))}
      </summary>
      <ul>
        {findings.map(({ check, verdict, label, text }) => (
          <li key={check}>
            <VerdictBadge of={verdict} />
            <span>
              <b>{say(label)}</b> {say(text)}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
