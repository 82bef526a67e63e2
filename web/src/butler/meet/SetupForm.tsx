import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useAction } from "../../api/hooks";
import type { GroupWindow, Setup } from "../../api/schema";
import { fieldsOf, Form, NumberField, Submit, TextField, TimeField } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Failed } from "../../ui/states";
import { t } from "../../visitor/language";
import { atClock, later, tomorrowEvening } from "./times";

/** What the organiser decides of a group, when they start it or change it. */
export function SetupForm({
  initial,
  label,
  onSubmit,
}: {
  initial: Setup;
  label: string;
  onSubmit: (setup: Setup) => Promise<unknown>;
}): VNode {
  const [setup, setSetup] = useState(initial);
  const field = fieldsOf(setup, setSetup);
  const windows: GroupWindow[] = [{ from: setup.when, until: setup.until }, ...(setup.other_times ?? [])];
  const setWindows = ([first, ...other_times]: GroupWindow[]): void =>
    setSetup({ ...setup, when: first?.from ?? "", until: first?.until, other_times });
  const submit = useAction(() => onSubmit(setup));
  return (
    <Form name="setup" onSubmit={submit.run}>
      <TextField
        label={t("A title", "起个名字")}
        placeholder={t("Friday dinner", "周五聚餐")}
        {...field("title")}
        value={setup.title ?? ""}
      />
      {windows.map((window, i) => (
        <WindowFields
          key={i}
          window={window}
          onChange={(changed) => setWindows(windows.with(i, changed))}
          onRemove={windows.length > 1 ? () => setWindows(windows.toSpliced(i, 1)) : undefined}
        />
      ))}
      <button
        type="button"
        name="add-time"
        onClick={() => setWindows([...windows, { from: later(windows.at(-1)?.from || tomorrowEvening(), 24 * 60) }])}
      >
        <Icon name="plus" /> {t("Offer another time", "再加一个备选时间")}
      </button>
      <details>
        <summary>{t("People, budget and deadline", "人数、预算和截止时间")}</summary>
        <div class="fields">
          <NumberField label={t("People expected", "预计人数")} min={1} {...field("people")} />
          <NumberField label={t("Budget for all, ¥", "总预算 ¥")} min={1} {...field("budget_total")} />
          <NumberField label={t("Minutes at the table", "用餐时长（分钟）")} min={1} placeholder="90" {...field("minutes")} />
        </div>
        <TimeField label={t("Answers close", "截止时间")} type="datetime-local" {...field("deadline")} />
      </details>
      <Submit busy={submit.busy}>{label}</Submit>
      <Failed failure={submit.failure} />
    </Form>
  );
}

function WindowFields({
  window: { from, until },
  onChange,
  onRemove,
}: {
  window: GroupWindow;
  onChange: (w: GroupWindow) => void;
  onRemove?: () => void;
}): VNode {
  const end = until?.slice(-5);
  const change = (start = "", clock?: string): void =>
    onChange({ from: start, until: start && clock ? atClock(start, clock) : undefined });
  return (
    <div class="time-window">
      <TimeField
        label={t("Start", "开始")}
        name="from"
        type="datetime-local"
        required
        value={from}
        onChange={(start) => change(start, end)}
      />
      <TimeField
        label={t("If flexible, end by", "最晚结束（时间可商量时填）")}
        name="until"
        type="time"
        value={end}
        onChange={(clock) => change(from, clock)}
      />
      {onRemove && (
        <button type="button" class="quiet square" aria-label={t("Remove this time", "移除这个时间")} onClick={onRemove}>
          <Icon name="cross" />
        </button>
      )}
    </div>
  );
}
