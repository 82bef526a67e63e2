// Plays a hand of poker through the TypeScript SDK in each of some ways, and prints a list of what it saw.
// Usage: node play.mjs WAYS, a JSON list of ["legacy" or "modern", URL], or the same with a command's words for the URL.
async function play(era, target, ...args) {
  const sdk = era === "modern"
    ? { ...await import("@modelcontextprotocol/client"), ...await import("@modelcontextprotocol/client/stdio") }
    : {
      ...await import("@modelcontextprotocol/sdk/client/index.js"),
      ...await import("@modelcontextprotocol/sdk/client/streamableHttp.js"),
      ...await import("@modelcontextprotocol/sdk/client/stdio.js"),
    };

  const options = era === "modern" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
  const client = new sdk.Client({ name: "test", version: "1" }, options);
  await client.connect(target.startsWith("http")
    ? new sdk.StreamableHTTPClientTransport(new URL(target))
    : new sdk.StdioClientTransport({ command: target, args, env: process.env }));

  async function call(name, args) {
    const result = await client.callTool({ name, arguments: { mac_addr: "typescript", ...args } });
    return { isError: result.isError, ...JSON.parse(result.content[0].text) };
  }

  const { tools } = await client.listTools();
  const prompt = await client.getPrompt({ name: "play_game", arguments: { game_id: "texas_holdem" } });
  const refusal = await call("join_game", { game_id: "chess" });
  let answer = await call("join_game", { game_id: "texas_holdem", opponent: "bot:random" });
  while (answer.status === "your_turn") {
    const { room_id, move_number, legal } = answer;
    answer = await call("submit_action", { room_id, move_number, action_data: JSON.stringify(legal.moves.at(-1)), wait: true });
  }
  await client.close();
  return { tools, role: prompt.messages[0].role, refusal, answer };
}

const seen = [];
for (const way of JSON.parse(process.argv[2])) seen.push(await play(...way));
console.log(JSON.stringify(seen));
