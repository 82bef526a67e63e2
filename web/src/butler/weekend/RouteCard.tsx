import type { VNode } from "preact";

import type { Leg, Opinion, PlacePoint, Route, RouteKit } from "../../api/schema";
import { sentence } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { say, t } from "../../visitor/language";
import { ModelsOpinion } from "../Advice";
import { Audit } from "../Audit";
import { clockOf } from "../clock";
import { FollowThrough, MapLink } from "../follow";
import { Texts } from "../Texts";

export function RouteCard({ route, kit, opinion }: { route: Route; kit?: RouteKit; opinion?: Opinion }): VNode {
  return (
    <section class="card route">
      <div>
        <h2>{say(route.title)}</h2>
        <p class="muted">{say(route.summary)}</p>
      </div>
      <Texts of={route.reasons} />
      <div class="tiles">
        <ol class="stops">
          {route.stops.map(({ leg, stay, title, label, price, outdoors }, i) => (
            <li key={i}>
              <Travel leg={leg} />
              <div class="stop">
                <span class="stop-number">{i + 1}</span>
                <div>
                  <b>{say(title)}</b>
                  <p class="hint">
                    {[`${clockOf(stay.start)}–${clockOf(stay.end)}`, say(label), say(price), outdoors && t("outdoors", "户外")]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                </div>
                <MapLink url={kit?.maps[i]?.url} />
              </div>
            </li>
          ))}
          <li>
            <Travel leg={route.back} />
            <p class="hint">{t(`Back at about ${clockOf(route.when.end)}`, `约 ${clockOf(route.when.end)} 回到起点`)}</p>
          </li>
        </ol>
        <SketchMap start={route.back.to} stops={route.stops.map((stop) => stop.place.at)} />
      </div>
      {route.risks.length > 0 && <Notice tone="warn">{route.risks.map((risk) => sentence(say(risk.text))).join("\n")}</Notice>}
      {opinion && <ModelsOpinion of={opinion} />}
      <Audit findings={route.audit} />
      {kit && (
        <div class="row">
          <FollowThrough kit={{ invitation: route.invitation, calendar: kit.calendar }} />
        </div>
      )}
    </section>
  );
}

function Travel({ leg }: { leg: Leg }): VNode {
  return (
    <p class="hint leg">
      {clockOf(leg.leave)} {say(leg.text)}
    </p>
  );
}

const metresInADegree = 111_200;

/** The stops to scale, north up, joined by straight lines. It loads no map. */
function SketchMap({ start, stops }: { start: PlacePoint; stops: PlacePoint[] }): VNode {
  const metres = [start, ...stops].map(({ lat, lon }) => ({
    x: (lon - start.lon) * metresInADegree * Math.cos((start.lat * Math.PI) / 180),
    y: (start.lat - lat) * metresInADegree,
  }));
  const [xs, ys] = [metres.map((p) => p.x), metres.map((p) => p.y)];
  const span = Math.max(200, Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
  const drawn = (value: number, all: number[]): number =>
    130 + (200 * (value - (Math.min(...all) + Math.max(...all)) / 2)) / span;
  const points = metres.map(({ x, y }) => ({ x: drawn(x, xs), y: drawn(y, ys) }));
  const bar = 10 ** Math.floor(Math.log10(span / 2));
  return (
    <svg class="sketch-map" viewBox="0 0 260 280">
      <title>{t("A sketch of the route, in straight lines", "路线示意图（直线连接）")}</title>
      <polygon points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {points.map(({ x, y }, i) => (
        <g key={i} class={i ? "" : "start"} transform={`translate(${x} ${y})`}>
          <circle r={i ? 10 : 6} />
          {i > 0 && <text>{i}</text>}
        </g>
      ))}
      <path d={`M14 262v4h${(200 * bar) / span}v-4`} />
      <text x={20 + (200 * bar) / span} y={267}>
        {bar < 1000 ? `${bar} m` : `${bar / 1000} km`}
      </text>
      <text x={248} y={20} text-anchor="end">
        {t("↑ N", "↑ 北")}
      </text>
    </svg>
  );
}
