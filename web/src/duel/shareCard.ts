import type { Duel, DuelRecord } from "../api/schema";
import { termsOf } from "../order/limits";
import { originOf, originText } from "../order/Origin";
import { yuan } from "../ui/format";
import { say, t } from "../visitor/language";
import { distanceOf, kindName, optimumOf } from "./words";
import { radarOf, type Point } from "./radar";

export const cardSize = { width: 1200, height: 630 };

const ink = { page: "#10382b", text: "#f7f4ed", muted: "#a9c7ba", grid: "#ffffff30", gold: "#f2c06b" };
const sides = ["#ff8f70", "#7ab8ff", "#c6a2ff", "#5fcfa4", "#f2c06b", "#ff94c6"];

/** A picture of the result, as the address of a PNG. */
export function drawShareCard(duel: Duel, record: DuelRecord): string {
  const canvas = Object.assign(document.createElement("canvas"), cardSize);
  const pen = canvas.getContext("2d");
  if (!pen) return "";
  const write = writerOn(pen);
  pen.fillStyle = ink.page;
  pen.fillRect(0, 0, cardSize.width, cardSize.height);

  write(t("Fairtable · ordering duel", "Fairtable · 点餐对决"), [60, 78], 28, ink.gold);
  write(duel.outcome ? say(duel.outcome) : "", [60, 150], 48, ink.text, 1080);
  write(`${termsOf(record.task)} · ${optimumOf(record)}`, [60, 198], 24, ink.muted, 1080);

  const rowHeight = Math.min(130, 300 / record.entries.length);
  record.entries.forEach((entry, i) => {
    const y = 290 + i * rowHeight;
    const colour = sides[i % sides.length] ?? ink.text;
    const price = typeof entry.total === "number" && yuan(entry.total);
    write(entry.score.toFixed(2), [60, y + 24], 56, colour, 165);
    write(say(entry.label), [245, y], 30, ink.text, 400);
    write(
      [kindName(entry.kind), price, distanceOf(entry, record)].filter(Boolean).join(" · "),
      [245, y + 34],
      21,
      ink.muted,
      390,
    );
  });

  drawRadar(pen, record, [930, 410], 130);
  write(originText(originOf(record)), [60, 588], 22, ink.gold, 540);
  pen.textAlign = "right";
  write(record.experiment_id, [1140, 596], 18, ink.muted);
  return canvas.toDataURL("image/png");
}

type Writer = (text: string, at: Point, size: number, colour: string, width?: number) => void;

function writerOn(pen: CanvasRenderingContext2D): Writer {
  const { fontFamily } = getComputedStyle(document.body);
  return (text, [x, y], size, colour, width) => {
    pen.font = `${size > 26 ? 700 : 500} ${size}px ${fontFamily}`;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, width);
  };
}

function drawRadar(pen: CanvasRenderingContext2D, record: DuelRecord, [cx, cy]: Point, radius: number): void {
  const { rings, axes, outlines } = radarOf(record.entries);
  const trace = (points: Point[], colour: string, width: number): void => {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(cx + radius * x, cy + radius * y);
    pen.closePath();
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" }).stroke();
  };
  for (const ring of rings) trace(ring, ink.grid, 1);
  for (const { label, tip } of axes) {
    const [x, y] = tip;
    trace([[0, 0], tip], ink.grid, 1);
    pen.textAlign = Math.abs(x) < 0.1 ? "center" : x > 0 ? "left" : "right";
    writerOn(pen)(label, [cx + 1.08 * radius * x, cy + 1.14 * radius * y + 6], 19, ink.muted);
  }
  outlines.forEach((outline, i) => {
    const colour = sides[i % sides.length] ?? ink.text;
    trace(outline, colour, 4);
    pen.fillStyle = `${colour}30`;
    pen.fill();
  });
  pen.textAlign = "left";
}
