import type { ComponentChildren, VNode } from "preact";

interface Control<T> {
  label: string;
  name?: string;
  value: T;
  onChange: (value: T) => void;
}

export type Choice<T> = [value: T, label: string];

/** Binds controls to the properties of a form's value: `<NumberField label="Seed" {...field("seed")} />`. */
export function fieldsOf<T extends object>(whole: T, onChange: (changed: T) => void) {
  return <K extends keyof T>(name: K) => ({
    name,
    value: whole[name],
    onChange: (chosen: T[K] | undefined) => onChange({ ...whole, [name]: chosen }),
  });
}

export function TextField(
  props: Control<string> & { placeholder?: string; secret?: boolean; required?: boolean; maxLength?: number },
): VNode {
  const { label, onChange, secret, ...rest } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...rest}
        {...(secret ? { type: "password" } : { type: "text" })}
        autocomplete="off"
        onInput={(e) => onChange(e.currentTarget.value)}
      />
    </label>
  );
}

interface NumberProps extends Control<number | undefined> {
  min?: number;
  max?: number;
  step?: number;
  placeholder?: string;
}

export function NumberField({ label, value, onChange, min = 0, ...rest }: NumberProps): VNode {
  const read = ({ valueAsNumber }: HTMLInputElement): number | undefined =>
    Number.isNaN(valueAsNumber) ? undefined : valueAsNumber;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...rest}
        type="number"
        inputMode={rest.step ? "decimal" : "numeric"}
        min={min}
        // Writing back an equal number would eat the point or the zero of a half-typed "1.05".
        ref={(input) => {
          if (input && read(input) !== value) input.value = String(value ?? "");
        }}
        onInput={(e) => onChange(read(e.currentTarget))}
      />
    </label>
  );
}

interface TimeProps extends Control<string | undefined> {
  type: "date" | "time" | "datetime-local";
  required?: boolean;
}

export function TimeField({ label, type, value = "", onChange, ...rest }: TimeProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input {...rest} type={type as "date"} value={value} onChange={(e) => onChange(e.currentTarget.value || undefined)} />
    </label>
  );
}

export function Select<T extends string>({
  label,
  name,
  value,
  choices,
  onChange,
}: Control<T> & { choices: Choice<T>[] }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name} value={value} onChange={(e) => onChange(e.currentTarget.value as T)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ label, name, value, onChange }: Control<boolean | undefined>): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" name={name} checked={!!value} onChange={(e) => onChange(e.currentTarget.checked || undefined)} />
      {label}
    </label>
  );
}

/** Any number of a few choices. */
export function Chips({ label, name, value, choices, onChange }: Control<string[]> & { choices: Choice<string>[] }): VNode {
  return (
    <fieldset class="field" name={name}>
      <legend>{label}</legend>
      <div class="chips">
        {choices.map(([choice, text]) => (
          <button
            key={choice}
            type="button"
            class="chip"
            value={choice}
            aria-pressed={value.includes(choice)}
            onClick={() => onChange(value.includes(choice) ? value.filter((v) => v !== choice) : [...value, choice])}
          >
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** One of a few choices, side by side. */
export function Segments<T extends string>({
  label,
  name,
  value,
  choices,
  onChange,
}: Control<T> & { choices: Choice<T>[] }): VNode {
  return (
    <fieldset class="segments" name={name} aria-label={label}>
      {choices.map(([choice, text]) => (
        <button key={choice} type="button" value={choice} aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Form(props: { name: string; class?: string; onSubmit: () => void; children: ComponentChildren }): VNode {
  return (
    <form
      name={props.name}
      class={props.class ?? "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

export function Submit({ busy, children }: { busy?: boolean; children: ComponentChildren }): VNode {
  return (
    <button type="submit" class="primary" aria-busy={busy}>
      {busy && <span class="spinner" />}
      {children}
    </button>
  );
}
