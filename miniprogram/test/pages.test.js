// Run by "go test ./internal/minitest", which starts the servers.
const assert = require("node:assert/strict");
const http = require("node:http");
const { once } = require("node:events");
const { afterEach, test } = require("node:test");
const { Phone, switchOff } = require("./phone");

// The public server has guests off, WeChat login on and a scripted model, and the local one the reverse.
const { PUBLIC_SERVER = "", LOCAL_SERVER = "", OPERATOR_TOKEN } = process.env;
assert(PUBLIC_SERVER && LOCAL_SERVER, "run these with: go test ./internal/minitest");

afterEach(switchOff);

/** @param {string} [user] */
async function signedIn(user) {
  const phone = await new Phone(PUBLIC_SERVER, { user }).launch("/pages/login/login");
  await phone.tap("微信登录");
  await phone.sees("已登录");
  return phone;
}

/** Opens a group, and returns its share card. @param {InstanceType<typeof Phone>} host */
async function openGroup(host, times = 1) {
  await host.launch("/pages/home/home");
  await host.tap("多人约饭");
  await host.enter("title", "周末聚餐");
  await host.enter("people", "３");
  for (let i = 1; i < times; i++) await host.tap("加一个备选时间");
  await host.tap("发起");
  await host.sees("周末聚餐", "已有 0 人回答，共 3 人");
  return { card: host.page.onShareAppMessage(), board: `/pages/board/board?id=${host.saved.seats[0].id}` };
}

/** @param {string} card @param {string} name @param {string} says */
async function answered(card, name, says) {
  const guest = await new Phone(PUBLIC_SERVER).launch(card);
  await guest.enter("name", name);
  await guest.enter("says", says);
  await guest.tap("提交");
  await guest.sees("修改我的要求");
  return guest;
}

test("three people go from a share card to a confirmed dinner", async () => {
  const host = await signedIn();
  const { card, board } = await openGroup(host);
  assert(!card.path.includes(host.saved.seats[0].token));
  assert.equal(card.imageUrl, "/images/share.png");
  await host.tap("填写我的要求");
  await host.enter("name", "阿林");
  await host.tap("想吃");
  await host.tap("火锅");
  await host.tap("提交");
  await host.sees("阿林（发起人）");
  assert.equal(host.stack.filter(({ route }) => route.endsWith("board")).length, 1);

  await answered(card.path, "小周", "不能吃辣，人均 137 以内");
  const guest = await answered(card.path, "老王", "花生过敏");
  assert.equal(guest.page.onShareAppMessage().path, card.path);
  await guest.tap("生成方案");
  await guest.sees("大家都回答了", "虚构", "每个人的满意度", "自检");
  guest.lacks("137");
  guest.lacks("就定这家");
  const first = guest.page.data.board.plan.decision.options[0].place;
  await guest.tap("问问模型的意见");
  await guest.sees("模型意见（还可以）：Worth the walk", "不影响任何检查");
  await guest.tap("我有异议");
  await guest.sees(`有人提出异议：${first.name}`);
  guest.lacks("Worth the walk"); // it was about another plan

  await host.launch(board);
  const chosen = host.page.data.board.plan.decision.options[0].place;
  assert.notEqual(chosen.id, first.id);
  await host.tap("就定这家");
  await host.sees("就这么定了");
  host.lacks("导航"); // a fictional place is on no map

  await guest.launch(card.path);
  await guest.sees("就这么定了", chosen.name);
  await guest.tap("复制邀约");
  assert(guest.native.setClipboardData.data.includes(chosen.name));
  guest.refuses = ["setClipboardData"];
  await guest.tap("复制邀约");
  assert.match(guest.native.showToast.title, /没能复制/);
  await guest.tap("加入日历");
  assert(guest.native.addPhoneCalendar.startTime * 1000 > Date.now());
  await guest.tap("5★");
  assert.equal(guest.page.data.board.confirmed.ratings, 1);
});

test("a guest corrects what was read, and finds the answer again", async () => {
  const { card } = await openGroup(await signedIn(), 2);
  const guest = await new Phone(PUBLIC_SERVER).launch(card.path);
  await guest.tap("提交");
  await guest.sees("请填一个朋友认得出的名字");
  await guest.enter("name", "小周");
  await guest.enter("says", "我有过敏，最好是火锅");
  await guest.tap("去掉");
  assert.equal(guest.page.data.needs.says, "我有过敏，最好是火锅");
  assert.match(guest.native.showModal.content, /过敏/);
  await guest.enter("says", "不能吃辣，最好是火锅，不吃香菜");
  await guest.tap("希望");
  await guest.tap("去掉");
  await guest.tap("¥80");
  await guest.tap(guest.page.data.slots[0].text);
  await guest.tap("地图选点");
  await guest.tap("提交");
  const answer = () => guest.page.data.board.you.answer;
  const before = answer();
  assert.deepEqual(
    before.must.map((/** @type {{value: unknown}} */ c) => c.value),
    ["hotpot", "cilantro", 80],
  );
  assert.deepEqual([before.says, before.wish, before.free.length, before.datum], [undefined, undefined, 1, "gcj02"]);

  await guest.tap("修改我的要求");
  await guest.sees("想吃：火锅", "人均预算：¥80");
  await guest.tap("提交");
  await guest.sees("已有 1 人回答");
  assert.deepEqual(answer(), before);
});

