/** Building blocks. As in the scenes, z is up. */

import * as THREE from "./three.js";

export const DARK = "#1b2333";
export const STEEL = "#cfd7e4";

/** @param {string} colour */
export function paint(colour) {
  return new THREE.MeshLambertMaterial({ color: colour });
}

/**
 * Adds a solid to `parent`, with its middle at `place`.
 * @template {THREE.Material} M
 * @param {THREE.Object3D} parent @param {THREE.BufferGeometry} shape @param {M} material @param {number[]} place
 */
export function put(parent, shape, material, place) {
  const mesh = new THREE.Mesh(shape, material);
  mesh.position.fromArray(place);
  mesh.castShadow = true;
  parent.add(mesh);
  return mesh;
}

/** @param {THREE.Object3D} parent @param {number[]} size @param {string} colour @param {number[]} place */
export function block(parent, size, colour, place) {
  return put(parent, new THREE.BoxGeometry(...size), paint(colour), place);
}

/** A joint, about which its children turn. @param {THREE.Object3D} parent @param {number[]} place */
export function joint(parent, place) {
  const group = new THREE.Group();
  group.position.fromArray(place);
  parent.add(group);
  return group;
}

/** An upright cylinder. @param {number} radius @param {number} height */
export function drum(radius, height) {
  return new THREE.CylinderGeometry(radius, radius, height, 24).rotateX(Math.PI / 2);
}

/** Frees the graphics card's memory. @param {THREE.Object3D} object */
export function discard(object) {
  object.removeFromParent();
  object.traverse((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    part.geometry.dispose();
    part.material.map?.dispose();
    part.material.dispose();
  });
}
