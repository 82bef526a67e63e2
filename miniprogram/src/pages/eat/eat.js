const advice = require("../../lib/advice");
const { call } = require("../../lib/api");
const { t } = require("../../lib/lang");
const needs = require("../../lib/needs");
const { offlinePicks } = require("../../lib/offline");
const { showOnMap } = require("../../lib/places");
const saved = require("../../lib/saved");
const screen = require("../../lib/screen");
const { appCard } = require("../../lib/share");

Page({
  ...screen.handlers,
  data: {
    ...screen.data,
    needs: needs.none,
    start: /** @type {Start} */ ({}),
    when: "",
    reply: "",
    replies: /** @type {{topic: string, text: string}[]} */ ([]),
    not: /** @type {string[]} */ ([]),
    result: /** @type {Picks | null} */ (null),
    offline: /** @type {string[]} */ ([]),
    remembers: false,
    hasModel: false,
    advice: advice.none,
  },

  onLoad() {
    advice.offer(this);
  },

  /** @param {{not: string[], replies: {topic: string, text: string}[]}} said What was said of earlier picks. */
  pick(said, advised = false) {
    return screen.attempt(this, async () => {
      const { needs, start, when } = this.data;
      try {
        const result = await call("POST /picks", {
          body: { ...needs, ...start, ...said, when, places: saved.read().places, advice: advised ? advice.language : undefined },
          remember: true,
        });
        this.setData(
          { ...said, result, advice: advice.shown(result.advice), reply: "", offline: [], remembers: Boolean(saved.memory()) },
          () => wx.pageScrollTo({ selector: "#result" }),
        );
      } catch (error) {
        if (screen.troubleOf(error).outage) this.setData({ result: null, offline: offlinePicks() });
        throw error;
      }
    });
  },

  // Replies stay, since one may name an allergy.
  ask() {
    this.setData({ result: null, offline: [] });
    return this.pick({ not: [], replies: this.data.replies });
  },

  advise() {
    return this.pick({ not: this.data.not, replies: this.data.replies }, true);
  },

  answer() {
    const { result, reply, replies, not } = this.data;
    if (result && result.question) this.pick({ not, replies: [...replies, { topic: result.question.topic, text: reply }] });
  },

  /** @param {Tap} event */
  dropReply(event) {
    this.setData({ replies: this.data.replies.filter((_, i) => i !== event.currentTarget.dataset.index) });
  },

  /** @param {Tap<{id: string}>} event */
  turnDown(event) {
    return this.pick({ not: [...this.data.not, event.currentTarget.dataset.id], replies: this.data.replies });
  },

  /** @param {Tap<{name: string}>} event */
  record(event) {
    return screen.attempt(this, async () => {
      await call("POST /memory/changes", {
        body: { ate: event.currentTarget.dataset.name, places: saved.read().places },
        remember: true,
      });
      wx.showToast({ title: t("Remembered", "记下了") });
    });
  },

  /** @param {Tap} event */
  navigate(event) {
    const { index } = event.currentTarget.dataset;
    const { result } = this.data;
    const map = result && result.kits[index].map;
    if (map) showOnMap(result.picks[index].place, map);
  },

  onShareAppMessage: appCard,
});
