/** Builds elements. A string is always text and never markup, so no name or chat can be markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} traits Its classes, or any properties.
 * @param {...(Node | string)} children
 */
export function el(tag, traits, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof traits === "string" ? { className: traits } : traits);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @template {HTMLElement} E @param {E} element @param {Partial<CSSStyleDeclaration>} style */
export function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

/** @param {string} text @param {() => void} act */
export function button(text, act, className = "") {
  const element = el("button", { type: "button", className }, text);
  element.onclick = (event) => {
    // After a click, Space and Enter belong to the game and not to this button.
    if (event.detail > 0) element.blur();
    act();
  };
  return element;
}

/** @param {string} text @param {string} href */
export function linkButton(text, href, className = "") {
  return el("a", { href, className: `button ${className}` }, text);
}

/** @param {string[]} values @param {string} chosen @param {(value: string) => string} [nameOf] */
export function choice(values, chosen, nameOf = String) {
  return el(
    "select",
    "",
    ...values.map((value) => el("option", { value, selected: value === chosen }, nameOf(value))),
  );
}

/** @param {string | Node} label @param {HTMLElement} control */
export function field(label, control) {
  return el("label", "field", label, control);
}

/**
 * Redraws only when `state` has changed, so that a button is not replaced under the pointer.
 * The keyboard's focus moves to the control that takes the place of the one that had it.
 * @param {HTMLElement} parent @param {unknown} state @param {() => (Node | string)[]} draw
 */
export function showWhenChanged(parent, state, draw) {
  const key = JSON.stringify(state);
  if (shownStates.get(parent) === key) return;
  const controls = () => [...parent.querySelectorAll(CONTROLS)];
  const focused = document.activeElement;
  const place = focused ? controls().indexOf(focused) : -1;
  parent.replaceChildren(...draw());
  shownStates.set(parent, key);
  if (place < 0) return;
  const isLike = (/** @type {Element} */ control) =>
    control.tagName === focused?.tagName && control.textContent === focused.textContent;
  const heir = [focused?.isConnected ? focused : undefined, controls()[place], ...controls()].find(
    (control) => control && isLike(control),
  );
  /** @type {HTMLElement | undefined} */ (heir ?? controls()[place])?.focus({
    preventScroll: true,
  });
}

const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";

/** @type {WeakMap<HTMLElement, string>} */
const shownStates = new WeakMap();
const troubleText = el("span", { className: "grow", role: "alert" });
const trouble = el(
  "aside",
  { className: "trouble row", ariaLabel: "Problem", hidden: true },
  troubleText,
  button("Dismiss", () => showTrouble("")),
);
document.body.append(trouble);

/** @param {HTMLElement} screen Its `main` element. */
export function showScreen(screen) {
  document.querySelector("body > main")?.remove();
  document.body.prepend(screen);
  scrollTo(0, 0);
}

/** An empty text takes the message away. @param {string} text */
export function showTrouble(text) {
  troubleText.textContent = text;
  trouble.hidden = !text;
}

/** Takes this message away, but not another that has replaced it. @param {string} text */
export function endTrouble(text) {
  if (troubleText.textContent === text) showTrouble("");
}

/** Whether a key belongs to a control of the page. @param {KeyboardEvent} event */
export function isForThePage({ target, key, ctrlKey, metaKey, altKey }) {
  const isTyping =
    target instanceof HTMLElement &&
    target.matches("input[type=text], textarea, select, .code *, dialog *");
  const isPressing =
    target instanceof HTMLElement &&
    target.matches("button, a, summary") &&
    (key === " " || key === "Enter");
  return isTyping || isPressing || ctrlKey || metaKey || altKey;
}
