/** Draws a plug-in's shapes. */
/** @import { Figure, PlainShape } from "../types.js" */

import { withSavedPen, disc, roundedBox } from "./pen.js";

const INK = "#0b1220";
/** Text is set at this size and then scaled, because browsers have a least font size. */
const FONT_PX = 100;

/** @param {CanvasRenderingContext2D} pen @param {PlainShape[]} shapes @param {Figure[]} figures */
export function drawPlainShapes(pen, shapes, figures) {
  for (const shape of shapes) {
    // A seat's figure is between the shape's last place and its new one.
    const middle = figures.find((figure) => figure.seat === shape.seat) ?? shape.points.at(-1);
    if (!middle) continue;
    const { kind, width, height, colour, label } = shape;
    if (kind === "disc") disc(pen, middle.x, middle.y, width / 2, colour);
    else if (kind === "rectangle") roundedBox(pen, middle.x, middle.y, width, height, colour, 0);
    else drawPath(pen, shape);
    if (label) drawLabel(pen, label, middle.x, middle.y, 0.7 * height);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {PlainShape} path */
function drawPath(pen, { points, width, colour }) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {number} height */
function drawLabel(pen, text, x, y, height) {
  withSavedPen(pen, () => {
    pen.translate(x, y);
    pen.scale(height / FONT_PX, -height / FONT_PX);
    pen.font = `800 ${FONT_PX}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = INK;
    pen.fillText(text, 0, 0);
  });
}
