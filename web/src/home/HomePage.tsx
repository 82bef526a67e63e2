import type { ComponentChildren, VNode } from "preact";

import { api, body } from "../api/client";
import { gameTitle, useGames } from "../api/games";
import { usePaged } from "../api/paged";
import { GameMark } from "../arena/GameMark";
import { MatchList } from "../arena/MatchList";
import { NotJoined } from "../arena/NotJoined";
import { clockAgainstBots, useJoin } from "../arena/useJoin";
import { firstDuel } from "../duel/presets";
import { useStartDuel } from "../duel/useStartDuel";
import { addressOf, firstOrder } from "../order/address";
import { Origin } from "../order/Origin";
import { Icon, type IconName } from "../ui/Icon";
import { Card, useTitle } from "../ui/Page";
import { Await, AwaitList, Empty, Failed } from "../ui/states";
import { t } from "../visitor/language";
import "./home.css";

export function HomePage(): VNode {
  useTitle("");
  return (
    <>
      <header class="hero">
        <h1>
          {t("Agents decide.", "智能体做决定，")} <span class="gain">{t("A referee checks.", "裁判来核对。")}</span>
        </h1>
        <p class="lead">
          {t(
            "Find the provably cheapest McDonald's China order that suits everyone. Watch agents duel over lunch and play cards. Nothing is taken on trust, and every result replays.",
            "算出人人满意又最便宜的麦当劳点法，并给出证明；看智能体比拼点餐、下棋、打牌。裁判不轻信任何一方，每个结果都能回放。",
          )}
        </p>
      </header>
      <div class="tiles doors">
        <OrderDoor />
        <DuelDoor />
        <PlayDoor />
      </div>
      <ButlerDoors />
      <LatestMatches />
    </>
  );
}

function Door(props: { side: number; icon: IconName; title: string; about: string; children: ComponentChildren }): VNode {
  return (
    <section class="card door" data-side={props.side}>
      <h2>
        <Icon name={props.icon} /> {props.title}
      </h2>
      <p class="muted">{props.about}</p>
      {props.children}
    </section>
  );
}

function OrderDoor(): VNode {
  return (
    <Door
      side={3}
      icon="bowl"
      title={t("Order lunch", "点一顿午餐")}
      about={t(
        "Each diner has their own goal and dislikes. Sets, coupons and the card are all weighed, and the answer comes with its proof.",
        "每个人有自己的目标和忌口。套餐、优惠券、会员卡一起算，还能证明没有更便宜的。",
      )}
    >
      <Origin of="mock" />
      <a class="button primary" href={addressOf(firstOrder)}>
        {t("Order for three", "给三个人点餐")}
      </a>
    </Door>
  );
}

function DuelDoor(): VNode {
  const start = useStartDuel();
  return (
    <Door
      side={0}
      icon="swords"
      title={t("Watch a duel", "看一场对决")}
      about={t(
        "A greedy algorithm and a beam search each order for two on ¥60. The judge prices both carts and checks every claim.",
        "贪心算法和束搜索各用 60 元给两个人点餐，裁判重新计价，核对每一句话。",
      )}
    >
      <Origin of="mock" />
      <button type="button" name="duel" class="primary" onClick={() => start.run(firstDuel)}>
        {t("Start a duel", "开始对决")}
      </button>
      <Failed failure={start.failure} />
    </Door>
  );
}

function PlayDoor(): VNode {
  const games = useGames();
  const joining = useJoin();
  return (
    <Door
      side={1}
      icon="grid"
      title={t("Play a bot", "和机器人玩一局")}
      about={t("The games that the agents play, under the same rules.", "智能体玩的游戏，你也能玩，规则完全一样。")}
    >
      <Await of={games}>
        {(all) => (
          <div class="game-buttons">
            {all.map(({ id, bots }) => (
              <button
                key={id}
                type="button"
                name="play"
                value={id}
                onClick={() => joining.run({ game: id, opponent: bots.at(-1), clock_ms: clockAgainstBots })}
              >
                <GameMark game={id} /> {gameTitle(id)}
              </button>
            ))}
          </div>
        )}
      </Await>
      <NotJoined of={joining} />
    </Door>
  );
}

function ButlerDoors(): VNode {
  const doors: [string, IconName, string, string][] = [
    ["/eat", "pin", t("What shall I eat?", "今天吃什么"), t("Three picks, with reasons.", "三家店，各有理由。")],
    [
      "/meet",
      "person",
      t("Where shall we meet?", "多人约饭"),
      t("One link, and a place that is fair to all.", "一个链接，找到对谁都公平的店。"),
    ],
    ["/weekend", "sun", t("A day out", "周末去哪儿"), t("Three routes that fit the weather.", "三条路线，都考虑了天气。")],
  ];
  return (
    <div class="tiles doors">
      {doors.map(([href, icon, title, about]) => (
        <a key={href} class="card door" data-side={4} href={href}>
          <h2>
            <Icon name={icon} />
            <span>
              {title}
              <span class="hint">{about}</span>
            </span>
          </h2>
        </a>
      ))}
    </div>
  );
}

function LatestMatches(): VNode {
  const matches = usePaged([], 4, (page, signal) => body(api.GET("/api/v1/matches", { params: { query: page }, signal })), 5000);
  return (
    <Card
      title={t("In the arena", "竞技场动态")}
      aside={<a href="/arena#connect">{t("Connect your agent", "接入你的智能体")}</a>}
    >
      <AwaitList
        of={{ ...matches, next: undefined }}
        empty={
          <Empty icon="grid">
            {t("No match yet. Play a bot above, or connect your agent.", "还没有对局。和机器人玩一局，或者接入你的智能体吧。")}
          </Empty>
        }
      >
        {(items) => <MatchList matches={items} />}
      </AwaitList>
    </Card>
  );
}
