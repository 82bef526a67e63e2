import type { VNode } from "preact";

import type { Kit } from "../api/schema";
import { CopyButton } from "../ui/Copy";
import { Icon } from "../ui/Icon";
import { say, t } from "../visitor/language";

export function SaveButton({
  name,
  type,
  content,
  label,
}: {
  name: string;
  type: string;
  content: string;
  label: string;
}): VNode {
  return (
    <a class="button small" download={name} href={`data:${type};charset=utf-8,${encodeURIComponent(content)}`}>
      <Icon name="download" /> {label}
    </a>
  );
}

export function MapLink({ url }: { url?: string }): VNode | null {
  if (!url) return null;
  return (
    <a class="button small" href={url} target="_blank" rel="noreferrer">
      <Icon name="pin" /> {t("Directions", "导航")}
    </a>
  );
}

/** What people act on once a plan is chosen. */
export function FollowThrough({ kit: { invitation, calendar, map } }: { kit: Kit }): VNode {
  return (
    <>
      <CopyButton text={() => say(invitation)} label={t("Copy for the group chat", "复制到群聊")} />
      <SaveButton name="fairtable.ics" type="text/calendar" content={say(calendar)} label={t("Add to calendar", "加入日历")} />
      <MapLink url={map?.url} />
    </>
  );
}
