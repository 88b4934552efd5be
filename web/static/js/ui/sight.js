/** Darkens the part of the pitch that one robot does not see. */
/** @import { Figure, Point, Scene, View, Vision } from "../types.js" */

import { withSavedPen } from "../2d/pen.js";

const RAYS = 720;
/** Robots and the ball stay this near to the lines, in metres. */
const MARGIN = 0.9;

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Scene} scene @param {Vision} vision @param {Figure} robot */
export function shadeUnseen(pen, view, scene, vision, robot) {
  const gaze = robot.heading + robot.headYaw;
  withSavedPen(pen, () => {
    pen.beginPath();
    pen.rect(0, 0, pen.canvas.clientWidth, pen.canvas.clientHeight);
    for (let ray = 0; ray < RAYS; ray++) {
      const fromGaze = 2 * Math.PI * (ray / RAYS - 0.5);
      const way = { x: Math.cos(gaze + fromGaze), y: Math.sin(gaze + fromGaze) };
      const isInCone = robot.down === 0 && 2 * Math.abs(fromGaze) <= vision.viewArc;
      const seen = Math.max(vision.feelRadius, isInCone ? reachToRobot(scene, robot, way) : 0);
      const reach = Math.min(seen, reachToEdge(scene, robot, way));
      const { x, y } = view.toPixels(robot.x + reach * way.x, robot.y + reach * way.y, 0);
      if (ray === 0) pen.moveTo(x, y);
      else pen.lineTo(x, y);
    }
    pen.fillStyle = "#050a14a0";
    pen.fill("evenodd");
  });
}

/** How far a ray goes before an upright robot hides what is behind it. @param {Scene} scene @param {Point} from @param {Point} way */
function reachToRobot(scene, from, way) {
  const reaches = scene.figures.map(({ x, y, radius, down }) => {
    const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = (y - from.y) * way.x - (x - from.x) * way.y;
    return down === 0 && ahead > 0 && Math.abs(aside) < radius ? ahead + radius : Infinity;
  });
  return Math.min(...reaches);
}

/** @param {Scene} scene @param {Point} from @param {Point} way */
function reachToEdge({ field }, from, way) {
  const along = (/** @type {"x" | "y"} */ axis) =>
    (field.half[axis] + MARGIN - Math.sign(way[axis]) * from[axis]) / Math.abs(way[axis]);
  return Math.min(along("x"), along("y"));
}
