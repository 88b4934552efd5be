/** The view from above. On a screen that is held upright, the field turns with it. */
/** @import { Field, View } from "../types.js" */

import { drawBall, drawFigure } from "./figures.js";
import { extentOf, paintGround } from "./ground.js";
import { withSavedPen, penOf } from "./pen.js";
import { drawPlainShapes } from "./plain-shapes.js";

/** As in `match-small.css`. */
const SHORT_SCREEN_PX = 480;

/** @param {HTMLCanvasElement} canvas @param {Field} field @param {number} headroomPx Kept free for the score. @returns {View} */
export function view2d(canvas, field, headroomPx) {
  const pen = penOf(canvas);
  const [ground, extent] = [paintGround(field), extentOf(field)];

  /** From metres to the page's pixels. */
  function layout() {
    // On a phone that is held sideways, the score lies over the field's margin.
    const top = innerHeight > SHORT_SCREEN_PX ? headroomPx : 0;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight - top];
    const isUpright = height > 1.15 * width && field.kind === "pitch";
    const [across, down] = isUpright ? [extent.y, extent.x] : [extent.x, extent.y];
    const scale = Math.max(0.01, Math.min(width / across, height / down) / 2);
    const centred = new DOMMatrix().translate(width / 2, top + height / 2);
    return centred.scale(scale, -scale).rotate(isUpright ? 90 : 0);
  }
  let toPage = layout();

  return {
    draw(scene, gaits) {
      toPage = layout();
      withSavedPen(pen, () => {
        pen.setTransform(pen.getTransform().multiply(toPage));
        withSavedPen(pen, () => {
          pen.scale(1, -1);
          pen.drawImage(ground, -extent.x, -extent.y, 2 * extent.x, 2 * extent.y);
        });
        if (scene.shapes) return drawPlainShapes(pen, scene.shapes, scene.figures);
        for (const figure of [...scene.figures].sort((lower, higher) => lower.z - higher.z)) {
          const gait = gaits.get(figure.seat);
          if (gait) drawFigure(pen, figure, gait);
        }
        if (scene.ball) drawBall(pen, scene.ball);
      });
    },
    toPixels: (x, y) => toPage.transformPoint({ x, y }),
    toGround: (pixel) => toPage.inverse().transformPoint(pixel),
    close: () => void (ground.width = 0),
  };
}
