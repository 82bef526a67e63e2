import type { VNode } from "preact";

import { t } from "../visitor/language";

export function Stars({ value = 0, onChange }: { value?: number; onChange: (rating: number) => void }): VNode {
  return (
    <fieldset class="stars" aria-label={t("Rating", "评分")}>
      {[1, 2, 3, 4, 5].map((n) => (
        <button
          key={n}
          type="button"
          value={n}
          class={n <= value ? "quiet square lit" : "quiet square"}
          aria-pressed={n === value}
          aria-label={t(`${n} of 5`, `${n} 分`)}
          onClick={() => onChange(n)}
        >
          {n <= value ? "★" : "☆"}
        </button>
      ))}
    </fieldset>
  );
}
