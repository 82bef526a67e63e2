import { useEffect, useState } from "preact/hooks";

import type { CounterEvent } from "../api/schema";

const msForAStep = 450;

/** Shows a finished duel's steps again, one of each agent's at a time. `events` is undefined unless a replay is on. */
export function useReplay(all: CounterEvent[]): { events?: CounterEvent[]; start: () => void; stop: () => void } {
  const [shown, setShown] = useState<number>();
  const agents = [...new Set(all.flatMap((event) => event.agent ?? []))];
  const timelines = agents.map((agent) => all.filter((event) => event.agent === agent));
  const longest = Math.max(0, ...timelines.map((timeline) => timeline.length));

  useEffect(() => {
    if (shown === undefined) return;
    const timer = setTimeout(() => setShown(shown > longest ? undefined : shown + 1), msForAStep);
    return () => clearTimeout(timer);
  }, [shown, longest]);

  return {
    events: shown === undefined ? undefined : timelines.flatMap((timeline) => timeline.slice(0, shown)),
    start: () => setShown(1),
    stop: () => setShown(undefined),
  };
}
