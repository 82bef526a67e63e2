// Makes a Shape scenario's calls through the TypeScript SDK, which checks every
// result against the protocol and the tool's output schema, and prints what it saw.
// Usage: WAYS SCENARIO, with WAYS as for connect.mjs.
import { readFileSync } from "node:fs";

const [ways, scenario] = process.argv.slice(2);

async function replay(client) {
  const lists = { ...await client.listTools(), ...await client.listPrompts(), ...await client.listResources(), ...await client.listResourceTemplates() };
  const results = [];
  for (const call of JSON.parse(readFileSync(scenario, "utf8")).calls) {
    if (call.tool) results.push(await client.callTool({ name: call.tool, arguments: call.arguments }));
    if (call.prompt) results.push(await client.getPrompt({ name: call.prompt, arguments: call.arguments }));
    if (call.resource) results.push(await client.readResource({ uri: call.resource }));
  }
  return { ...lists, results, errors: results.filter((result) => result.isError).length };
}

await inEachWay(ways, replay);
