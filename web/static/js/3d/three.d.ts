// The build takes three.js from npm, and the server offers it under this name.
export * from "three";
