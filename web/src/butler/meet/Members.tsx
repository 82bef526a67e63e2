import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";

import { api } from "../../api/client";
import { Confirm } from "../../ui/Confirm";
import { CopyButton } from "../../ui/Copy";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/Page";
import { sideOf } from "../../ui/sides";
import { t } from "../../visitor/language";
import { keepMembership, type Membership } from "../kept";
import { SetupForm } from "./SetupForm";
import { onGroupClock } from "./times";
import type { BoardProps } from "./useBoard";

interface Removal {
  question: string;
  /** The member to remove, or none for the whole group. */
  member?: number;
}

export function Members({ board, params, membership, onChange }: BoardProps & { membership: Membership }): VNode {
  const { route } = useLocation();
  const [removal, setRemoval] = useState<Removal>();
  const [rearranging, setRearranging] = useState(false);
  const organiser = board.role === "organiser";
  const remove = async ({ member }: Removal): Promise<void> => {
    if (member === undefined) await api.DELETE("/api/v1/groups/{id}", { params });
    else await api.DELETE("/api/v1/groups/{id}/members/{member}", { params: { ...params, path: { id: board.id, member } } });
    if (member !== undefined && organiser) return onChange();
    route("/meet");
    keepMembership(board.id, undefined);
  };
  const when = (time: string): string => onGroupClock(time, board.setup);
  const { people } = board.setup;

  return (
    <Card
      title={t("Who has answered", "已回答")}
      class="members"
      aside={<b>{board.members.length + (people ? ` / ${people}` : "")}</b>}
    >
      <ul class="list">
        {!board.members.length && (
          <li class="muted">
            {organiser
              ? t("Nobody yet. Send your friends the invitation.", "还没有人回答，把邀请发给朋友吧。")
              : t("Nobody yet. You can be the first.", "还没有人回答，你来第一个吧。")}
          </li>
        )}
        {board.members.map(({ id, name, organiser: leads }, i) => (
          <li key={id} class="list-row" data-side={sideOf(i)}>
            <span class="dot" />
            <div class="row">
              <b class="clipped">{name}</b>
              {leads && <span class="badge">{t("Organiser", "发起人")}</span>}
              {id === board.you?.id && <span class="badge good">{t("You", "你")}</span>}
            </div>
            {board.state !== "confirmed" && !leads && (organiser || id === board.you?.id) && (
              <button
                type="button"
                class="quiet square"
                aria-label={t(`Remove ${name}`, `移除 ${name}`)}
                onClick={() => setRemoval({ member: id, question: t(`Remove ${name}'s answer?`, `移除 ${name} 的回答？`) })}
              >
                <Icon name="cross" />
              </button>
            )}
          </li>
        ))}
      </ul>
      <p class="hint">
        {t(
          `Answers close ${when(board.deadline)}. Everything is deleted ${when(board.expires)}.`,
          `${when(board.deadline)} 截止；${when(board.expires)} 自动删除全部内容。`,
        )}
      </p>
      {membership.own && (
        <details>
          <summary>{t("More", "更多")}</summary>
          <div class="row">
            <CopyButton
              icon="lock"
              text={() => `${location.origin}/meet/${board.id}#key=${membership.token}`}
              label={t("My private link, for another device", "我的私人链接（换设备用）")}
            />
            {organiser && board.state !== "confirmed" && (
              <button type="button" name="rearrange" class="small" onClick={() => setRearranging(true)}>
                {t("Change the times and terms", "修改时间等设置")}
              </button>
            )}
            {organiser && (
              <button
                type="button"
                class="small danger"
                onClick={() => setRemoval({ question: t("Delete the group and every answer?", "删除这次约饭和所有人的回答？") })}
              >
                {t("Delete the group", "删除约饭")}
              </button>
            )}
          </div>
        </details>
      )}
      {removal && <Confirm question={removal.question} act={() => remove(removal)} onClose={() => setRemoval(undefined)} />}
      {rearranging && (
        <Dialog title={t("Change the times and terms", "修改时间等设置")} onClose={() => setRearranging(false)}>
          <SetupForm
            initial={board.setup}
            label={t("Save", "保存")}
            onSubmit={async (setup) => {
              await api.PUT("/api/v1/groups/{id}", { params, body: setup });
              setRearranging(false);
              onChange();
            }}
          />
        </Dialog>
      )}
    </Card>
  );
}
