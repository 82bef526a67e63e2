import type { ComponentChildren, VNode } from "preact";

import type { GroupOption, Opinion, Outcome } from "../api/schema";
import { sentence } from "../ui/format";
import { Meter } from "../ui/Meter";
import { Notice } from "../ui/Notice";
import { joined, language, say, t } from "../visitor/language";
import { ModelsOpinion } from "./Advice";
import { Audit, Texts } from "./Audit";
import { clockOf } from "./follow";
import { placeName } from "./places";

export function dayOf(time: string): string {
  return new Date(`${time.slice(0, 10)}T12:00`).toLocaleDateString(language.value, {
    weekday: "short",
    month: "short",
    day: "numeric",
  });
}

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
  return (
    <section class="card place-option">
      <header>
        <span class="rank" data-rank={rank}>
          {rank}
        </span>
        <div>
          <h2>{placeName(place)}</h2>
          <p class="hint">
            {[say(option.summary), `${dayOf(option.start)} ${clockOf(option.start)}–${clockOf(option.end)}`, only && tripOf(only)]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        <p class="score">
          <b>{Math.round(option.score)}</b> {t("score", "得分")}
        </p>
      </header>
      <Texts of={option.reasons} />
      {!only && <Satisfaction members={members} />}
      {only && only.missed.length > 0 && <p class="hint">{missedBy(only)}</p>}
      <Texts of={gave_way.map((compromise) => compromise.text)} class="hint" />
      {option.under_floor && (
        <Notice tone="warn">
          {t("It leaves somebody well short, so it ranks lower.", "有人的满意度低于底线，所以排在后面。")}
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
  const by = {
    walk: t("on foot", "步行"),
    bike: t("by bike", "骑车"),
    transit: t("by transit", "公交地铁"),
    drive: t("by car", "开车"),
  }[trip.mode];
  return t(`about ${trip.minutes} min ${by}`, `${by}约 ${trip.minutes} 分钟`);
}

function missedBy({ missed }: Outcome): string {
  return missed.length ? t("Not met: ", "没满足：") + joined(missed.map(say)) : "";
}

function Satisfaction({ members }: { members: Outcome[] }): VNode {
  return (
    <ul class="satisfaction" aria-label={t("Each member's satisfaction", "每个人的满意度")}>
      {members.map((member, i) => (
        <li key={member.name} data-side={i % 6}>
          <b class="clipped">{member.name}</b>
          <Meter share={member.satisfaction / 100} />
          <span class="number">{member.satisfaction}</span>
          <span class="hint">{[tripOf(member), missedBy(member)].filter(Boolean).join(" · ")}</span>
        </li>
      ))}
    </ul>
  );
}
