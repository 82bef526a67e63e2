import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Range } from "../../api/schema";
import { Form, NumberField, Submit } from "../../ui/fields";
import { classes, signed } from "../../ui/format";
import { t } from "../../visitor/language";
import type { Scene, Turn } from "../renderer";
import { Cards } from "./cards";
import "./Holdem.css";

interface Player {
  id: string;
  chips: number;
  status: "active" | "folded";
  current_bet: number;
  hand: string[];
  is_dealer: boolean;
  all_in: boolean;
  net: number;
}

interface Settled {
  number: number;
  community_cards: string[];
  hands: string[][];
  net: number[];
}

interface State {
  players: Player[];
  pot: number;
  community_cards: string[];
  current_bet: number;
  betting_round: string;
  to_call: number;
  hand_number: number;
  hands: number;
  actions: { round: string; seat: number; action: string }[];
  last_hand?: Settled;
}

function word(code: string): string {
  const words: Record<string, string> = {
    preflop: t("Preflop", "翻牌前"),
    flop: t("Flop", "翻牌"),
    turn: t("Turn", "转牌"),
    river: t("River", "河牌"),
    showdown: t("Showdown", "摊牌"),
    fold: t("Fold", "弃牌"),
    check: t("Check", "过牌"),
    call: t("Call", "跟注"),
    raise: t("Raise", "加注"),
  };
  return words[code] ?? code;
}

// Where each seat sits, clockwise from the visitor's, for tables of two to six.
const layouts = [
  ["s", "n"],
  ["s", "nw", "ne"],
  ["s", "nw", "n", "ne"],
  ["s", "sw", "nw", "ne", "se"],
  ["s", "sw", "nw", "n", "ne", "se"],
];

export function Holdem({ state, event, seat = 0, turn }: Scene<State>): VNode {
  const { players, last_hand } = state;
  const places = layouts[players.length - 2] ?? [];
  return (
    <div class="stack">
      <div class="holdem felt">
        <div class="holdem-middle">
          <span class="felt-label">
            {state.hands > 1 &&
              t(`Hand ${state.hand_number} of ${state.hands} · `, `第 ${state.hand_number} / ${state.hands} 手 · `)}
            {word(state.betting_round)}
          </span>
          <span class="community">
            <Cards cards={state.community_cards} />
          </span>
          <strong>
            {t("Pot", "底池")} {state.pot}
          </strong>
        </div>
        {players.map((player, i) => (
          <div
            key={player.id}
            class={classes("holdem-seat", player.status === "folded" && "folded", event.to_act.includes(i) && "to-act")}
            style={{ gridArea: places[(i - seat + players.length) % players.length] }}
          >
            <Cards cards={player.hand} hidden={player.hand.length || player.status === "folded" ? 0 : 2} />
            <span class="name-plate">
              <b class="clipped">{player.id}</b>
              {player.chips}
              {player.is_dealer && <abbr title={t("The button", "庄位")}>D</abbr>}
            </span>
            <Doing state={state} seat={i} player={player} over={!!event.end} />
          </div>
        ))}
      </div>
      {turn && <Bets key={event.number} state={state} turn={turn} />}
      {last_hand && !event.end && <LastHand hand={last_hand} players={players} />}
    </div>
  );
}

function Doing({ state, seat, player, over }: { state: State; seat: number; player: Player; over: boolean }): VNode {
  if (over) return <span class={classes("felt-label", player.net > 0 && "gold")}>{signed(player.net)}</span>;
  if (player.status === "folded") return <span class="felt-label">{word("fold")}</span>;
  const last = state.actions.findLast((a) => a.seat === seat && a.round === state.betting_round)?.action;
  const doing = player.all_in ? t("All in", "全下") : last && word(last);
  const text = [doing, player.current_bet].filter(Boolean).join(" ");
  return <span class={classes(text && "felt-label", player.current_bet > 0 && "gold")}>{text}</span>;
}

function Bets({ state, turn }: { state: State; turn: Turn }): VNode {
  const raise = turn.legal.ranges?.find((range) => range.action === "raise");
  return (
    <div class="stack">
      <div class="move-bar">
        {turn.legal.moves?.map((move) => (
          <button
            key={String(move.action)}
            type="button"
            value={String(move.action)}
            class={move.action === "fold" ? "" : "primary"}
            disabled={turn.busy}
            onClick={() => turn.play(move)}
          >
            {word(String(move.action))} {move.action === "call" && state.to_call}
          </button>
        ))}
      </div>
      {raise && <Raise state={state} range={raise} turn={turn} />}
    </div>
  );
}

function Raise({ state, range: { min, max }, turn }: { state: State; range: Range; turn: Turn }): VNode {
  const [amount, setAmount] = useState<number | undefined>(min);
  const ofPot = (share: number): number =>
    Math.min(max, Math.max(min, state.current_bet + Math.round(share * (state.pot + state.to_call))));
  const sizes: [string, number][] = [
    [t("½ pot", "半池"), ofPot(0.5)],
    [t("Pot", "满池"), ofPot(1)],
    [t("All in", "全下"), max],
  ];
  return (
    <Form name="raise" class="move-bar" onSubmit={() => turn.play({ action: "raise", amount })}>
      {sizes.map(([label, size]) => (
        <button key={label} type="button" class="chip" aria-pressed={size === amount} onClick={() => setAmount(size)}>
          {label}
        </button>
      ))}
      <div class="with-button">
        <NumberField label={`${min}–${max}`} name="amount" {...{ min, max }} value={amount} onChange={setAmount} />
        <Submit busy={turn.busy}>
          {state.current_bet ? t("Raise to", "加注到") : t("Bet", "下注")} {amount}
        </Submit>
      </div>
    </Form>
  );
}

function LastHand({ hand, players }: { hand: Settled; players: Player[] }): VNode {
  return (
    <section class="last-hand">
      <div class="row">
        <h3>{t(`Hand ${hand.number}`, `第 ${hand.number} 手`)}</h3>
        <Cards cards={hand.community_cards} />
      </div>
      {players.map(({ id, net }, seat) => (
        <div key={id} class="row">
          <span class="clipped">{id}</span>
          <Cards cards={hand.hands[seat] ?? []} />
          <b class={(hand.net[seat] ?? 0) < 0 ? "loss" : "gain"}>{signed(hand.net[seat] ?? 0)}</b>
          <span class="hint">{t(`(${signed(net)} in all)`, `（累计 ${signed(net)}）`)}</span>
        </div>
      ))}
    </section>
  );
}
