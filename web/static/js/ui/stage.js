/** The picture of a match, in either view, redrawn for every frame of the screen. */
/** @import { Box, Gait, Pitch, Point, Scene, Field, View } from "../types.js" */

import { penOf } from "../2d/pen.js";
import { view2d } from "../2d/view.js";
import { advanceGaits, distance, mix } from "../motion.js";
import { el } from "./dom.js";
import { Marks } from "./marks.js";

const GRAB_RANGE_PX = 28;

export class Stage {
  /** Takes the flat view, the marks and the pointer. */
  canvas = el("canvas", { role: "img", ariaLabel: "The field" });
  element = el("div", "stage", this.canvas);
  marks = new Marks();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {View | undefined} */
  #view;
  #viewKey = "";
  /** @type {((canvas: HTMLCanvasElement, field: Pitch | Box) => View) | undefined} */
  #view3d;
  /** @type {Map<number, Gait>} */
  #gaits = new Map();
  #isClosed = false;
  #source;
  #headroomPx;

  /** @param {() => Scene | undefined} source */
  constructor(source, headroomPx = 0) {
    this.#source = source;
    this.#headroomPx = headroomPx;
    let drawnAt = performance.now();
    const loop = () => {
      if (this.#isClosed) return;
      const now = performance.now();
      this.#draw(Math.max(0.001, (now - drawnAt) / 1000));
      drawnAt = now;
      requestAnimationFrame(loop);
    };
    requestAnimationFrame(loop);
  }

  /** Resolves to whether the view is in 3D, which needs three.js and WebGL. @param {boolean} wants3d */
  async set3d(wants3d) {
    const canBe3d = wants3d && el("canvas", "").getContext("webgl2") !== null;
    const module = canBe3d ? await import("../3d/view.js").catch(() => undefined) : undefined;
    this.#view3d = module?.view3d;
    return module !== undefined;
  }

  /** @param {MouseEvent} event @returns {Point | undefined} */
  groundAt(event) {
    const point = this.#view?.toGround(this.#pixelOf(event));
    return point && { x: point.x, y: point.y };
  }

  /**
   * The place that lies from a player, or from the ball, in a direction on the screen.
   * @param {number | null} seat `null` for the ball.
   * @param {Point} push Right and down. A length of 1 goes `reachShare` of half the field's length.
   * @param {number} reachShare
   */
  groundToward(seat, push, reachShare) {
    const [view, scene] = [this.#view, this.#scene];
    const from = seat === null ? scene?.ball : scene?.figures.find((it) => it.seat === seat);
    if (!view || !scene || !from) return undefined;
    const pixel = view.toPixels(from.x, from.y, 0);
    const near = view.toGround({ x: pixel.x + 10 * push.x, y: pixel.y + 10 * push.y });
    const reach = Math.min(1, Math.hypot(push.x, push.y)) * reachShare * scene.field.half.x;
    const share = reach / distance(from, near);
    return { x: mix(from.x, near.x, share), y: mix(from.y, near.y, share) };
  }

  /** The seat under the pointer, or `null` for the ball. @param {MouseEvent} event */
  thingAt(event) {
    const [view, scene] = [this.#view, this.#scene];
    if (!view || !scene) return undefined;
    const things = scene.figures.map(({ seat, x, y, z, height }) => ({
      seat: /** @type {number | null} */ (seat),
      x,
      y,
      z: z + height / 2,
    }));
    if (scene.ball) things.unshift({ ...scene.ball, seat: null });
    const gaps = things.map(({ x, y, z }) =>
      distance(view.toPixels(x, y, z), this.#pixelOf(event)),
    );
    const least = Math.min(...gaps);
    return least < GRAB_RANGE_PX ? things[gaps.indexOf(least)].seat : undefined;
  }

  /** Draws the picture again, even if it stands still. */
  redraw() {
    this.#scene = undefined;
  }

  close() {
    this.#isClosed = true;
    this.#view?.close();
  }

  /** @param {MouseEvent} event */
  #pixelOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {Field} field */
  #viewOf(field) {
    const key = JSON.stringify([field, this.#view3d !== undefined]);
    if (this.#view && key === this.#viewKey) return this.#view;
    this.#view?.close();
    this.element.querySelector(".solid")?.remove();
    if (this.#view3d && field.kind !== "plain") {
      const canvas = el("canvas", "solid");
      this.element.prepend(canvas);
      this.#view = this.#view3d(canvas, field);
    } else {
      this.#view = view2d(this.canvas, field, this.#headroomPx);
    }
    this.#viewKey = key;
    return this.#view;
  }

  /** @param {number} elapsedS */
  #draw(elapsedS) {
    const [before, scene] = [this.#scene, this.#source()];
    this.#scene = scene;
    if (!scene) return;
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // A still picture, as in the lobby, costs nothing.
    else if (scene === before) return;
    const pen = penOf(canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);

    advanceGaits(this.#gaits, scene.figures, elapsedS);
    const own = scene.figures.filter((figure) => figure.seat === this.marks.ownSeat);
    const view = this.#viewOf(scene.field);
    view.draw(scene, this.#gaits, scene.ball ? [scene.ball, ...own] : scene.figures);
    this.marks.draw(pen, view, scene);
  }
}
