/** What is drawn over either view: numbers, gauges, your own player, clicks, sparks and bots' drawings. */
/** @import { Belief, Figure, Point, Scene, Shape, Units, View } from "../types.js" */

import { withSavedPen, disc, roundedBox } from "../2d/pen.js";
import { hasDarkKit, teamColour, teamShape, toPoint } from "../games/common.js";
import { distance } from "../motion.js";
import { shadeUnseen } from "./sight.js";

const FLASH_MS = 550;
const MAX_FLASHES = 20;
const SPARKS = 12;
const INK = "#0b1220";
/** Each shape as a regular polygon, in pixels. `turn` is in corners. */
const BADGES = {
  circle: { corners: 24, radius: 8.5, turn: 0 },
  square: { corners: 4, radius: 11, turn: 0.5 },
  triangle: { corners: 3, radius: 13, turn: 0 },
  diamond: { corners: 4, radius: 11, turn: 0 },
};

export class Marks {
  /** @type {number | null} */
  ownSeat = null;
  /** @type {number | null} The robot whose sight is shown. */
  seeingSeat = null;
  showsLabels = true;
  /** @type {Point | undefined} Where a finger or a stick is about to kick the ball. */
  aim;
  /** @type {{ shapes: Shape[], units: Units } | undefined} What bots have drawn. */
  drawing;
  /** @type {{ kind: "click" | "spark", point: Point, at: number }[]} */
  #flashes = [];

