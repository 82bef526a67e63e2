import type { ComponentChildren, VNode } from "preact";

import type { Failure } from "../api/failure";
import type { Loaded } from "../api/hooks";
import type { Paged } from "../api/paged";
import { say, t } from "../visitor/language";
import { signInIsOpen } from "../visitor/SignIn";
import { sentence } from "./format";
import { Icon, type IconName } from "./Icon";
import { Notice } from "./Notice";

export function Loading({ children }: { children?: ComponentChildren }): VNode {
  return (
    <output class="loading">
      <span class="spinner" />
      {children ?? t("Loading…", "加载中……")}
    </output>
  );
}

export function Empty({ icon, children }: { icon: IconName; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      {children}
    </div>
  );
}

const mendedBySigningIn = ["token-needed", "name-needed", "name-registered", "operator-only"];

export function Failed({ failure, retry }: { failure?: Failure; retry?: () => void }): VNode | null {
  if (!failure) return null;
  return (
    <Notice tone="bad">
      <span>{sentence(say(failure.text))}</span>
      {mendedBySigningIn.includes(failure.code) && (
        <button type="button" onClick={() => (signInIsOpen.value = true)}>
          {t("Sign in", "登录")}
        </button>
      )}
      {retry && failure.passing && (
        <button type="button" onClick={retry}>
          {t("Try again", "重试")}
        </button>
      )}
    </Notice>
  );
}

/** A failure that only loading the page again can mend. */
export function NeedsReload({ children }: { children: string }): VNode {
  return (
    <Notice tone="bad">
      <span>{children}</span>
      <button type="button" onClick={() => location.reload()}>
        {t("Reload", "重新加载")}
      </button>
    </Notice>
  );
}

export function Reconnecting({ when }: { when: boolean }): VNode | null {
  if (!when) return null;
  return (
    <Notice tone="warn">
      {t("The connection dropped. Reconnecting; nothing will be missed.", "连接中断，正在重连，不会漏掉任何一步。")}
    </Notice>
  );
}

/** Shows a value's loading and error states, and its children once it is there. */
export function Await<T>({ of, children }: { of: Loaded<T>; children: (value: T) => ComponentChildren }): VNode {
  return (
    <>
      <Failed failure={of.failure} retry={of.reload} />
      {of.value !== undefined ? children(of.value) : !of.failure && <Loading />}
    </>
  );
}

/** The same for a list, with its empty state and its way to other pages. */
export function AwaitList<T>(props: { of: Paged<T>; empty: VNode; children: (items: T[]) => ComponentChildren }): VNode {
  const { previous, next } = props.of;
  return (
    <>
      <Await of={props.of}>{({ items }) => (items.length ? props.children(items) : props.empty)}</Await>
      {(previous || next) && (
        <div class="spread">
          <button type="button" class="quiet" disabled={!previous} onClick={previous}>
            <Icon name="back" /> {t("Previous", "上一页")}
          </button>
          <button type="button" class="quiet" disabled={!next} onClick={next}>
            {t("Next", "下一页")} <Icon name="forward" />
          </button>
        </div>
      )}
    </>
  );
}
