import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Event } from "../api/schema";
import { sideOf } from "../ui/sides";
import { say, t } from "../visitor/language";

// A match may have a hundred thousand moves; the scrubber reaches the rest.
const mostShown = 300;

/** What happened up to the event on show, with the thoughts that the visitor may read. */
export function MoveLog({ events, onSeek }: { events: Event[]; onSeek: (number: number) => void }): VNode {
  const log = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [events.length]);
  const shown = events.slice(-mostShown).filter((e) => e.lines.length || e.thought);
  if (!shown.length) return <p class="muted">{t("Nothing to report yet.", "暂时没有记录。")}</p>;
  return (
    <ol ref={log} class="move-log">
      {shown.map((event, i) => (
        <li key={event.number} data-side={event.number ? sideOf(event.seat ?? 0) : undefined}>
          <button type="button" tabIndex={i === shown.length - 1 ? 0 : -1} onClick={() => onSeek(event.number)}>
            <span class="hint number">{event.number || ""}</span>
            <span>
              {event.lines.map((line, j) => (
                <Line key={j} text={say(line)} />
              ))}
            </span>
          </button>
          {event.thought && <blockquote>{event.thought}</blockquote>}
        </li>
      ))}
    </ol>
  );
}

/** A game marks a heading as a terminal shows one: "=== HAND 1 ===" or "--- FLOP ---". */
function Line({ text }: { text: string }): VNode {
  const heading = /^(===|---) (.+) \1$/.exec(text)?.[2];
  return heading ? <b>{heading}</b> : <span>{text}</span>;
}