  /** @param {"click" | "spark"} kind @param {Point} point */
  flash(kind, point) {
    this.#flashes = [
      ...this.#flashes.slice(1 - MAX_FLASHES),
      { kind, point, at: performance.now() },
    ];
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {Scene} scene */
  draw(pen, view, scene) {
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const seeing = scene.figures.find(({ seat }) => seat === this.seeingSeat);
    if (scene.vision && seeing) {
      shadeUnseen(pen, view, scene, scene.vision, seeing);
      for (const belief of scene.vision.beliefs[seeing.seat]) drawBelief(pen, view, belief);
    }
    for (const ring of scene.rings ?? []) {
      withSavedPen(pen, () => {
        pen.globalAlpha = 0.6;
        pen.setLineDash(ring.isDashed ? [7, 7] : []);
        drawRing(pen, view, ring, ring.radius, teamColour(ring.team));
      });
    }
    const { shapes, units } = this.drawing ?? {};
    if (units) shapes?.forEach((shape) => drawShape(pen, view, shape, units));
    for (const figure of scene.figures) this.#drawFigure(pen, view, figure);
    if (this.aim && scene.ball) drawAim(pen, view, scene.ball, this.aim, scene.field.half.x / 25);
    for (const { kind, point, at } of this.#flashes) {
      const age = (performance.now() - at) / FLASH_MS;
      if (age >= 1) continue;
      withSavedPen(pen, () => {
        pen.globalAlpha = 1 - age * age;
        if (kind === "click")
          drawRing(pen, view, point, (scene.field.half.x / 16) * (1 - 0.7 * age));
        else drawSparks(pen, view, point, age, at);
      });
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {Figure} figure */
  #drawFigure(pen, view, figure) {
    const { x, y, z, radius, machine } = figure;
    const middle = view.toPixels(x, y, z);
    const top = view.toPixels(x, y, z + figure.height * (1 - 0.6 * figure.down));
    const radiusPx = Math.max(
      distance(middle, view.toPixels(x + radius, y, z)),
      distance(middle, view.toPixels(x, y + radius, z)),
    );
    const isFromAbove = distance(middle, top) < 1;
    let clearY = Math.min(top.y - (machine ? 0.7 : 0.3) * radiusPx, middle.y - 1.15 * radiusPx) - 9;

    if (this.showsLabels && isFromAbove && !machine) {
      pen.font = `800 ${Math.max(9, 1.05 * radiusPx)}px system-ui, sans-serif`;
      pen.fillStyle = hasDarkKit(figure.team) ? "#ffffff" : INK;
      pen.fillText(figure.label, middle.x, middle.y + 1);
    } else if (this.showsLabels && machine && figure.label) {
      roundedBox(pen, top.x + 8, clearY, 54, 9, INK, 0.5);
      roundedBox(
        pen,
        top.x - 17 + 25 * machine.health,
        clearY,
        Math.max(1, 50 * machine.health),
        5,
        teamColour(figure.team),
        0.5,
      );
      drawBadge(pen, figure.team, figure.label, top.x - 30, clearY);
      clearY -= 18;
    } else if (this.showsLabels && figure.label) {
      drawBadge(pen, figure.team, figure.label, top.x, clearY);
      clearY -= 18;
    } else if (machine && figure.label) {
      drawBadge(pen, figure.team, "", top.x, clearY);
      clearY -= 18;
    }
    if (figure.status) {
      drawTag(pen, figure.status, top.x, clearY, "#ff7a6b");
      clearY -= 18;
    }
    if (figure.seat === this.ownSeat) {
      drawRing(pen, view, figure, 1.55 * radius);
      drawTag(pen, "▼ YOU", top.x, clearY - 2, "#ffffff");
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {string} colour */
function drawTag(pen, text, x, y, colour) {
  pen.font = "800 11px system-ui, sans-serif";
  roundedBox(pen, x, y, pen.measureText(text).width + 8, 15, colour, 0.4);
  pen.fillStyle = INK;
  pen.fillText(text, x, y + 0.5);
}

/** @param {CanvasRenderingContext2D} pen @param {number} team @param {string} text @param {number} x @param {number} y */
function drawBadge(pen, team, text, x, y) {
  const { corners, radius, turn } = BADGES[teamShape(team)];
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
  pen.fillStyle = teamColour(team);
  pen.fill();
  pen.font = "800 11px system-ui, sans-serif";
  pen.fillStyle = INK;
  pen.fillText(text, x, y + 0.5);
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Point} ball @param {Point} target @param {number} radius */
function drawAim(pen, view, ball, target, radius) {
  drawRing(pen, view, target, radius);
  withSavedPen(pen, () => {
    pen.setLineDash([8, 6]);
    pen.beginPath();
    for (const { x, y } of [ball, target].map((end) => view.toPixels(end.x, end.y, 0)))
      pen.lineTo(x, y);
    pen.stroke();
  });
}

/** An old sighting is dashed, and has its age. @param {CanvasRenderingContext2D} pen @param {View} view @param {Belief} belief */
function drawBelief(pen, view, belief) {
  const { label, team, radius, ageS } = belief;
  const colour = team === undefined ? "#ffffff" : teamColour(team);
  withSavedPen(pen, () => {
    pen.setLineDash(ageS > 0 ? [4, 4] : []);
    drawRing(pen, view, belief, 1.25 * radius, colour);
  });
  if (ageS === 0) return;
  const { x, y } = view.toPixels(belief.x, belief.y - 1.25 * radius, 0);
  drawTag(pen, `${label || "ball"} · ${ageS.toFixed(1)} s`, x, y + 9, colour);
}

/** A circle on the ground. @param {CanvasRenderingContext2D} pen @param {View} view @param {Point} centre @param {number} radius */
function drawRing(pen, view, centre, radius, colour = "#ffffff") {
  pen.beginPath();
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 16) {
    const { x, y } = view.toPixels(
      centre.x + radius * Math.cos(angle),
      centre.y + radius * Math.sin(angle),
      0,
    );
    pen.lineTo(x, y);
  }
  pen.closePath();
  pen.strokeStyle = colour;
  pen.lineWidth = 2.5;
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Point} from @param {number} age @param {number} seed */
function drawSparks(pen, view, from, age, seed) {
  for (let spark = 0; spark < SPARKS; spark++) {
    const [angle, reach] = [seed + 2.4 * spark, age * (0.5 + (spark % 4) / 3)];
    const { x, y } = view.toPixels(
      from.x + reach * Math.cos(angle),
      from.y + reach * Math.sin(angle),
      0.2 + 2.5 * reach * (1 - age),
    );
    disc(pen, x, y, 3.5 - 2 * age, spark % 2 ? "#fff2b0" : "#ff9a3c");
  }
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Shape} shape @param {Units} units */
function drawShape(pen, view, { at, to, r, text, color }, units) {
  const colour = color && CSS.supports("color", color) ? color : "#ffffff";
  const [from, end] = [at, to ?? at]
    .map((place) => toPoint(units, place))
    .map(({ x, y }) => view.toPixels(x, y, 0));
  if (to) {
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(end.x, end.y);
    pen.strokeStyle = colour;
    pen.lineWidth = 2.5;
    pen.stroke();
  }
  if (r !== null) drawRing(pen, view, toPoint(units, at), r / units.perMetre, colour);
  if (text) drawTag(pen, text, from.x, from.y, colour);
  else if (!to && r === null) disc(pen, from.x, from.y, 4, colour);
}
