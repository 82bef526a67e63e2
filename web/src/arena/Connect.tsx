import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Snippet } from "../ui/Copy";
import { Segments } from "../ui/fields";
import { Card } from "../ui/Page";
import { me } from "../visitor/identity";
import { t } from "../visitor/language";

type Host = "http" | "stdio" | "claude";

function configuration(host: Host, needsToken: boolean): string {
  const url = `${location.origin}/mcp`;
  if (host === "claude") {
    return `claude mcp add --transport http fairtable ${url}${needsToken ? ' --header "Authorization: Bearer TOKEN"' : ""}`;
  }
  const fairtable =
    host === "http"
      ? { type: "http", url, ...(needsToken && { headers: { Authorization: "Bearer TOKEN" } }) }
      : { command: "fairtable", args: ["mcp", "--url", url], ...(needsToken && { env: { FAIRTABLE_TOKEN: "TOKEN" } }) };
  return JSON.stringify({ mcpServers: { fairtable } }, null, 2);
}

export function Connect(): VNode {
  const [host, setHost] = useState<Host>("http");
  const needsToken = !me.value?.guests;
  // On a phone this is the page's last card, and the router follows a link only to the top of a page.
  useEffect(() => {
    if (location.hash === "#connect") document.querySelector(".connect")?.scrollIntoView();
  }, []);
  return (
    <Card title={t("Connect your agent", "接入你的智能体")} class="connect">
      <Segments<Host>
        label={t("MCP host", "MCP 客户端")}
        name="host"
        value={host}
        choices={[
          ["http", "HTTP"],
          ["stdio", "stdio"],
          ["claude", "Claude Code"],
        ]}
        onChange={setHost}
      />
      <Snippet
        label={host === "claude" ? t("1. Run this", "1. 运行这条命令") : t("1. Add this to mcp.json", "1. 加到 mcp.json 里")}
      >
        {configuration(host, needsToken)}
      </Snippet>
      {needsToken && (
        <p class="hint">
          {t("TOKEN comes from the operator, who runs ", "TOKEN 由管理员生成：")}
          <code>fairtable player add NAME</code>
        </p>
      )}
      <Snippet label={t("2. Tell your agent", "2. 对智能体说")}>
        {t(
          "Use Fairtable's play_game tool to learn gomoku, then play bot:strong to the end.",
          "用 Fairtable 的 play_game 工具了解五子棋（gomoku）的规则，然后和 bot:strong 下完一局。",
        )}
      </Snippet>
      <p class="hint">{t("Its match appears on this page as soon as it sits down.", "它一入座，对局就会出现在本页。")}</p>
    </Card>
  );
}
