// Where a share card lands, and where a member changes their answer.
const { call, keepMemory } = require("../../lib/api");
const clock = require("../../lib/clock");
const { Problem, isProblem } = require("../../lib/http");
const { t } = require("../../lib/lang");
const needs = require("../../lib/needs");
const saved = require("../../lib/saved");
const screen = require("../../lib/screen");
const { groupCard } = require("../../lib/share");

const USUAL_MINUTES = 90;

/**
 * The proposed times, each ticked unless an earlier answer left it out.
 * @type {(board: Board) => {from: string, until: string, text: string, on: boolean}[]}
 */
function slotsOf({ setup, you }) {
  const free = (you && you.answer.free) || [];
  return [{ from: setup.when, until: setup.until }, ...(setup.other_times || [])].map(({ from, until }) => ({
    from,
    until: until || clock.later(from, setup.minutes || USUAL_MINUTES),
    text: clock.dayAndTime(from),
    on: !free.length || free.some((window) => window.from === from),
  }));
}

/**
 * Which invitation this phone should pass on. The organiser may have replaced either, so the card's wins only if it works.
 * @type {(id: string, held: string, fromCard: string) => Promise<string>}
 */
async function invitationToKeep(id, held, fromCard) {
  if (!fromCard || fromCard === held) return held;
  return call("GET /groups/{id}", { params: { id }, group: fromCard }).then(
    () => fromCard,
    () => held,
  );
}

Page({
  ...screen.handlers,
  data: {
    ...screen.data,
    board: /** @type {Board | null} */ (null),
    group: { id: "", token: "" },
    invite: "",
    name: "",
    needs: needs.none,
    start: /** @type {Start} */ ({}),
    slots: /** @type {ReturnType<typeof slotsOf>} */ ([]),
    discreet: false,
    remember: false,
  },

  onLoad({ id = "", invite = "" }) {
    return screen.attempt(this, () => this.load(id, invite));
  },

  /** @type {(id: string, invite: string) => Promise<void>} */
  async load(id, invite) {
    const seat = saved.seat(id);
    const token = seat ? seat.token : invite;
    if (!id || !token)
      throw new Problem(
        "no-invitation",
        t("This invitation is incomplete. Ask for the card again.", "邀请不完整，请让朋友重新发一次卡片。"),
      );
    let board;
    try {
      board = await call("GET /groups/{id}", { params: { id }, group: token });
    } catch (error) {
      if (!seat || !invite || !isProblem(error, "no-such-group")) throw error;
      saved.dropSeat(id); // they were removed, and may join again
      return this.load(id, invite);
    }
    const kept = seat ? await invitationToKeep(id, seat.invite, invite) : invite;
    if (seat) saved.keepSeat(board, { token, invite: kept });
    if (seat && invite && (board.you || board.state !== "open"))
      return void wx.redirectTo({ url: `/pages/board/board?id=${id}` });
    this.show(board, token, kept);
  },

  /** Fills the form with the earlier answer, if there is one. @type {(board: Board, token: string, invite: string) => void} */
  show(board, token, invite) {
    /** @type {Answer} */
    const answer = board.you ? board.you.answer : { name: saved.read().name, remember: Boolean(saved.memory()) };
    const { name, says = "", must = [], wish = [], from, datum, remember = false } = answer;
    this.setData({
      board,
      name,
      remember,
      group: { id: board.id, token },
      invite,
      needs: { says, must, wish },
      start: from ? { from, datum } : {},
      slots: slotsOf(board),
      discreet: answer.private === "all",
    });
  },

  /** @param {Tap} event */
  toggleSlot(event) {
    this.setData({
      slots: this.data.slots.map((slot, i) => (i === event.currentTarget.dataset.index ? { ...slot, on: !slot.on } : slot)),
    });
  },

  /** @returns {Answer} */
  answer() {
    const { name, needs, start, slots, discreet, remember } = this.data;
    const free = slots.filter((slot) => slot.on).map(({ from, until }) => ({ from, until }));
    if (!name.trim()) throw new Problem("no-name", t("Give a name that your friends know.", "请填一个朋友认得出的名字。"));
    if (!free.length) throw new Problem("no-time", t("Tick at least one time.", "请至少选一个能来的时间。"));
    return {
      name,
      ...needs,
      ...start,
      free: free.length < slots.length ? free : [],
      private: discreet ? "all" : "budget",
      remember,
    };
  },

  submit() {
    return screen.attempt(this, async () => {
      const {
        group: { id, token },
        invite,
        remember,
        name,
      } = this.data;
      const receipt = await call("POST /groups/{id}/answers", { params: { id }, group: token, body: this.answer(), remember });
      saved.keepSeat(receipt.group, { token: receipt.token || token, invite });
      saved.write({ name });
      await keepMemory(receipt.memory_token);
      if (receipt.notes && receipt.notes.length) await screen.tell(receipt.notes.join("\n"));
      const below = getCurrentPages().slice(-2, -1)[0];
      if (below && below.route === "pages/board/board" && below.options.id === id) wx.navigateBack();
      else wx.redirectTo({ url: `/pages/board/board?id=${id}` });
    });
  },

  onShareAppMessage() {
    return groupCard(this.data.board, this.data.invite);
  },
});
