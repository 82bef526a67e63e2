const advice = require("../../lib/advice");
const { call } = require("../../lib/api");
const { Problem, isProblem } = require("../../lib/http");
const { t } = require("../../lib/lang");
const saved = require("../../lib/saved");
const screen = require("../../lib/screen");
const { groupCard } = require("../../lib/share");

const WAIT_MS = 15000;
const RETRY_MS = 3000;
const HOUR_MS = 3600 * 1000;

const objections = /** @type {const} */ ([
  ["cannot_eat", t("I cannot eat there", "我吃不了")],
  ["too_dear", t("Too expensive", "太贵")],
  ["too_far", t("Too far", "太远")],
  ["wrong_time", t("The time does not suit", "时间不合适")],
  ["other_cuisine", t("I would like other food", "想换个口味")],
  ["other", t("Another reason", "其他原因")],
]);

/** @param {string} id */
function seatIn(id) {
  const seat = saved.seat(id);
  if (seat) return seat;
  throw new Problem("no-seat", t("Open this group from its card in the chat.", "请从聊天里的卡片进入这次约饭。"));
}

/** What every call about a group sends. @param {string} id */
const keyOf = (id) => ({ params: { id }, group: seatIn(id).token });

/** @type {(board: Board | null) => number | undefined} */
const planOf = (board) => (board && board.plan ? board.plan.number : undefined);

Page({
  ...screen.handlers,
  data: {
    ...screen.data,
    id: "",
    board: /** @type {Board | null} */ (null),
    lost: /** @type {Trouble | null} */ (null),
    hasModel: false,
    advice: advice.none,
  },
  /** Counts showings and hidings, so that a watch from an earlier one stops. */
  showing: 0,

  onLoad({ id = "" }) {
    this.setData({ id });
    advice.offer(this);
  },
  onShow() {
    this.watch(++this.showing);
  },
  onHide() {
    this.showing++;
  },
  onUnload() {
    this.showing++;
  },

  /** Keeps the board up to date while the page is on show: each call waits for the next revision. @param {number} showing */
  async watch(showing) {
    for (let wait = 0; showing === this.showing;) {
      try {
        const params = { id: this.data.id, after: this.data.board ? this.data.board.revision : 0, wait_ms: wait };
        const board = await call("GET /groups/{id}", { ...keyOf(this.data.id), params });
        if (showing === this.showing) this.show(board);
        wait = WAIT_MS;
      } catch (error) {
        if (showing !== this.showing) return;
        this.setData({ lost: screen.troubleOf(error) });
        if (isProblem(error, "no-seat", "no-such-group")) {
          saved.dropSeat(this.data.id);
          return this.setData({ board: null });
        }
        wait = 0;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  },

  /** @param {Board} board */
  show(board) {
    if (this.data.board && board.revision < this.data.board.revision) return;
    saved.keepSeat(board, seatIn(this.data.id));
    const samePlan = planOf(board) === planOf(this.data.board);
    this.setData({ board, lost: null, advice: samePlan ? this.data.advice : advice.none });
  },

  /** @param {() => Promise<Board>} change */
  change(change) {
    return screen.attempt(this, async () => this.show(await change()));
  },

  fill() {
    wx.navigateTo({ url: `/pages/fill/fill?id=${this.data.id}` });
  },
  plan() {
    return this.change(() => call("POST /groups/{id}/plan", keyOf(this.data.id)));
  },
  advise() {
    return screen.attempt(this, async () => {
      const { id, board } = this.data;
      const given = await call("POST /groups/{id}/advice", { ...keyOf(id), params: { id, lang: advice.language } });
      if (planOf(board) === planOf(this.data.board)) this.setData({ advice: advice.shown(given) });
    });
  },
  relent() {
    return this.change(() => call("DELETE /groups/{id}/objections", keyOf(this.data.id)));
  },
  reopen() {
    return this.change(() => call("DELETE /groups/{id}/confirmation", keyOf(this.data.id)));
  },

  /** @param {Tap<{id: string}>} event */
  object(event) {
    const place_id = event.currentTarget.dataset.id;
    wx.showActionSheet({
      itemList: objections.map(([, text]) => text),
      success: ({ tapIndex }) =>
        this.change(() =>
          call("POST /groups/{id}/objections", { ...keyOf(this.data.id), body: { place_id, reason: objections[tapIndex][0] } }),
        ),
    });
  },

  /** @param {Tap<{id: string, plan: number}>} event */
  confirm(event) {
    const { id, plan } = event.currentTarget.dataset;
    return this.change(() => call("POST /groups/{id}/confirmation", { ...keyOf(this.data.id), body: { plan, place_id: id } }));
  },

  /** @param {Tap<{rating: number}>} event */
  rate(event) {
    const { rating } = event.currentTarget.dataset;
    return this.change(
      async () => (await call("POST /groups/{id}/feedback", { ...keyOf(this.data.id), body: { rating } })).group,
    );
  },

  extend() {
    const { board } = this.data;
    const deadline = new Date(Date.now() + HOUR_MS).toISOString().replace(/\.\d+/, "");
    return board && this.change(() => call("PUT /groups/{id}", { ...keyOf(this.data.id), body: { ...board.setup, deadline } }));
  },

  async reinvite() {
    const question = t("Cards already sent will stop working. Members stay.", "已经发出的卡片会失效，已加入的人不受影响。");
    if (!(await screen.agreed(question))) return;
    await screen.attempt(this, async () => {
      const { token: invite } = await call("POST /groups/{id}/invitation", keyOf(this.data.id));
      if (this.data.board) saved.keepSeat(this.data.board, { ...seatIn(this.data.id), invite });
      wx.showToast({ title: t("Send the card again", "请重新发送卡片"), icon: "none" });
    });
  },

  /** @param {Tap<{id: number, name: string}>} event */
  async remove(event) {
    const { id: member, name } = event.currentTarget.dataset;
    const leaving = this.data.board && this.data.board.role !== "organiser";
    const question = leaving
      ? t("Leave the group, and delete your answer?", "退出这次约饭，并删除你的回答？")
      : t(`Take ${name} out, with their answer?`, `把 ${name} 移出这次约饭，并删除对方的回答？`);
    if (!(await screen.agreed(question))) return;
    await screen.attempt(this, async () => {
      await call("DELETE /groups/{id}/members/{member}", { ...keyOf(this.data.id), params: { id: this.data.id, member } });
      if (leaving) this.leave();
    });
  },

  async erase() {
    const question = t("Delete the group and every answer, for good?", "删除这次约饭和所有人的回答？删除后无法恢复。");
    if (!(await screen.agreed(question))) return;
    await screen.attempt(this, async () => {
      await call("DELETE /groups/{id}", keyOf(this.data.id));
      this.leave();
    });
  },

  leave() {
    saved.dropSeat(this.data.id);
    wx.reLaunch({ url: "/pages/home/home" });
  },

  onShareAppMessage() {
    const seat = saved.seat(this.data.id);
    return groupCard(this.data.board, seat && seat.invite);
  },
});
