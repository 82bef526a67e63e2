// Runs the conformance suite's command several times in one process, since loading it costs more than a scenario.
// Usage: node conform.mjs RUNS, a JSON list of lists of its arguments.
const runs = JSON.parse(process.argv[2]);
const { exit } = process;

for (const [i, args] of runs.entries()) {
  const exited = Promise.withResolvers();
  process.argv = [process.execPath, "conformance", ...args];
  process.exit = exited.resolve;
  await import(`${import.meta.resolve("@modelcontextprotocol/conformance/dist/index.js")}?run=${i}`);
  await exited.promise;
}
exit(0);
