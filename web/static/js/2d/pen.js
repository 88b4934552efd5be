/** Shapes on a canvas. */

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius */
export function arc(pen, x, y, radius, from = 0, to = 2 * Math.PI) {
  pen.beginPath();
  pen.arc(x, y, radius, from, to);
  pen.stroke();
}

/**
 * A rounded rectangle, given by its middle.
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y
 * @param {number} width @param {number} height @param {string} colour
 */
export function roundedBox(pen, x, y, width, height, colour, rounding = 0.2) {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, rounding * Math.min(width, height));
  pen.fillStyle = colour;
  pen.fill();
}

/** Runs `draw`, and then undoes what it did to the pen. @param {CanvasRenderingContext2D} pen @param {() => void} draw */
export function withSavedPen(pen, draw) {
  pen.save();
  draw();
  pen.restore();
}
