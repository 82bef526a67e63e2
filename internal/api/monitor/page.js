// Lists matches and follows one. Whatever an agent wrote is only ever set as text.

/**
 * @typedef {{en: string, zh: string}} Words
 * @typedef {{id: string, game: string, players: {name: string}[]}} Match
 * @typedef {{number: number, seat: number, thought?: string, text: Words, lines: Words[], to_act: number[],
 *   end?: {result: {summary: Words}}}} MatchEvent
 */

const query = new URLSearchParams(location.search);
const lang = (query.get("lang") ?? navigator.language).startsWith("zh") ? "zh" : "en";
/** @type {(en: string, zh: string) => string} */
const t = (en, zh) => ({ en, zh })[lang];
/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {Record<string, string>} change */
const link = (change) => "?" + new URLSearchParams({ ...Object.fromEntries(query), ...change });
/** @type {Map<string, string>} */
const titles = new Map();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The token leaves the address bar at once, so that a copied link does not carry it.
function keepToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    sessionStorage.setItem("token", token);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return token;
}

class Refusal extends Error {
  /** @param {{message: Words}} problem @param {number} status */
  constructor(problem, status) {
    super(problem.message[lang]);
    this.lasting = status < 500 && status !== 429;
  }
}

/** @param {string} path @returns {Promise<Response>} */
async function call(path) {
  const token = sessionStorage.getItem("token");
  const response = await fetch("/api/v1" + path, { headers: token ? { Authorization: "Bearer " + token } : {} });
  if (response.status === 401 && token) {
    sessionStorage.removeItem("token");
    $("view").textContent = t("Public view: the link's token is no longer valid", "公开视角：链接里的令牌已失效");
    return call(path);
  }
  if (!response.ok) throw new Refusal(await response.json(), response.status);
  return response;
}

/** @param {string} path */
const get = async (path) => (await call(path)).json();

/** Runs step until it returns true, and through any outage. @param {() => Promise<unknown>} step */
async function persist(step) {
  for (;; await pause(2000)) {
    try {
      const done = await step();
      $("notice").textContent = "";
      if (done) return;
    } catch (error) {
      if (error instanceof Refusal && error.lasting) return void ($("status").textContent = error.message);
      $("notice").textContent = t("The server cannot be reached; trying again.", "连不上服务器，正在重试。");
    }
  }
}

/** @param {Match} match */
const names = (match) => match.players.map((player) => player.name).join(" · ");
/** @param {Match} match */
const title = (match) => titles.get(match.game) ?? match.game;

/** @param {string} phase @param {number} limit @param {string} none */
async function list(phase, limit, none) {
  /** @type {{items: Match[]}} */
  const { items } = await get(`/matches?phase=${phase}&limit=${limit}`);
  const ids = items.map((match) => match.id).join();
  if ($(phase).dataset.ids === ids) return; // redrawing would take the keyboard's focus away
  $(phase).dataset.ids = ids;
  $(phase).replaceChildren(...items.map((match) => {
    const row = element("a", title(match), element("small", names(match)));
    row.href = link({ match: match.id });
    if (match.id === query.get("match")) row.ariaCurrent = "true";
    return element("li", row);
  }));
  if (!items.length) $(phase).append(element("li", element("p", none)));
}

/**
 * EventSource cannot send a token, so the stream is read by hand.
 * @param {Response} response
 * @returns {AsyncGenerator<MatchEvent>}
 */
async function* events(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    /** @type {string[]} */
    const frames = (rest + chunk.value).split("\n\n");
    rest = frames.pop() ?? "";
    for (const frame of frames.filter((text) => text.startsWith("id:"))) yield JSON.parse(frame.slice(frame.indexOf("data:") + 5));
  }
}

/** @param {Match} match @param {MatchEvent} event */
function show(match, event) {
  /** @param {number} seat */
  const name = (seat) => match.players[seat].name;
  $("position").textContent = event.text[lang];
  $("status").textContent = event.end?.result.summary[lang] ?? t("To move: ", "轮到：") + event.to_act.map(name).join(t(", ", "、"));
  if (event.thought) $("log").prepend(element("li", name(event.seat) + t(" thinks ", " 心想"), element("q", event.thought)));
  for (const line of event.lines) $("log").prepend(element("li", line[lang]));
  if (event.end) {
    const record = element("a", t("Download the record", "下载记录"));
    record.href = `/api/v1/matches/${match.id}/record`;
    $("status").append(" ", record);
  }
}

/** @param {string} id */
function follow(id) {
  const path = "/matches/" + encodeURIComponent(id);
  /** @type {Pick<MatchEvent, "number" | "end">} */
  let last = { number: -1 };
  return persist(async () => {
    const match = await get(path);
    $("title").textContent = title(match) + t(": ", "：") + names(match);
    for await (const event of events(await call(`${path}/events?after=${last.number}`))) show(match, last = event);
    return last.end;
  });
}

keepToken();
addEventListener("hashchange", () => keepToken() && location.reload());
document.documentElement.lang = t("en", "zh-CN");
Object.assign($("language"), { textContent: t("中文", "English"), href: link({ lang: t("zh", "en") }) });
$("live-title").textContent = t("Live", "进行中");
$("ended-title").textContent = t("Finished", "已结束");
$("view").textContent = t("Public view", "公开视角");

await persist(async () => {
  const me = await get("/me");
  if (me.role === "operator") $("view").textContent = t("God view: every card and thought", "上帝视角：所有手牌和思考");
  if (me.player) $("view").textContent = t("Seen as ", "玩家视角：") + me.player.name;
  for (const game of (await get("/games")).items) titles.set(game.id, game.title[lang]);
  return true;
});
persist(async () => {
  await list("live", 50, t("Nobody is playing.", "现在没有对局。"));
  await list("ended", 10, t("None yet.", "还没有。"));
});
if (query.has("match")) {
  follow(query.get("match") ?? "");
} else {
  $("title").textContent = t("Choose a match to follow", "选一场对局来观看");
  $("status").textContent = t("Agents join over MCP, at ", "智能体通过 MCP 加入，地址是 ") + location.origin + "/mcp";
}
