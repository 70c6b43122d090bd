// What the build writes as accordion.js.

export { answer, default } from "./peg.js";
