import { useState } from "preact/hooks";

import { useLoad, type Loaded } from "../api/hooks";
import { forgetLostMemory } from "./kept";

interface Asking<Request, Answer> {
  asked?: Request;
  /** Its value is null until something has been asked. */
  answer: Loaded<Answer | null>;
  ask: (request: Request) => void;
}

/** The latest request of a form, and the butler's answer to it. The same request is answered afresh, since time has passed. */
export function useAsking<Request, Answer>(
  send: (request: Request, signal: AbortSignal) => Promise<Answer>,
): Asking<Request, Answer> {
  const [asked, setAsked] = useState<Request>();
  const answer = useLoad([asked], async (signal) => (asked ? send(asked, signal).catch(forgetLostMemory) : null));
  return {
    asked,
    answer,
    ask: (request) => (JSON.stringify(request) === JSON.stringify(asked) ? answer.reload() : setAsked(request)),
  };
}
