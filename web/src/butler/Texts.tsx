import type { VNode } from "preact";

import type { Text } from "../api/schema";
import { sentence } from "../ui/format";
import { say } from "../visitor/language";

/** The server's texts as a list, or nothing if there are none. */
export function Texts({ of, class: name = "" }: { of: Text[]; class?: string }): VNode | null {
  if (!of.length) return null;
  return (
    <ul class={`bullets ${name}`}>
      {of.map((text, i) => (
        <li key={i}>{sentence(say(text))}</li>
      ))}
    </ul>
  );
}
