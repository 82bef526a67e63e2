import type { ComponentChildren, VNode } from "preact";

import type { GroupOption, Opinion, Outcome } from "../api/schema";
import { sentence } from "../ui/format";
import { Meter } from "../ui/Meter";
import { Notice } from "../ui/Notice";
import { sideOf } from "../ui/sides";
import { joined, say, t } from "../visitor/language";
import { ModelsOpinion } from "./Advice";
import { Audit } from "./Audit";
import { clockOf, dayOf } from "./clock";
import { placeName } from "./places";
import { Texts } from "./Texts";
import { travelNames } from "./words";

/** One place that passed the audit. Its children are what can be done with it. */
export function OptionCard({
  option,
  rank,
  opinion,
  children,
}: {
  option: GroupOption;
  rank: number;
  opinion?: Opinion;
  children: ComponentChildren;
}): VNode {
  const { place, members, confirm, gave_way } = option;
  const [only] = members.length === 1 ? members : [];
  const tripIsAReason = option.audit.some(({ check, verdict }) => check === "distance" && verdict === "pass");
  return (
    <section class="card place-option">
      <header>
        <span class="rank" data-rank={rank}>
          {rank}
        </span>
        <div>
          <h2>{placeName(place)}</h2>
          <p class="hint">{say(option.summary)}</p>
          <p class="hint">{`${dayOf(option.start)} ${clockOf(option.start)}–${clockOf(option.end)}`}</p>
        </div>
        <p class="score">
          <b>{Math.round(option.score)}</b> {t("score", "得分")}
        </p>
      </header>
      <Texts of={option.reasons} />
      {!only && <Satisfaction members={members} />}
      {only && <Shortfalls of={only} withTrip={!tripIsAReason} />}
      <Texts of={gave_way.map((compromise) => compromise.text)} class="hint" />
      {option.under_floor && (
        <Notice tone="warn">
          {t("It leaves somebody well short, so it ranks lower.", "有人的满意度低于下限，所以排在后面。")}
        </Notice>
      )}
      {confirm.length > 0 && (
        <Notice tone="warn">
          {[t("Ask the place first:", "请先向店家确认："), ...confirm.map((text) => sentence(say(text)))].join("\n")}
        </Notice>
      )}
      {opinion && <ModelsOpinion of={opinion} />}
      <Audit findings={option.audit} />
      {children}
    </section>
  );
}

function tripOf({ trip }: Outcome): string | undefined {
  if (!trip?.minutes) return undefined;
  const by = travelNames()[trip.mode];
  return t(`about ${trip.minutes} min ${by}`, `${by}约 ${trip.minutes} 分钟`);
}

/** What a place costs one member: the trip, the wishes that it does not meet, and those that the data cannot settle. */
function Shortfalls({ of, withTrip }: { of: Outcome; withTrip: boolean }): VNode | null {
  const parts = [
    withTrip && tripOf(of),
    of.missed.length > 0 && t("not met: ", "没满足：") + joined(of.missed.map(say)),
    of.unknown.length > 0 && t("unknown: ", "未知：") + joined(of.unknown.map(say)),
  ].filter(Boolean);
  return parts.length ? <p class="hint">{parts.join(" · ")}</p> : null;
}

function Satisfaction({ members }: { members: Outcome[] }): VNode {
  return (
    <ul class="satisfaction" aria-label={t("Each member's satisfaction", "每个人的满意度")}>
      {members.map((member, i) => (
        <li key={member.name} data-side={sideOf(i)}>
          <b class="clipped">{member.name}</b>
          <Meter share={member.satisfaction / 100} />
          <span class="number">{member.satisfaction}</span>
          <Shortfalls of={member} withTrip />
        </li>
      ))}
    </ul>
  );
}
