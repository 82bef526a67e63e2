// The opinions of the server's model, which are shown beside the rules' result and change none of it.
const { send } = require("./http");
const { en, t } = require("./lang");

/** @type {"en" | "zh"} */
const language = en ? "en" : "zh";

const none = { note: "", opinions: /** @type {string[]} */ ([]) };

/** @type {Record<string, string>} */
const fits = { good: t("a good fit", "很合适"), fair: t("a fair fit", "还可以"), poor: t("a poor fit", "不太合适") };

/** Sets a page's hasModel. In an outage the model is just not offered. @param {{setData(changes: object): void}} page */
function offer(page) {
  send("GET /me", {}).then(
    (me) => page.setData({ hasModel: Boolean(me.butler_model) }),
    () => {},
  );
}

/** Gives a labelled line for each option. @param {Picks["advice"]} advice */
function shown({ note = "", opinions = [] } = {}) {
  return {
    note,
    opinions: opinions.map(({ fit, explanation }) => {
      const verdict = fits[fit] || t("cannot tell", "说不准");
      return t(`A model's opinion (${verdict}): ${explanation}`, `模型意见（${verdict}）：${explanation}`);
    }),
  };
}

module.exports = { language, none, offer, shown };
