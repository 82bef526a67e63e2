import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Card, Page } from "../../ui/Page";
import { Await, Empty } from "../../ui/states";
import { say, t } from "../../visitor/language";
import "../butler.css";
import { keepMembership, memberships, type Membership } from "../kept";
import { AnswerForm } from "./AnswerForm";
import { Confirmed } from "./Confirmed";
import { Invite } from "./Invite";
import { Members } from "./Members";
import { OwnAnswer } from "./OwnAnswer";
import { PlanView } from "./PlanView";
import { paramsOf, takeTokenFromAddress, useBoard, type BoardProps } from "./useBoard";

export function GroupPage({ id }: { id: string }): VNode {
  useState(() => takeTokenFromAddress(id));
  useEffect(() => {
    const take = (): void => takeTokenFromAddress(id);
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, [id]);
  const membership = memberships.value.get(id);
  if (membership) return <Group key={id} id={id} membership={membership} />;
  return (
    <Page title={t("A group", "约饭")}>
      <Empty icon="lock">
        <p>
          {t(
            "This page needs its invitation. Open the whole link that you were sent.",
            "需要邀请才能打开，请使用收到的完整链接。",
          )}
        </p>
        <a class="button" href="/meet">
          {t("Start your own group", "自己发起约饭")}
        </a>
      </Empty>
    </Page>
  );
}

function Group({ id, membership }: { id: string; membership: Membership }): VNode {
  const params = paramsOf(id, membership.token);
  const loaded = useBoard(params);
  const gone = loaded.failure && !loaded.failure.passing;
  const board = gone ? undefined : loaded.value;
  const title = board && say(board.title);
  useEffect(() => {
    if (title && title !== membership.title) keepMembership(id, { ...membership, title });
  }, [id, title, membership]);
  const { offered } = membership;
  const shutOut = loaded.failure?.code === "no-such-group";
  useEffect(() => {
    if (shutOut && offered) keepMembership(id, offered);
  }, [id, shutOut, offered]);

  return (
    <Page title={title ?? t("A group", "约饭")} lead={board && say(board.times)}>
      {board && offered?.own && (
        <Notice tone="warn">
          <span>
            {t(
              "That private link is for another place in this group. Using it replaces the one that this browser holds.",
              "这个私人链接对应这次约饭里的另一个身份。使用它会替换这个浏览器现有的身份。",
            )}
          </span>
          <button type="button" name="switch" onClick={() => keepMembership(id, offered)}>
            {t("Use the link", "改用链接")}
          </button>
          <button type="button" name="stay" onClick={() => keepMembership(id, { ...membership, offered: undefined })}>
            {t("Keep mine", "保持不变")}
          </button>
        </Notice>
      )}
      <Await of={{ ...loaded, value: board }}>
        {(current) => <BoardView board={current} params={params} membership={membership} onChange={loaded.reload} />}
      </Await>
      {gone && (
        <button type="button" onClick={() => keepMembership(id, undefined)}>
          <Icon name="cross" /> {t("Take it off this browser's list", "从这个浏览器的列表里移除")}
        </button>
      )}
    </Page>
  );
}

function BoardView({ membership, ...props }: BoardProps & { membership: Membership }): VNode {
  const { board } = props;
  const [editing, setEditing] = useState(false);
  const open = board.state === "open";
  const answering = open && (editing || !board.you);
  const form = answering && (
    <Card title={t("What do you need?", "你有什么要求？")} class="own-answer">
      <AnswerForm {...props} membership={membership} onDone={() => setEditing(false)} />
    </Card>
  );
  if (board.role === "invited") {
    return (
      <div class="columns">
        {board.confirmed ? <Confirmed {...props} settled={board.confirmed} /> : form}
        <Members {...props} membership={membership} />
      </div>
    );
  }
  return (
    <div class="columns board" data-state={board.state}>
      <div class="stack">
        {board.confirmed ? (
          <Confirmed {...props} settled={board.confirmed} />
        ) : (
          board.members.length > 0 && !editing && <PlanView {...props} />
        )}
        {open && board.role === "organiser" && !board.plan && <Invite {...props} membership={membership} />}
        {form}
      </div>
      <div class="stack">
        <Members {...props} membership={membership} />
        {board.you && !answering && <OwnAnswer you={board.you} onEdit={open ? () => setEditing(true) : undefined} />}
        {open && board.role === "organiser" && board.plan && <Invite {...props} membership={membership} />}
      </div>
    </div>
  );
}
