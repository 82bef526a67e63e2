import { useRef } from "preact/hooks";

import { api, body } from "../../api/client";
import { useLoad, type Loaded } from "../../api/hooks";
import type { Board } from "../../api/schema";
import { keepMembership, memberships } from "../kept";

/** What every call about a group sends. */
interface GroupParams {
  path: { id: string };
  header: { "Group-Token": string };
}

/** What each part of the board is given. */
export interface BoardProps {
  board: Board;
  params: GroupParams;
  /** Loads the board again, after a change. */
  onChange: () => void;
}

export function paramsOf(id: string, token: string): GroupParams {
  return { path: { id }, header: { "Group-Token": token } };
}

/** Takes an invitation's token, or a member's own, from after the # at once, so that it stays out of the history. */
export function takeTokenFromAddress(id: string): void {
  const hash = new URLSearchParams(location.hash.slice(1));
  const offered = { token: hash.get("key") ?? hash.get("invite") ?? "", own: hash.has("key") };
  if (!offered.token) return;
  const known = memberships.peek().get(id);
  if (!known?.own) keepMembership(id, offered);
  else if (known.token !== offered.token) keepMembership(id, { ...known, offered });
  history.replaceState(history.state, "", location.pathname);
}

/** A group's board, kept up to date: each call waits for the revision after the last. */
export function useBoard(params: GroupParams): Loaded<Board> {
  const token = params.header["Group-Token"];
  const seen = useRef({ token, revision: 0 });
  return useLoad(
    [params],
    async (signal) => {
      const after = seen.current.token === token ? seen.current.revision : 0;
      // After a failure the next call answers at once, which clears the error.
      seen.current = { token, revision: 0 };
      const board = await body(
        api.GET("/api/v1/groups/{id}", { params: { ...params, query: after ? { after, wait_ms: 15_000 } : {} }, signal }),
      );
      seen.current = { token, revision: board.revision };
      return board;
    },
    700,
  );
}
