// Plays a hand of poker through the TypeScript SDK in each of some ways, and prints a list of what it saw.
// Usage: WAYS, as for connect.mjs.
async function play(client) {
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
  return { tools, role: prompt.messages[0].role, refusal, answer };
}

await inEachWay(process.argv[2], play);
