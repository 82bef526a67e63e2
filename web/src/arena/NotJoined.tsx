import type { VNode } from "preact";

import { Notice } from "../ui/Notice";
import { Failed } from "../ui/states";
import { t } from "../visitor/language";
import type { Joining } from "./useJoin";

/** Says why the visitor got no seat, if they did not. */
export function NotJoined({ of: { seatedIn, failure } }: { of: Joining }): VNode {
  if (failure || !seatedIn) return <Failed failure={failure} />;
  return (
    <Notice tone="bad">
      <span>{t("You already have a seat in a match. Finish it or resign first.", "你还有一局没结束，请先打完或认输。")}</span>
      <a href={`/match/${seatedIn}`}>{t("Go back to it", "回到对局")}</a>
    </Notice>
  );
}
