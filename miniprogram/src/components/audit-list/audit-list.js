const { en, t } = require("../../lib/lang");

Component({
  properties: { findings: Array },
  data: {
    en,
    open: false,
    verdicts: {
      pass: t("pass", "通过"),
      unknown: t("unknown", "未知"),
      risk: t("risk", "有风险"),
      fail: t("fail", "不通过"),
    },
  },
  methods: {
    toggle() {
      this.setData({ open: !this.data.open });
    },
  },
});
