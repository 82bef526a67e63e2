import type { VNode } from "preact";
import { encode } from "uqr";

import { api, body } from "../../api/client";
import { useAction } from "../../api/hooks";
import { CopyButton } from "../../ui/Copy";
import { Notice } from "../../ui/Notice";
import { Card } from "../../ui/Page";
import { Failed } from "../../ui/states";
import { say, t } from "../../visitor/language";
import { keepMembership, type Membership } from "../kept";
import { onGroupClock } from "./times";
import type { BoardProps } from "./useBoard";

function QrCode({ text }: { text: string }): VNode {
  const { size, data } = encode(text, { border: 3 });
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges">
      <title>{t("The invitation as a QR code", "邀请二维码")}</title>
      <path d={data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("")} />
    </svg>
  );
}

/** Written here, since the server's text keeps the times that the group had when the link was made. */
function wording({ title, times, deadline, setup }: BoardProps["board"], link: string): string {
  const by = onGroupClock(deadline, setup);
  return t(
    `${say(title)}: ${say(times)}\nSay what you need by ${by}. It takes a minute, and no account; your budget stays private.\n${link}`,
    `${say(title)}：${say(times)}\n请在 ${by} 前说说你的要求。一分钟就好，不用注册，预算不会公开。\n${link}`,
  );
}

export function Invite({ board, params, membership }: BoardProps & { membership: Membership }): VNode {
  const link = membership.invitation?.link;
  const renew = useAction(async () =>
    keepMembership(board.id, { ...membership, invitation: await body(api.POST("/api/v1/groups/{id}/invitation", { params })) }),
  );
  return (
    <Card title={t("Invite your friends", "邀请朋友")} class="invite">
      {link && (
        <>
          <div class="invite-body">
            <QrCode text={link} />
            <div class="stack tight">
              <p>{t("They need no account. Anyone with this link can answer.", "不用注册，拿到链接的人都能填写。")}</p>
              <code class="muted">{link}</code>
              <div class="row">
                <CopyButton text={() => wording(board, link)} label={t("Copy the invitation", "复制邀请")} />
              </div>
            </div>
          </div>
          {/^(localhost|127\.|\[::1])/.test(new URL(link).hostname) && (
            <Notice tone="warn">
              {t(
                "This link works only on this computer. For friends on a Wi-Fi network that you trust, start “fairtable serve --addr 0.0.0.0:8008”, and open its operator's link with this computer's address as the host.",
                "这个链接只在本机有效。如果朋友和你连着同一个可信的 Wi-Fi，请用“fairtable serve --addr 0.0.0.0:8008”启动，把它给出的管理员链接里的主机换成本机 IP 再打开。",
              )}
            </Notice>
          )}
        </>
      )}
      <div class="row">
        <button type="button" name="renew" class="small quiet" onClick={renew.run}>
          {t("Stop the old link and make a new one", "作废旧链接，生成新的")}
        </button>
      </div>
      <Failed failure={renew.failure} />
    </Card>
  );
}
