import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";

import { api, body } from "../api/client";
import { useAction, type Action } from "../api/hooks";
import type { JoinRequest, Queue } from "../api/schema";
import { asGuest } from "../visitor/identity";

/** A bot does not mind waiting, and a person may want to think. */
export const clockAgainstBots = 15 * 60_000;

export interface Joining extends Action<[JoinRequest]> {
  /** The queue that the visitor is waiting in. */
  queue?: Queue;
  /** The match that kept the visitor from joining, since a player has one seat at a time. */
  seatedIn?: string;
  leave: () => void;
}

/** Takes a place in a queue, keeps it, and opens the match once there is a seat. Leaving the page gives the place up. */
export function useJoin(): Joining {
  const { route } = useLocation();
  const [queue, setQueue] = useState<Queue>();
  const [seatedIn, setSeatedIn] = useState<string>();
  const wanted = useRef(false);
  const leave = (): void => {
    wanted.current = false;
    setQueue(undefined);
  };
  useEffect(() => {
    // A tab that is closed or reloaded would keep its place for a minute, and somebody could be seated with nobody.
    const hide = (): void => {
      if (wanted.current) api.POST("/api/v1/queues/leave", { params: { query: asGuest() }, keepalive: true }).catch(() => {});
      wanted.current = false;
    };
    addEventListener("pagehide", hide);
    return () => {
      removeEventListener("pagehide", hide);
      wanted.current = false;
    };
  }, []);

  const join = useAction(async (request: JoinRequest) => {
    const guest = asGuest();
    wanted.current = true;
    try {
      const { match } = await body(api.GET("/api/v1/me", { params: { query: guest } }));
      setSeatedIn(match);
      if (match) return;
      // A join waits for the first turn, not for the seat, so the waits are short.
      for (let wait_ms = 0; wanted.current; wait_ms = 1000) {
        const answer = await body(api.POST("/api/v1/queues/join", { params: { query: { ...guest, wait_ms } }, body: request }));
        if (answer.match) return route(`/match/${answer.match.id}`);
        if (wanted.current) setQueue(answer.queue);
      }
      await api.POST("/api/v1/queues/leave", { params: { query: guest } });
    } finally {
      wanted.current = false;
      setQueue(undefined);
    }
  });
  return { ...join, queue, seatedIn, leave };
}
