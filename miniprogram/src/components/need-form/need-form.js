// A sentence, some taps, or both. Each change is sent up as Needs.
const { call } = require("../../lib/api");
const { en } = require("../../lib/lang");
const needs = require("../../lib/needs");
const { tell, troubleOf } = require("../../lib/screen");

/** @typedef {import("../../lib/needs").Item} Item */

Component({
  properties: {
    purpose: { type: String, value: "meal" },
    hint: String,
    initial: Object,
    /** A group's id and token. With them, the sentence is read back for correction. */
    group: Object,
  },
  data: {
    en,
    says: "",
    items: /** @type {Item[]} */ ([]),
    /** What the sentence was read as. These are not sent unless one is corrected. */
    heard: /** @type {Item[]} */ ([]),
    unread: /** @type {string[]} */ ([]),
    ask: "",
    question: "",
    failure: "",
    tabs: /** @type {Field[]} */ ([]),
    tab: 0,
    values: /** @type {{value: string | number, text: string, on: boolean}[]} */ ([]),
  },
  lifetimes: {
    attached() {
      const { says = "", must = [], wish = [] } = /** @type {Partial<Needs>} */ (this.data.initial || {});
      this.setData({
        says,
        items: [...must.map((c) => needs.itemOf([], c, true)), ...wish.map((c) => needs.itemOf([], c, false))],
      });
      this.load();
      this.read();
    },
  },
  methods: {
    async load() {
      try {
        const fields = needs.labelled((await call("GET /needs")).items, this.data.purpose);
        const kinds = needs.offered[/** @type {keyof typeof needs.offered} */ (this.data.purpose)];
        this.setData({ failure: "", tabs: kinds.flatMap((kind) => fields.filter((field) => field.kind === kind)) });
        this.show(this.data.items.map((item) => needs.itemOf(fields, item.constraint, item.must)));
      } catch (error) {
        this.setData({ failure: troubleOf(error).message });
      }
    },

    /** @param {Item[]} items */
    show(items) {
      const field = this.data.tabs[this.data.tab];
      const values = (field ? needs.valuesOf(field) : []).map((value) => ({
        value,
        text: needs.valueText(field, value),
        on: items.some((item) => needs.isFor(item, field.kind, value)),
      }));
      this.setData({ items, values });
    },

    /** @param {Item[]} items */
    change(items) {
      this.show(items);
      this.triggerEvent("change", { value: needs.needsOf(this.data.says, items) });
    },

    /** @param {Entry} event */
    type(event) {
      this.setData({ says: event.detail.value, heard: [], unread: [], question: "" });
      this.change(this.data.items);
    },

    async read() {
      const { says: text, group } = this.data;
      if (!group || !text.trim()) return;
      try {
        const read = await call("POST /groups/{id}/readings", { params: { id: group.id }, group: group.token, body: { text } });
        if (text !== this.data.says) return;
        const heard = read.needs.map(({ constraint, text }) => ({ constraint, text, must: constraint.strength === "must" }));
        this.setData({ heard, unread: read.unread, ask: read.ask || "", question: read.question || "", failure: "" });
      } catch (error) {
        this.setData({ failure: troubleOf(error).message });
      }
    },

    /**
     * Correcting what the sentence was read as leaves only its unread part as words.
     * @param {number} index Among the items, and then what was heard.
     * @param {(item: Item) => Item[]} replace
     */
    correct(index, replace) {
      let { items } = this.data;
      if (index >= items.length) {
        // An allergy that has no name yet is in the sentence alone, and would be lost.
        if (this.data.ask === "allergy") return void tell(this.data.question);
        items = [...items, ...this.data.heard];
        this.setData({ says: this.data.unread.join("\n"), heard: [] });
      }
      this.change(items.flatMap((item, i) => (i === index ? replace(item) : [item])));
    },

    /** @param {Tap} event */
    flip(event) {
      // The butler never trades an allergy away.
      this.correct(event.currentTarget.dataset.index, (item) => [
        { ...item, must: !item.must || item.constraint.kind === "allergy" },
      ]);
    },

    /** @param {Tap} event */
    drop(event) {
      this.correct(event.currentTarget.dataset.index, () => []);
    },

    /** @param {Tap} event */
    openTab(event) {
      this.setData({ tab: event.currentTarget.dataset.index });
      this.show(this.data.items);
    },

    /** @param {Tap} event */
    pick(event) {
      const { items, tabs, tab, values } = this.data;
      this.change(needs.toggled(items, tabs[tab], values[event.currentTarget.dataset.index].value));
    },

    /** @param {Entry} event */
    pickTime(event) {
      this.change(needs.toggled(this.data.items, this.data.tabs[this.data.tab], event.detail.value));
    },
  },
});
