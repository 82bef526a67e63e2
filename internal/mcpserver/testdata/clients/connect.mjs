// What the scripts here share. They come on standard input, so that Node finds the SDKs where they are
// installed, and so cannot import this: the test puts it in front of each.

// inEachWay calls use with a client of the TypeScript SDK for each of some ways, and prints a list of what it returned.
// Ways is a JSON list of ["legacy" or "modern", URL], or the same with a command's words for the URL.
export async function inEachWay(ways, use) {
  const seen = [];
  for (const way of JSON.parse(ways)) {
    const client = await connect(...way);
    seen.push(await use(client));
    await client.close();
  }
  console.log(JSON.stringify(seen));
}

async function connect(era, target, ...args) {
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
  return client;
}
