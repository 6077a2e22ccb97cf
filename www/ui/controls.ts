import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { icon, type IconName } from "./icons";

interface ButtonOptions {
  /** The button keeps its focus while it is unavailable, which `disabled` would take away. */
  isAvailable?: boolean;
  isPressed?: boolean;
  /** For a button that shows and hides something. */
  isExpanded?: boolean;
  isPrimary?: boolean;
  /** The visible text, if the label is too long for that. */
  text?: string;
  /** Replaces the text in a narrow figure. */
  narrowIcon?: IconName;
  /** The keyboard shortcut, for the tooltip. */
  key?: string;
}

export function iconButton(
  name: IconName,
  label: string,
  onClick: () => void,
  options: ButtonOptions = {},
): TemplateResult {
  return makeButton(icon(name), "icon-button", label, onClick, options);
}

export function button(label: string, onClick: () => void, options: ButtonOptions = {}): TemplateResult {
  return makeButton(shrinkable(options.text ?? label, options.narrowIcon), "", label, onClick, options);
}

/** An icon with its label, which a narrow figure leaves out. */
export function toolButton(
  name: IconName,
  label: string,
  onClick: () => void,
  options: ButtonOptions = {},
): TemplateResult {
  return makeButton(iconAndText(name, options.text ?? label), "quiet", label, onClick, options);
}

export function iconAndText(name: IconName, text: string): TemplateResult {
  return html`${icon(name)}<span class="when-wide">${text}</span>`;
}

function shrinkable(text: string, narrowIcon: IconName | undefined): TemplateResult | string {
  return narrowIcon
    ? html`<span class="when-narrow">${icon(narrowIcon)}</span><span class="when-wide">${text}</span>`
    : text;
}

function makeButton(
  content: TemplateResult | string,
  className: string,
  label: string,
  onClick: () => void,
  { isAvailable = true, isPressed, isExpanded, isPrimary = false, key }: ButtonOptions,
): TemplateResult {
  return html`<button
    type="button"
    class="${className} ${isPrimary ? "primary" : ""}"
    aria-label=${label}
    title=${key ? `${label} (${key})` : label}
    aria-disabled=${!isAvailable}
    aria-pressed=${isPressed ?? nothing}
    aria-expanded=${isExpanded ?? nothing}
    @click=${() => {
      if (isAvailable) onClick();
    }}
  >
    ${content}
  </button>`;
}

export function stat(name: string, value: string): TemplateResult {
  return html`<div class="stat">
    <dt>${name}</dt>
    <dd>${value}</dd>
  </div>`;
}

export function checkbox(label: string, isChecked: boolean, toggle: () => void): TemplateResult {
  return html`<label class="check"
    ><input type="checkbox" .checked=${live(isChecked)} @change=${toggle} />${label}</label
  >`;
}

/**
 * `options` maps each value to its title. An object sorts numeric keys to the front; a Map keeps their order.
 * `groups` has further options under headings, which are left out while they are empty.
 */
export function dropdown<Value extends string>(
  label: string,
  options: Record<Value, string> | Map<Value, string>,
  chosen: Value,
  choose: (value: Value) => void,
  groups: Record<string, Map<Value, string>> = {},
): TemplateResult {
  const option = ([value, title]: [string, string]): TemplateResult =>
    html`<option value=${value} .selected=${live(value === chosen)}>${title}</option>`;
  return html`<select aria-label=${label} title=${label} @change=${(event: Event) => choose(valueOf(event) as Value)}>
    ${(options instanceof Map ? [...options] : Object.entries<string>(options)).map(option)}
    ${Object.entries(groups).map(([heading, options]) => (options.size > 0 ? html`<optgroup label=${heading}>${[...options].map(option)}</optgroup>` : undefined))}
  </select>`;
}

export function textField(
  label: string,
  value: string,
  submit: (text: string, field: HTMLInputElement) => void,
  placeholder = "",
): TemplateResult {
  return html`<label class="field"
    ><span>${label}</span
    ><input
      type="text"
      spellcheck="false"
      enterkeyhint="go"
      placeholder=${placeholder}
      .value=${value}
      @change=${(event: Event) => submit(valueOf(event), event.currentTarget as HTMLInputElement)}
  /></label>`;
}

/** `titles` maps each tab to its title. */
export function tabs<Tab extends string>(
  titles: Record<Tab, string>,
  chosen: Tab,
  choose: (tab: Tab) => void,
): TemplateResult {
  const tab = ([name, title]: [string, string]): TemplateResult =>
    button(title, () => choose(name as Tab), { isPressed: name === chosen });
  return html`<div class="tabs">${Object.entries<string>(titles).map(tab)}</div>`;
}

/** Buttons side by side, of which one is chosen. `titles` maps each value to its title. */
export function segments<Value extends string>(
  label: string,
  titles: Map<Value, string>,
  chosen: Value | undefined,
  choose: (value: Value) => void,
): TemplateResult {
  const segment = ([value, title]: [Value, string]): TemplateResult =>
    button(title, () => choose(value), { isPressed: value === chosen });
  return html`<div class="segments" role="group" aria-label=${label}>${[...titles].map(segment)}</div>`;
}

export function slider(
  label: string,
  [min, max]: [number, number],
  value: number,
  slide: (value: number) => void,
): TemplateResult {
  const onInput = (event: Event): void => slide(Number(valueOf(event)));
  return html`<input
    type="range"
    aria-label=${label}
    min=${min}
    max=${max}
    .style=${`--share: ${(value - min) / (max - min || 1)}`}
    .value=${live(String(value))}
    @input=${onInput}
  />`;
}

/** Not every browser has vertical sliders, so the style sheet turns this one. */
export function uprightSlider(...options: Parameters<typeof slider>): TemplateResult {
  return html`<div class="upright">${slider(...options)}</div>`;
}

/** The value of the input or select that fired `event`. */
export function valueOf(event: Event): string {
  return (event.currentTarget as HTMLInputElement).value;
}