test("the board follows others, owns up to an outage, and lets go of a deleted group", async () => {
  const host = await signedIn();
  const { card, board } = await openGroup(host);
  const { id, token, invite } = host.saved.seats[0];
  const group = `${PUBLIC_SERVER}/api/v1/groups/${id}`;
  const join = (/** @type {string} */ name) =>
    fetch(`${group}/answers`, {
      method: "POST",
      headers: { "Group-Token": invite, "Content-Type": "application/json" },
      body: JSON.stringify({ name }),
    });
  host.offline = true; // the wait that is already open still answers
  await join("<b>小周</b>");
  await host.sees("<b>小周</b>", "连不上服务器", "可能已经过时");
  host.offline = false;
  await join("老王");
  await host.sees("老王");
  host.lacks("连不上服务器");
  await host.tap("移除");
  await host.sees("已有 1 人回答");

  await host.tap("作废旧邀请");
  const fresh = host.page.onShareAppMessage();
  await (await new Phone(PUBLIC_SERVER).launch(card.path)).sees("邀请没能打开");
  await (await new Phone(PUBLIC_SERVER).launch(fresh.path)).sees("周末聚餐", "提交");

  await host.launch(board);
  await fetch(group, { method: "DELETE", headers: { "Group-Token": token } });
  await host.sees("没有这");
  assert.deepEqual(host.saved.seats, []);
});

test("a member passes on the invitation that works, and can leave", async () => {
  const host = await signedIn();
  const { card, board } = await openGroup(host);
  const guest = await answered(card.path, "小周", "不能吃辣");
  await (await host.launch(board)).tap("作废旧邀请");
  const fresh = host.page.onShareAppMessage();
  for (const { path } of [fresh, card]) {
    await (await guest.launch(path)).sees("修改我的要求");
    assert.equal(guest.page.onShareAppMessage().path, fresh.path);
  }
  await guest.tap("退出");
  assert.match(guest.native.showModal.content, /^退出这次约饭/);
  assert.deepEqual(guest.saved.seats, []);
});

test("a group opens although Amap is the chosen set", async () => {
  const host = await signedIn();
  host.saved.places = "amap";
  await (await host.launch("/pages/create/create")).tap("发起");
  await host.sees("邀请朋友");
});

test("eat asks for a login, then picks, asks back and takes a no", async () => {
  const phone = await new Phone(PUBLIC_SERVER).launch("/pages/eat/eat");
  await phone.enter("says", "我有过敏，想吃面");
  await phone.enter("when", "12:00");
  await phone.tap("帮我选");
  await phone.sees("需要先登录");
  phone.lacks("离线建议");
  await phone.tap("去登录");
  await phone.tap("微信登录");
  await phone.tap("帮我选");
  await phone.enter("reply", "花生");
  await phone.tap("回答");
  await phone.sees("虚构", "首选", /必须 · [^·]*花生/);
  await phone.tap("问问模型的意见");
  await phone.sees("模型意见（还可以）：Worth the walk");
  const first = phone.page.data.result.picks[0].place.name;
  await phone.tap("换一家");
  assert.notEqual(phone.page.data.result.picks[0].place.name, first);
  await phone.sees(/必须 · [^·]*花生/);
  await phone.tap("改回现在");
  assert.equal(phone.page.data.when, "");
});

test("an outage shows as one, and only eat falls back", async (t) => {
  const proxy = http
    .createServer((_, reply) => reply.writeHead(200).end("<html>Log in to the Wi-Fi</html>"))
    .listen(0, "127.0.0.1");
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (proxy.address());
  await (await new Phone(`http://127.0.0.1:${port}`).launch("/pages/home/home")).sees("服务暂时不可用", "不是 Fairtable 的响应");

  const phone = new Phone(LOCAL_SERVER);
  phone.offline = true;
  for (const [page, button] of [
    ["weekend", "规划路线"],
    ["create", "发起"],
    ["memory", "开启记忆"],
    ["login", "微信登录"],
    ["eat", "帮我选"],
  ]) {
    await phone.launch(`/pages/${page}/${page}`);
    await phone.tap(button);
    await phone.sees("服务暂时不可用");
    assert.equal(phone.text.includes("离线建议"), page === "eat");
  }
  await phone.sees("没有核对你的任何要求");
  await phone.enter("when", "12:00");
  phone.offline = false;
  await phone.tap("重试");
  await phone.sees("首选");
  phone.lacks("离线建议");
});

