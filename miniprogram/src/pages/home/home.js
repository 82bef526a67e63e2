const { call } = require("../../lib/api");
const { t } = require("../../lib/lang");
const saved = require("../../lib/saved");
const screen = require("../../lib/screen");
const { appCard } = require("../../lib/share");

Page({
  ...screen.handlers,
  data: {
    ...screen.data,
    entries: [
      { page: "eat", title: t("What shall I eat?", "今天吃什么"), text: t("One sentence, three places", "说一句话，挑三家店") },
      {
        page: "create",
        title: t("Where shall we meet?", "多人约饭"),
        text: t("Everybody says what they need, and nobody is left out", "各说各的要求，不委屈任何一个人"),
      },
      {
        page: "weekend",
        title: t("A day out", "周末去哪儿"),
        text: t("Routes that fit the weather and the budget", "看天气、算预算，排好一天的路线"),
      },
      {
        page: "memory",
        title: t("Memory", "管家的记忆"),
        text: t("See, pause or delete what is remembered", "记住了什么，随时查看、暂停或删除"),
      },
    ],
    groups: /** @type {{id: string, title: string, times: string}[]} */ ([]),
    sets: /** @type {Reply<"GET /places">["items"]} */ ([]),
    set: 0,
    signedIn: false,
  },

  onShow() {
    this.setData({
      groups: saved.seats().map(({ id, title, times }) => ({ id, title, times })),
      signedIn: Boolean(saved.read().login),
    });
    screen.attempt(this, async () => {
      const { items: sets } = await call("GET /places");
      const set = sets.findIndex(({ id }) => id === saved.read().places);
      if (set < 0) saved.write({ places: "" });
      this.setData({ sets, set: Math.max(set, 0) }); // the server lists its default first
    });
  },

  /** @param {Entry} event */
  chooseSet(event) {
    const set = Number(event.detail.value);
    saved.write({ places: this.data.sets[set].default ? "" : this.data.sets[set].id });
    this.setData({ set });
  },

  /** @param {Tap<{url: string}>} event */
  go(event) {
    wx.navigateTo({ url: event.currentTarget.dataset.url });
  },

  onShareAppMessage: appCard,
});
