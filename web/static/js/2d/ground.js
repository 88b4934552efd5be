/** The floor and its markings, as a picture that both views lay down. */
/** @import { Box, Pitch, Point, Field } from "../types.js" */

import { teamColour } from "../games/common.js";
import { withSavedPen, arc, disc, penOf, roundedBox } from "./pen.js";

const PICTURE_WIDTH_PX = 2048;
const STRIPES = 14;
const PLATES = 8;

/** From the middle to a corner of the picture. @param {Field} field @returns {Point} */
export function extentOf({ half, margin }) {
  return { x: half.x + margin, y: half.y + margin };
}

/** @param {Field} field */
export function paintGround(field) {
  const extent = extentOf(field);
  const canvas = document.createElement("canvas");
  const scale = PICTURE_WIDTH_PX / (2 * extent.x);
  [canvas.width, canvas.height] = [PICTURE_WIDTH_PX, Math.round(2 * extent.y * scale)];
  const pen = penOf(canvas);
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  roundedBox(
    pen,
    0,
    0,
    2 * extent.x,
    2 * extent.y,
    field.kind === "pitch" ? "#1d6b3c" : "#10151f",
    0,
  );
  if (field.kind === "pitch") paintPitch(pen, field);
  else if (field.kind === "box") paintBox(pen, field);
  else roundedBox(pen, 0, 0, 2 * field.half.x, 2 * field.half.y, "#262e3b", 0);
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {Pitch} pitch */
function paintPitch(pen, pitch) {
  const { half } = pitch;
  const stripeWidth = (2 * half.x) / STRIPES;
  for (let stripe = 0; stripe < STRIPES; stripe++) {
    roundedBox(
      pen,
      (stripe + 0.5) * stripeWidth - half.x,
      0,
      stripeWidth,
      2 * half.y,
      stripe % 2 ? "#27864b" : "#2c9353",
      0,
    );
  }
  pen.strokeStyle = "#eaf7ee";
  pen.lineWidth = pitch.line;
  arc(pen, 0, 0, pitch.circle);
  disc(pen, 0, 0, 1.3 * pitch.line, pen.strokeStyle);
  for (const team of [0, 1]) {
    withSavedPen(pen, () => {
      pen.scale(2 * team - 1, 1);
      paintHalf(pen, pitch, team);
    });
  }
}

/** The half toward +x. @param {CanvasRenderingContext2D} pen @param {Pitch} pitch @param {number} team */
function paintHalf(pen, { half, areas, goal, circle, penaltyMark, corner, line, goalArea }, team) {
  roundedBox(
    pen,
    half.x + goal.depth / 2,
    0,
    goal.depth,
    2 * goal.halfWidth,
    `${teamColour(team)}b0`,
    0,
  );
  pen.strokeRect(half.x, -goal.halfWidth, goal.depth, 2 * goal.halfWidth);
  pen.strokeRect(0, -half.y, half.x, 2 * half.y);
  for (const { halfWidth, depth } of goalArea ? areas.slice(0, 1) : areas)
    pen.strokeRect(half.x - depth, -halfWidth, depth, 2 * halfWidth);
  disc(pen, half.x - penaltyMark, 0, 1.3 * line, "#eaf7ee");
  const opening = Math.acos((areas[1].depth - penaltyMark) / circle);
  if (goalArea) arc(pen, half.x, 0, goalArea, 0.5 * Math.PI, 1.5 * Math.PI);
  else arc(pen, half.x - penaltyMark, 0, circle, Math.PI - opening, Math.PI + opening);
  arc(pen, half.x, half.y, corner, Math.PI, 1.5 * Math.PI);
  arc(pen, half.x, -half.y, corner, 0.5 * Math.PI, Math.PI);
}

/** @param {CanvasRenderingContext2D} pen @param {Box} box */
function paintBox(pen, { half, halfRail, centre, margin }) {
  const plate = (2 * half.x) / PLATES;
  roundedBox(pen, 0, 0, 2 * half.x + 0.4 * margin, 2 * half.y + 0.4 * margin, "#8794a8", 0);
  roundedBox(pen, 0, 0, 2 * half.x, 2 * half.y, "#262e3b", 0);
  for (let index = 0; index < PLATES * PLATES; index++) {
    const [column, row] = [index % PLATES, Math.floor(index / PLATES)];
    const [x, y] = [(column + 0.5) * plate - half.x, (row + 0.5) * plate - half.y];
    roundedBox(
      pen,
      x,
      y,
      0.98 * plate,
      0.98 * plate,
      (column + row) % 2 ? "#434e60" : "#495568",
      0.02,
    );
    for (const corner of [1, 3, 5, 7]) {
      const angle = (corner * Math.PI) / 4;
      disc(
        pen,
        x + 0.6 * plate * Math.cos(angle),
        y + 0.6 * plate * Math.sin(angle),
        plate / 60,
        "#2f3847",
      );
    }
  }
  pen.strokeStyle = "#eef3fb40";
  pen.lineWidth = half.x / 80;
  arc(pen, 0, 0, centre);
  for (const side of halfRail ? [-1, 1] : [])
    paintHazard(pen, side * (half.x + margin / 2), margin, halfRail);
}

/**
 * Stripes where a robot can go over.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} width
 * @param {number} halfLength
 */
function paintHazard(pen, x, width, halfLength) {
  withSavedPen(pen, () => {
    roundedBox(pen, x, 0, width, 2 * halfLength, "#1a1a1a", 0);
    pen.clip();
    pen.translate(x, 0);
    pen.rotate(Math.PI / 4);
    for (let along = -halfLength - width; along < halfLength + width; along += 0.5) {
      roundedBox(pen, 0, along, 4 * halfLength, 0.25, "#e8533f", 0);
    }
  });
}
