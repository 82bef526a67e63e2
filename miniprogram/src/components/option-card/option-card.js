const clock = require("../../lib/clock");
const { en, t } = require("../../lib/lang");
const { nameOf } = require("../../lib/places");

const modes = {
  walk: t("on foot", "步行"),
  bike: t("by bike", "骑车"),
  transit: t("by transit", "公交地铁"),
  drive: t("by car", "开车"),
};

/** @param {Picks["picks"][number]["members"][number]} member */
function outcome({ name, satisfaction, trip, missed, unknown }) {
  const notes = [
    trip
      ? t(`about ${trip.minutes} min ${modes[trip.mode]} (estimated)`, `${modes[trip.mode]}约 ${trip.minutes} 分钟（估算）`)
      : "",
    missed.length ? t(`not met: ${missed.join(", ")}`, `没满足：${missed.join("、")}`) : "",
    unknown.length ? t(`unknown: ${unknown.join(", ")}`, `未知：${unknown.join("、")}`) : "",
  ];
  return { name, satisfaction, note: notes.filter(Boolean).join(" · ") };
}

Component({
  properties: { option: Object, best: Boolean, fictional: Boolean, alone: Boolean },
  data: { en, name: "", when: "", outcomes: /** @type {ReturnType<typeof outcome>[]} */ ([]) },
  observers: {
    /** @param {Picks["picks"][number] | null} option */
    option(option) {
      if (!option) return;
      this.setData({
        name: nameOf(option.place),
        when: `${option.start.slice(5, 10)} ${clock.hours(option)}`,
        outcomes: option.members.map(outcome),
      });
    },
  },
});
