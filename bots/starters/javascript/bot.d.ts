// For the type checker: `botliga new` makes bot.js from one of the games' files.
export * from "./soccer.js";
