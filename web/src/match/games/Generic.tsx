import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Form, Submit, TextField } from "../../ui/fields";
import { sentence } from "../../ui/format";
import { say, t } from "../../visitor/language";
import type { Scene, Turn } from "../renderer";

const mostButtons = 40;

/** Any game, from its own picture, text and its list of legal moves. */
export function Generic({ event, turn }: Scene<unknown>): VNode {
  return (
    <div class="stack generic-table">
      {/* As an image, a game's SVG can run no script and load nothing. */}
      {event.picture && (
        <img
          src={`data:image/svg+xml,${encodeURIComponent(event.picture)}`}
          alt={t("The table, as the text below has it", "局面图，与下方文字一致")}
        />
      )}
      {event.picture && turn && <AnyMove {...turn} />}
      <div class="snippet scroll">
        <pre>{say(event.text)}</pre>
      </div>
      {!event.picture && turn && <AnyMove {...turn} />}
    </div>
  );
}

function AnyMove({ legal, play, busy }: Turn): VNode {
  const [typed, setTyped] = useState("");
  const moves = legal.moves ?? [];
  return (
    <Form name="move" onSubmit={() => play(typed)}>
      <p class="hint">{sentence(say(legal.summary))}</p>
      {moves.length <= mostButtons && (
        <div class="row">
          {moves.map((move) => (
            <button key={JSON.stringify(move)} type="button" disabled={busy} onClick={() => play(move)}>
              {Object.values(move)
                .map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part)))
                .join(" ")}
            </button>
          ))}
        </div>
      )}
      <div class="with-button">
        <TextField label={t("Or type a move", "也可以输入着法")} name="move" value={typed} onChange={setTyped} required />
        <Submit busy={busy}>{t("Play", "提交")}</Submit>
      </div>
    </Form>
  );
}
