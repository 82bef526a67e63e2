import type { ComponentChildren, VNode } from "preact";

import type { DinerWishes, Menu } from "../api/schema";
import { fieldsOf, NumberField, Select, TextField, type Choice } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { joined, t } from "../visitor/language";
import { nutrients } from "./limits";
import { wordName } from "./menu";
import { Words } from "./Words";

type PlateWishes = Omit<DinerWishes, "name" | "budget_yuan">;

interface Props<W> {
  menu: Menu;
  value: W;
  onChange: (wishes: W) => void;
}

/** `letter` is the name of a diner who is given none. */
export function DinerForm({ letter, onRemove, ...props }: Props<DinerWishes> & { letter: string; onRemove?: () => void }): VNode {
  const { value, onChange } = props;
  const called = value.name || letter;
  return (
    <PlateForm
      {...props}
      label={called}
      budget={{ value: value.budget_yuan, onChange: (budget_yuan) => onChange({ ...value, budget_yuan }) }}
      after={
        <button
          type="button"
          name="remove-diner"
          class="quiet square"
          disabled={!onRemove}
          aria-label={t(`Remove ${called}`, `移除 ${called}`)}
          onClick={onRemove}
        >
          <Icon name="cross" />
        </button>
      }
    >
      <TextField
        label={t("Name", "称呼")}
        name="name"
        placeholder={letter}
        value={value.name ?? ""}
        onChange={(typed) => onChange({ ...value, name: typed || undefined })}
      />
    </PlateForm>
  );
}

function goalChoices(current: string[]): Choice<string>[] {
  const goals: Choice<string>[] = [
    ["", t("None", "不限")],
    ["balanced", t("Balanced", "均衡")],
    ["protein", t("High protein", "高蛋白")],
    ["low-cal", t("Low calorie", "低卡")],
    ["low-sodium", t("Low sodium", "低钠")],
    ["low-fat", t("Low fat", "低脂")],
    ["low-carb", t("Low carb", "低碳水")],
  ];
  // A sentence or a team's file may give one diner several.
  const name = (goal: string): string => goals.find(([id]) => id === goal)?.[1] ?? goal;
  return goals.some(([id]) => id === current.join()) ? goals : [...goals, [current.join(), joined(current.map(name))]];
}

type Figure = { [K in keyof PlateWishes]-?: NonNullable<PlateWishes[K]> extends number ? K : never }[keyof PlateWishes];

function figures(): [Figure, string][] {
  return [
    ...nutrients().flatMap(({ id, name, unit }): [Figure, string][] => [
      [`${id}_min`, `${name} ≥ (${unit})`],
      [`${id}_max`, `${name} ≤ (${unit})`],
    ]),
    ["max_pieces", t("Most pieces", "最多几件")],
  ];
}

// The others are shown only once a sentence or a file has set them.
const usualFigures: Figure[] = ["kcal_min", "kcal_max", "protein_min", "sodium_max"];

export function saysAnything(wishes: PlateWishes): boolean {
  return ["goals", "exclude", "tags", "likes", "at_most", ...figures().map(([id]) => id)].some((wish) => wish in wishes);
}

function furtherWishes(wishes: PlateWishes): number {
  return [wishes.tags, wishes.likes, wishes.at_most, ...figures().map(([id]) => wishes[id])].filter((wish) => wish !== undefined)
    .length;
}

interface OwnBudget {
  value: number | undefined;
  onChange: (yuan: number | undefined) => void;
}

/** What one plate, or every plate, is held to. Its children say whose. */
export function PlateForm<W extends PlateWishes>(
  props: Props<W> & { label: string; children: ComponentChildren; after?: VNode; budget?: OwnBudget },
): VNode {
  const { menu, value, onChange } = props;
  const field = fieldsOf<PlateWishes>(value, (changed) => onChange({ ...value, ...changed }));
  const goals = value.goals ?? [];
  const further = furtherWishes(value) + (props.budget?.value === undefined ? 0 : 1);
  return (
    <fieldset class="diner-form" aria-label={props.label}>
      <header>
        {props.children}
        <Select
          label={t("Goal", "目标")}
          name="goal"
          value={goals.join()}
          choices={goalChoices(goals)}
          onChange={(goal) => field("goals").onChange(goal ? goal.split(",") : undefined)}
        />
        {props.after}
      </header>
      <Words label={t("Does not eat", "不吃")} menu={menu} usual={["beef", "pork", "spicy", "fried"]} {...field("exclude")} />
      <details>
        <summary>
          {t("Wishes and limits", "想吃的和各项限制")} {further > 0 && <span class="badge good">{further}</span>}
        </summary>
        <div class="stack">
          <Words label={t("Must have", "一定要有")} menu={menu} usual={["burger", "side", "drink"]} {...field("tags")} />
          <Words label={t("Likes, if the budget allows", "喜欢（预算够就加）")} menu={menu} {...field("likes")} />
          <div class="fields">
            {figures().map(
              ([id, label]) =>
                (usualFigures.includes(id) || id in value) && <NumberField key={id} label={label} {...field(id)} />,
            )}
            {Object.entries(value.at_most ?? {}).map(([word, most]) => (
              <NumberField
                key={word}
                label={`${wordName(menu, word)} ≤`}
                value={most}
                onChange={(n) => field("at_most").onChange({ ...value.at_most, [word]: n ?? 0 })}
              />
            ))}
            {props.budget && (
              <NumberField label={t("Pays at most, ¥", "最多付 ¥")} name="own_budget" step={0.01} {...props.budget} />
            )}
          </div>
        </div>
      </details>
    </fieldset>
  );
}