test("a storage key points it at another server", async () => {
  const phone = new Phone(PUBLIC_SERVER);
  phone.storage.set("MINIPROGRAM_API_BASE_URL", LOCAL_SERVER);
  await phone.launch("/pages/eat/eat");
  await phone.tap("帮我选");
  await phone.sees("虚构"); // with no login
  phone.lacks("问问模型的意见");
});

test("a weekend has a timeline, and says what is estimated or not known", async () => {
  const phone = await new Phone(LOCAL_SERVER).launch("/pages/weekend/weekend");
  await phone.enter("says", "想看展、喝咖啡，人均 200 以内");
  await phone.enter("date", new Date(Date.now() + 3 * 864e5).toISOString().slice(0, 10));
  await phone.enter("people", "两");
  await phone.tap("规划路线");
  await phone.sees("人数：请填整数");
  await phone.enter("people", "2");
  await phone.tap("规划路线");
  const { routes, weather } = phone.page.data.result;
  assert(weather.conservative); // this server has no forecasts
  await phone.sees("虚构", "路程为估算", weather.text, new RegExp(`\\d\\d:\\d\\d–\\d\\d:\\d\\d ${routes[0].stops[0].title}`));
  await phone.tap("复制行程");
  assert.equal(phone.native.setClipboardData.data, routes[0].invitation);
});

test("a memory follows the account to a new phone, through an expired login", async () => {
  const old = await signedIn("mei");
  await old.launch("/pages/memory/memory");
  await old.tap("开启记忆");
  await old.tap("添加");
  await old.tap("花生");
  await old.tap("记住");
  await old.sees("跟随你的微信账号", "忘掉");

  const phone = await signedIn("mei");
  const { login } = phone.saved;
  await fetch(`${PUBLIC_SERVER}/api/v1/logins/current`, { method: "DELETE", headers: { Authorization: `Bearer ${login}` } });
  await phone.launch("/pages/eat/eat");
  await phone.enter("when", "12:00");
  await phone.tap("帮我选");
  await phone.sees(/必须 · [^·]*花生/);
  assert.notEqual(phone.saved.login, login);
  const { name } = phone.page.data.result.picks[0].place;
  await phone.tap("吃了这家");
  await phone.launch("/pages/memory/memory");
  await phone.tap("4★");
  await phone.tap("暂停");
  await phone.sees(name, "已暂停");
  await phone.tap("复制为 JSON");
  assert.equal(JSON.parse(phone.native.setClipboardData.data).meals[0].rating, 4);
  await phone.tap("全部删除");
  await phone.sees("现在什么都没有记");

  await old.launch("/pages/eat/eat");
  await old.tap("帮我选");
  await old.sees("你的记忆已被删除");
  await old.launch("/pages/login/login");
  await old.tap("退出登录");
  assert.equal(old.saved.login, "");
});

test("an invitation works when a login cannot be renewed", async () => {
  const host = await signedIn();
  const { card } = await openGroup(host);
  await fetch(`${PUBLIC_SERVER}/api/v1/logins/current`, {
    method: "DELETE",
    headers: { Authorization: `Bearer ${host.saved.login}` },
  });
  host.user = "x".repeat(300); // the server refuses such a code
  await (await host.launch(card.path)).sees("周末聚餐", "提交");
  await host.launch("/pages/create/create");
  await host.tap("发起");
  await host.sees("wx.login");
});

test("in English, real places get directions and their gaps are unknown", async () => {
  const imported = await fetch(`${LOCAL_SERVER}/api/v1/places`, {
    method: "POST",
    headers: { Authorization: `Bearer ${OPERATOR_TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify({
      name: "office",
      datum: "gcj02",
      text: "name,lat,lon,cuisine\nCorner Noodles,23.129,113.327,noodles\n",
    }),
  });
  assert.equal(imported.status, 201, await imported.text());
  const phone = await new Phone(LOCAL_SERVER, { language: "en" }).launch("/pages/home/home");
  await phone.sees("Places: office");
  await phone.tap("What shall I eat?");
  await phone.tap("¥50");
  await phone.tap("Map");
  await phone.tap("Pick for me");
  await phone.sees("Corner Noodles", "Budget unknown", "Ask before you go", "(estimated)");
  phone.lacks("fictional");
  await phone.tap("Directions");
  assert(Math.abs(phone.native.openLocation.longitude - 113.327) < 1e-5);
  await phone.launch("/pages/login/login");
  await phone.tap("Sign in with WeChat");
  await phone.sees("this server has no WeChat login");
});
