import type { FigureValue } from "../state/values";
import { setAttributes } from "../support/dom";
import { make } from "./figure";

/** A press that moves further than this is a drag, not a click. */
const CLICK_SLOP_PX = 4;
/** How far a drag goes for each whole number. */
const PX_PER_UNIT = 10;
/** A long range is dragged faster, so that this far covers it all. */
const PX_PER_RANGE = 300;
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
};

/** Lets the reader change a value in the prose: by typing, and a number also by dragging or with the arrow keys. */
export class ValueInput {
  readonly #host: HTMLElement;
  readonly #label: HTMLElement;
  readonly #name: string;
  readonly #field = make("input", "");
  #current: FigureValue = { value: null };
  #drag: { x: number; start: bigint; hasMoved: boolean } | undefined;

  /** `label` shows the value, and a text field takes its place while the reader types. */
  constructor(host: HTMLElement, label: HTMLElement, name: string) {
    [this.#host, this.#label, this.#name] = [host, label, name];
    label.tabIndex = 0;
    label.addEventListener("pointerdown", (event) => this.#press(event));
    label.addEventListener("pointermove", (event) => this.#move(event));
    label.addEventListener("pointercancel", () => (this.#drag = undefined));
    label.addEventListener("pointerup", () => setTimeout(() => (this.#drag = undefined)));
    label.addEventListener("click", () => {
      if (!this.#drag?.hasMoved) this.#beginTyping();
    });
    label.addEventListener("keydown", (event) => this.#onLabelKey(event));
    setAttributes(this.#field, { "aria-label": name, enterkeyhint: "done", spellcheck: "false" });
    this.#field.addEventListener("keydown", (event) => this.#onFieldKey(event));
    this.#field.addEventListener("input", () => this.#field.setCustomValidity(""));
    this.#field.addEventListener("blur", () => {
      if (!this.#label.hidden) return;
      this.#submit();
      this.#endTyping();
    });
  }

  update(current: FigureValue, text: string): void {
    const isNumber = current.range !== undefined;
    const [min, max] = this.#rangeOf((this.#current = current)).map((end) => (isFinite(end) ? String(end) : undefined));
    this.#label.classList.add("input", isNumber ? "draggable" : "typed");
    setAttributes(this.#label, {
      role: isNumber ? "spinbutton" : "button",
      title: isNumber ? "Drag or type" : "Click to type",
      "aria-label": isNumber ? this.#name : `${this.#name}: ${text}`,
      ...(isNumber && { "aria-valuenow": String(current.value ?? 0), "aria-valuemin": min, "aria-valuemax": max }),
    });
  }

  get #number(): bigint {
    return BigInt(this.#current.range ? (this.#current.value ?? 0) : 0);
  }

  /** The value's own range, narrowed by `min` and `max`. */
  #rangeOf({ range: [min, max] = [-Infinity, Infinity] }: FigureValue): [number, number] {
    const [least, most] = ["min", "max"].map((name) => parseInt(this.#host.getAttribute(name) ?? ""));
    return [least !== undefined && least > min ? least : min, most !== undefined && most < max ? most : max];
  }

  #setNumber(wanted: bigint): void {
    const [min, max] = this.#rangeOf(this.#current);
    const number = BigInt(wanted < min ? min : wanted > max ? max : wanted);
    if (number !== this.#number || this.#current.value === null) this.#current.set?.(String(number));
  }

  #press({ clientX, pointerId, button }: PointerEvent): void {
    if (button !== 0 || !this.#current.range) return;
    this.#drag = { x: clientX, start: this.#number, hasMoved: false };
    this.#label.setPointerCapture(pointerId);
  }

  #move({ clientX }: PointerEvent): void {
    const drag = this.#drag;
    if (!drag || !(drag.hasMoved ||= Math.abs(clientX - drag.x) > CLICK_SLOP_PX)) return;
    const [min, max] = this.#rangeOf(this.#current);
    const perPixel = Math.max(1 / PX_PER_UNIT, isFinite(max - min) ? (max - min) / PX_PER_RANGE : 0);
    this.#setNumber(drag.start + BigInt(Math.round((clientX - drag.x) * perPixel)));
  }

  #onLabelKey(event: KeyboardEvent): void {
    const step = this.#current.range && KEY_STEPS[event.key];
    const isDigit = /^[\d-]$/.test(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || !(step ?? (isDigit || /^(Enter| )$/.test(event.key)))) return;
    event.preventDefault();
    event.stopPropagation();
    if (step) this.#setNumber(this.#number + BigInt(step));
    else this.#beginTyping(isDigit ? event.key : undefined);
  }

  #onFieldKey(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Enter" && !this.#submit()) {
      this.#field.setCustomValidity("Type a whole number.");
      this.#field.reportValidity();
    } else if (event.key === "Enter" || event.key === "Escape") {
      this.#endTyping();
      this.#label.focus();
    }
  }

  /** `first` is a letter that the reader has typed already. */
  #beginTyping(first?: string): void {
    const [field, [min]] = [this.#field, this.#rangeOf(this.#current)];
    // A phone's number pad has no minus sign.
    Object.assign(field, {
      value: first ?? String(this.#current.value ?? ""),
      inputMode: min < 0 ? "text" : "numeric",
    });
    field.style.width = `calc(${this.#label.offsetWidth}px + 2ch)`;
    field.setCustomValidity("");
    this.#label.after(field);
    field.focus();
    this.#label.hidden = true;
    if (first === undefined) field.select();
  }

  #endTyping(): void {
    this.#label.hidden = false;
    this.#field.remove();
  }

  /** Returns false if the field should have a whole number and does not. */
  #submit(): boolean {
    const text = this.#field.value.trim();
    const digits = text.replace("−", "-").replace(/[\s,_'](?=\d{3}\b)/g, "");
    if (!this.#current.range) {
      if (text) this.#current.set?.(text);
    } else if (/^[+-]?\d+$/.test(digits)) {
      this.#setNumber(BigInt(digits));
    } else {
      return false;
    }
    return true;
  }
}
