/** Where a person types chat. It goes to everybody in the room. */

import { el } from "../ui/dom.js";

const MAX_CHARACTERS = 200;
/** Chat that begins so is said in the game, where bots hear it. */
const ON_THE_FIELD = "/field ";
const MAX_FIELD_CHARACTERS = 30;

/**
 * @typedef {object} ChatListener
 * @property {(text: string) => void} sayInRoom
 * @property {(text: string) => void} sayOnField
 * @property {(text: string) => void} explain Tells only this person.
 */

export class ChatBox {
  #input = el("input", {
    type: "text",
    className: "grow",
    ariaLabel: "Chat",
    maxLength: MAX_CHARACTERS,
    enterKeyHint: "send",
    autocomplete: "off",
  });
  /** A form, so that the Enter which ends a Japanese word does not send it. */
  element = el("form", "chat-box row", this.#input);
  #hasVoice = false;
  #lastSent = "";
  #listener;

  /** @param {ChatListener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.setHasVoice(false);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#send(this.#input.value.trim());
    };
    this.#input.onkeydown = ({ key }) => void (key === "Escape" && this.#input.blur());
  }

  /** @param {boolean} hasVoice Whether the person's player can speak in the game now. */
  setHasVoice(hasVoice) {
    this.#hasVoice = hasVoice;
    this.#input.placeholder = hasVoice
      ? "Say something, or /field WORDS to the bots"
      : "Say something";
  }

  /** For words that the server has refused. */
  putBack() {
    this.#input.value ||= this.#lastSent;
  }

  /** @param {string} text */
  #send(text) {
    const { sayInRoom, sayOnField, explain } = this.#listener;
    if (this.#hasVoice && text.startsWith(ON_THE_FIELD)) {
      const words = text.slice(ON_THE_FIELD.length);
      if ([...words].length > MAX_FIELD_CHARACTERS)
        return explain(`On the field you can say at most ${MAX_FIELD_CHARACTERS} characters.`);
      sayOnField(words);
      explain("Your player says this as soon as the rules let it speak.");
    } else if (text) {
      sayInRoom(text);
    }
    [this.#lastSent, this.#input.value] = [text, ""];
    this.#input.blur();
  }
}
