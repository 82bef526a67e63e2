import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { api, body } from "../../api/client";
import type { Outings, Outlook, Position, WeekendRequest } from "../../api/schema";
import { Form, NumberField, Segments, Select, Submit, TimeField } from "../../ui/fields";
import { sentence } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Await } from "../../ui/states";
import { language, say, t } from "../../visitor/language";
import { AskTheModel } from "../Advice";
import { ButlerPage } from "../ButlerPage";
import { clockOf } from "../clock";
import { FromField } from "../FromField";
import { remembering } from "../kept";
import { listsOf, noNeeds, outingShortcuts } from "../needs";
import { NeedsField } from "../NeedsField";
import { PlacesPicker, Source, usePlaces, whereabouts, type Places } from "../places";
import { Clash, Results, Workings } from "../Results";
import { useAsking } from "../useAsking";
import { RouteCard } from "./RouteCard";

export function WeekendPage(): VNode {
  const places = usePlaces();
  const { asked, answer, ask } = useAsking((request: WeekendRequest, signal) =>
    body(api.POST("/api/v1/outings", { params: { header: remembering() }, body: request, signal })),
  );
  return (
    <ButlerPage
      title={t("A day out", "周末去哪儿")}
      lead={t(
        "Three different routes, checked against opening hours, your budget and the weather.",
        "三条不同的路线，都核对过营业时间、预算和天气。",
      )}
    >
      <Await of={places}>
        {(loaded) => (
          <div class="columns form-first">
            <WeekendForm places={loaded} onSubmit={ask} />
            <Results of={answer} icon="sun" empty={t("Say what kind of day you would like.", "说说你想怎么过这一天。")}>
              {(outings) => <Routes outings={outings} onAdvice={() => ask({ ...asked, advice: language.value })} />}
            </Results>
          </div>
        )}
      </Await>
    </ButlerPage>
  );
}

function WeekendForm({ places, onSubmit }: { places: Places; onSubmit: (request: WeekendRequest) => void }): VNode {
  const [needs, setNeeds] = useState(noNeeds);
  const [from, setFrom] = useState<Position>();
  const [date, setDate] = useState<string>();
  const [people, setPeople] = useState<number>();
  const [energy, setEnergy] = useState<NonNullable<WeekendRequest["energy"]> | "">("");
  return (
    <Form
      name="weekend"
      class="card"
      onSubmit={() =>
        onSubmit({ ...listsOf(needs), ...whereabouts(places.chosen), from, date, people, energy: energy || undefined })
      }
    >
      <PlacesPicker places={places} />
      <NeedsField
        placeholder={t("Sunday, an exhibition, under ¥200", "周日想看展，人均 200 以内")}
        shortcuts={outingShortcuts()}
        value={needs}
        onChange={setNeeds}
      />
      <FromField places={places.chosen.id} value={from} onChange={setFrom} />
      <TimeField
        label={t("Day, if not this weekend", "日期（默认本周末）")}
        name="date"
        type="date"
        value={date}
        onChange={setDate}
      />
      <div class="fields">
        <NumberField label={t("People", "人数")} name="people" min={1} value={people} onChange={setPeople} />
        <Select<typeof energy>
          label={t("Pace", "节奏")}
          name="energy"
          value={energy}
          choices={[
            ["", t("Usual", "适中")],
            ["low", t("Easy", "轻松")],
            ["high", t("Full", "充实")],
          ]}
          onChange={setEnergy}
        />
      </div>
      <Submit>{t("Plan the day", "规划路线")}</Submit>
    </Form>
  );
}

function Routes({ outings, onAdvice }: { outings: Outings; onAdvice: () => void }): VNode {
  const [shown, setShown] = useState(0);
  const { routes, question, weather, advice } = outings;
  const index = shown < routes.length ? shown : 0;
  const route = routes[index];
  return (
    <>
      <section class="card" data-status={outings.status}>
        <h2>{say(outings.headline)}</h2>
        {question && outings.status === "ok" && <Notice tone="warn">{sentence(say(question.text))}</Notice>}
        {question && <p class="hint">{t("To answer, add it to the form and plan again.", "请在表单里补充，再规划一次。")}</p>}
        <Clash of={outings.clash} />
        {weather && <Weather outlook={weather} />}
        <Source of={outings} />
        {route && <AskTheModel advice={advice} onAsk={onAdvice} />}
      </section>
      {routes.length > 1 && (
        <Segments
          label={t("Route", "路线")}
          name="route"
          value={String(index)}
          choices={routes.map(({ title }, i) => [String(i), say(title)])}
          onChange={(i) => setShown(Number(i))}
        />
      )}
      {route && <RouteCard route={route} kit={outings.kits[index]} opinion={advice?.opinions?.[index]} />}
      <Workings {...outings} />
    </>
  );
}

function Weather({ outlook: { conservative, text, hours, credit } }: { outlook: Outlook }): VNode {
  const stride = Math.ceil(hours.length / 7);
  return (
    <div class="stack tight weather">
      {conservative ? <Notice tone="warn">{say(text)}</Notice> : <p>{say(text)}</p>}
      {hours.length > 0 && (
        <ol>
          {hours
            .filter((_, i) => i % stride === 0)
            .map(({ start, celsius, rain_chance }) => (
              <li key={start}>
                <b>{celsius === null ? "?" : `${Math.round(celsius)}°`}</b>
                <span class="rain" style={{ "--chance": `${rain_chance ?? 0}%` }}>
                  {rain_chance === null ? "?" : `${rain_chance}%`}
                </span>
                {clockOf(start)}
              </li>
            ))}
        </ol>
      )}
      {hours.length > 0 && (
        <p class="hint">{[t("Temperature, and the chance of rain.", "气温和降雨概率。"), credit].join(" ")}</p>
      )}
    </div>
  );
}
