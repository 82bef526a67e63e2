import type { GroupWindow, Setup } from "../../api/schema";
import { dateLocale } from "../clock";

/** A time as a form writes it, 2026-10-17T18:30, some minutes later on the same clock. */
export function later(time: string, minutes: number): string {
  return new Date(Date.parse(`${time.slice(0, 16)}Z`) + 60_000 * minutes).toISOString().slice(0, 16);
}

/** The first such clock time that is after `from`, or is `from`. */
export function atClock(from: string, clock: string): string {
  const sameDay = `${from.slice(0, 10)}T${clock}`;
  return sameDay < from ? later(sameDay, 24 * 60) : sameDay;
}

export function tomorrowEvening(): string {
  return `${later(new Date().toISOString(), 24 * 60 - new Date().getTimezoneOffset()).slice(0, 10)}T18:30`;
}

const withDate = /^\d{4}-\d\d-\d\dT\d\d:\d\d/;

type Proposal = Required<GroupWindow> & { flexible: boolean };

/** The stretches of time that the organiser proposed. */
export function proposed({ when, until, other_times = [], minutes = 90 }: Setup): Proposal[] {
  return [{ from: when, until }, ...other_times]
    .filter(({ from }) => withDate.test(from))
    .map(({ from, until: end }) => ({
      flexible: !!end,
      from: from.slice(0, 16),
      until: !end ? later(from, minutes) : withDate.test(end) ? end.slice(0, 16) : atClock(from, end),
    }));
}

/** The free time that answers a proposal. Fixed times may overlap, so only their own start counts. */
export function partOf(proposal: Proposal, free: GroupWindow[]): GroupWindow | undefined {
  return free.find(({ from }) => (proposal.flexible ? from >= proposal.from && from < proposal.until : from === proposal.from));
}

/** Drops free times that answer an earlier setup. With one fixed time there is no field, and answering means coming. */
export function stillFree(setup: Setup, free?: GroupWindow[]): GroupWindow[] | undefined {
  const proposals = proposed(setup);
  if (proposals.length < 2 && !setup.until) return undefined;
  return free?.filter((window) => proposals.some((proposal) => partOf(proposal, [window])));
}

/** An instant on the group's clock. */
export function onGroupClock(time: string, { timezone }: Setup): string {
  return new Date(time).toLocaleString(dateLocale(), {
    timeZone: timezone || "Asia/Shanghai",
    hourCycle: "h23",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
}
