/** Players, fighting robots and the ball, seen from above. Each is drawn facing +x. */
/** @import { Ball, Build, Figure, Gait, Machine } from "../types.js" */

import { hasDarkKit, teamColour } from "../games/common.js";
import { withSavedPen, arc, disc, roundedBox } from "./pen.js";

const SHADOW = "#00000048";
const DARK = "#141b29";
const STEEL = "#d5dce8";

/** @param {CanvasRenderingContext2D} pen @param {Ball} ball */
export function drawBall(pen, { x, y, z, radius }) {
  disc(pen, x + 0.3 * radius + 0.3 * z, y - 0.3 * radius - 0.3 * z, radius, SHADOW);
  const size = radius * (1 + 0.6 * z);
  disc(pen, x, y, 1.15 * size, DARK);
  disc(pen, x, y, size, "#ffffff");
  const turn = (x + y) / radius / 3;
  disc(pen, x + 0.4 * size * Math.cos(turn), y + 0.4 * size * Math.sin(turn), 0.35 * size, DARK);
}

/** @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Gait} gait */
export function drawFigure(pen, figure, gait) {
  const lift = 0.12 * figure.radius + 0.4 * figure.z;
  disc(pen, figure.x + lift, figure.y - lift, figure.radius, SHADOW);
  withSavedPen(pen, () => {
    pen.translate(figure.x, figure.y);
    pen.rotate(figure.heading);
    if (figure.machine) drawMachine(pen, figure, figure.machine, gait);
    else drawPlayer(pen, figure, gait);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Gait} gait */
function drawPlayer(pen, { radius, team, swing, down, headYaw }, gait) {
  pen.scale(radius, radius);
  const step = 0.7 * gait.pace * Math.sin(gait.stride);
  roundedBox(pen, 0.45 + step - 1.5 * down, 0.45, 0.9, 0.45, DARK, 0.5);
  roundedBox(pen, 0.45 - step + 0.8 * swing - 1.5 * down, -0.45, 0.9, 0.45, DARK, 0.5);
  roundedBox(pen, 0, 0, 1.45 + 0.6 * down, 2.25 - 0.6 * down, DARK, 0.5);
  roundedBox(pen, 0, 0, 1.3 + 0.6 * down, 2.1 - 0.6 * down, teamColour(team), 0.5);
  pen.translate(1.2 * down, 0);
  pen.rotate(headYaw);
  disc(pen, 0.14, 0, 0.8, DARK);
  if (!hasDarkKit(team)) return disc(pen, 0, 0, 0.76, teamColour(team));
  roundedBox(pen, 0, 0, 1.6, 1.6, teamColour(team));
  roundedBox(pen, 0, 0, 1.2, 1.2, DARK);
}

/** @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Machine} machine @param {Gait} gait */
function drawMachine(pen, figure, { build, armor, isOut }, gait) {
  const [length, width] = [build.length / 1000, build.width / 1000];
  const facing = Math.cos(figure.roll);
  const size = 1 + 0.25 * figure.z;
  pen.scale(size, size * Math.max(0.25, Math.abs(facing)));
  pen.globalAlpha = isOut ? 0.55 : 1;
  const isRound = build.chassis === "round";
  const paint = facing < 0 ? "#6b778c" : teamColour(figure.team);
  for (const side of [-1, 1])
    roundedBox(pen, 0, 0.45 * side * width, (isRound ? 0.6 : 0.85) * length, 0.22 * width, DARK);
  if (isRound) disc(pen, 0, 0, (length + width) / 4, paint);
  else roundedBox(pen, 0, 0, length, 0.82 * width, paint, 0.1);
  if (build.chassis.endsWith("wedge"))
    roundedBox(pen, 0.33 * length, 0, 0.34 * length, 0.98 * width, "#ffffff70", 0.05);

  const plate = (/** @type {number} */ share) => `rgb(240 245 255 / ${share})`;
  if (isRound) {
    pen.lineWidth = 0.06;
    for (const [quarter, share] of [armor.front, armor.left, armor.back, armor.right].entries()) {
      pen.strokeStyle = plate(share);
      arc(
        pen,
        0,
        0,
        (length + width) / 4,
        (quarter - 0.42) * (Math.PI / 2),
        (quarter + 0.42) * (Math.PI / 2),
      );
    }
  } else {
    roundedBox(pen, length / 2, 0, 0.06, 0.75 * width, plate(armor.front));
    roundedBox(pen, -length / 2, 0, 0.06, 0.75 * width, plate(armor.back));
    roundedBox(pen, 0, 0.41 * width, 0.8 * length, 0.06, plate(armor.left));
    roundedBox(pen, 0, -0.41 * width, 0.8 * length, 0.06, plate(armor.right));
  }
  roundedBox(pen, -0.2 * length, 0, 0.3 * length, 0.45 * width, plate(0.6 * armor.top));
  pen.translate(length / 2, 0);
  drawWeapon(pen, build, figure, gait);
}

/** From the robot's nose. @param {CanvasRenderingContext2D} pen @param {Build} build @param {Figure} figure @param {Gait} gait */
function drawWeapon(pen, build, { swing, charge }, gait) {
  const [length, width] = [build.length / 1000, build.width / 1000];
  switch (build.weapon.kind) {
    case "horizontal_spinner":
      pen.translate(0.12 - 0.45 * width, 0);
      disc(pen, 0, 0, 0.45 * width, `rgb(255 255 255 / ${0.35 * charge})`);
      pen.rotate(gait.spin);
      roundedBox(pen, 0, 0, 0.9 * width, 0.13, DARK);
      break;
    case "vertical_spinner":
      roundedBox(pen, -0.14, 0, 0.52, 0.16, DARK);
      roundedBox(pen, 0.2 * Math.cos(gait.spin) - 0.14, 0, 0.1, 0.16, STEEL);
      break;
    case "flipper": {
      const seenLength = (0.5 * length + 0.17) * (1 - 0.7 * swing);
      roundedBox(pen, seenLength / 2 - 0.5 * length, 0, seenLength, 0.45 * width, DARK, 0.1);
      break;
    }
    case "hammer": {
      const reach = 0.5 * length + 0.35;
      const head = -0.5 * length + reach * (swing > 0 ? 1.6 * swing - 0.6 : 0.3 * swing - 0.6);
      roundedBox(pen, (head - 0.5 * length) / 2, 0, Math.abs(head + 0.5 * length), 0.07, DARK);
      roundedBox(pen, head, 0, 0.2, 0.26, DARK);
      break;
    }
    default: {
      const gap = build.weapon.kind === "grabber" ? 0.36 - 0.2 * swing : 0.2;
      for (const side of [-1, 1]) roundedBox(pen, 0, side * gap * width, 0.4, 0.09, STEEL, 0.5);
    }
  }
}
