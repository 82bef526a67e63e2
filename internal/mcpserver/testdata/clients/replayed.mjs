// Makes a Shape scenario's calls through the TypeScript SDK, which checks every
// result against the protocol and the tool's output schema, and prints what it saw.
// Usage: node replayed.mjs WAYS SCENARIO, with WAYS as for play.mjs.
import { readFileSync } from "node:fs";

const [ways, scenario] = process.argv.slice(2);

async function replay(era, target, ...args) {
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

  const lists = { ...await client.listTools(), ...await client.listPrompts(), ...await client.listResources(), ...await client.listResourceTemplates() };
  const results = [];
  for (const call of JSON.parse(readFileSync(scenario, "utf8")).calls) {
    if (call.tool) results.push(await client.callTool({ name: call.tool, arguments: call.arguments }));
    if (call.prompt) results.push(await client.getPrompt({ name: call.prompt, arguments: call.arguments }));
    if (call.resource) results.push(await client.readResource({ uri: call.resource }));
  }
  await client.close();
  return { ...lists, results, errors: results.filter((result) => result.isError).length };
}

const seen = [];
for (const way of JSON.parse(ways)) seen.push(await replay(...way));
console.log(JSON.stringify(seen));
