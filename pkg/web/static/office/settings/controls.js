// The controls of the settings forms. The server judges the values, and the one it refuses is marked.
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, live, nothing, repeat, ticked, typed } from '../../lib/screen.js';

/** @typedef {import('./spot.js').Spot} Spot */
/** @typedef {[unknown, string][]} Choices a value and its text */

/** @param {Spot} spot */
const fault = ({ atFault, editor }) =>
  atFault && editor.refusal ? html`<span class="fault">${editor.refusal.message}</span>` : nothing;

/** A warning stays until its setting is edited. @param {Spot} spot */
const warned = (spot) =>
  spot.warnings.length && !spot.edited
    ? spot.warnings.map(({ message }) => html`<span class="doubt">${message}</span>`)
    : nothing;

/** @param {Spot} spot @param {string} label @param {string} help @param {View} control */
const labelled = (spot, label, help, control) =>
  html`<div class="field"><label for=${spot.path}>${label}</label>${control}<small id="${spot.path}-help">${fault(spot)}${warned(spot)} ${help}</small></div>`;

/** @typedef {{hint?: unknown, type?: string, suggestions?: string, fixed?: boolean, parse?: (text: string) => unknown}} Typing */

/** @param {Spot} spot @param {string} label @param {string} help @param {Typing} typing hint is what holds while it is empty */
export function text(spot, label, help = '', { hint = '', type = 'text', suggestions, fixed, parse } = {}) {
  /** @param {Event} event */
  const set = (event) => spot.set(parse ? parse(typed(event)) : typed(event));
  return labelled(
    spot,
    label,
    help,
    html`<input id=${spot.path} type=${type} inputmode=${parse ? 'decimal' : nothing} list=${suggestions ?? nothing} autocomplete="off"
    placeholder=${String(hint)} ?readonly=${fixed} aria-invalid=${spot.atFault} aria-describedby="${spot.path}-help" .value=${spot.text} @input=${set} />`,
  );
}

/** What is not a plain number is sent as it was typed, to be refused by name. @param {string} typedText */
const numberIn = (typedText) =>
  typedText.trim() && String(Number(typedText)) === typedText.trim() ? Number(typedText) : typedText.trim();

/** @param {Spot} spot @param {string} label @param {string} help @param {unknown} [hint] */
export const number = (spot, label, help, hint) => text(spot, label, help, { hint, parse: numberIn });

/** One value a line. @param {Spot} spot @param {string} label @param {string} help */
export function lines(spot, label, help) {
  /** @param {Event} event */
  const set = (event) =>
    spot.set(
      typed(event)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    );
  return labelled(
    spot,
    label,
    help,
    html`<textarea id=${spot.path} rows="3" aria-invalid=${spot.atFault} aria-describedby="${spot.path}-help" .value=${spot.list.join('\n')} @input=${set}></textarea>`,
  );
}

/** A value set through the API that is not among the choices is offered too. @param {Spot} spot @param {string} label @param {string} help @param {Choices} choices */
export function choice(spot, label, help, choices) {
  /** @param {unknown} value */
  const chosen = (value) => String(value ?? '') === spot.text;
  /** @type {Choices} */
  const all = spot.text && !choices.some(([value]) => chosen(value)) ? [...choices, [spot.value, spot.text]] : choices;
  /** @param {Event} event */
  const set = (event) => spot.set(all[Number(typed(event))][0]);
  const index = Math.max(
    all.findIndex(([value]) => chosen(value)),
    0,
  );
  return labelled(
    spot,
    label,
    help,
    html`<select id=${spot.path} aria-invalid=${spot.atFault} aria-describedby="${spot.path}-help" @change=${set}>
    ${all.map(([, name], i) => html`<option value=${i} .selected=${live(i === index)}>${name}</option>`)}
  </select>`,
  );
}

/** @param {Spot} spot @param {string} label @param {string} help @param {[unknown, unknown]} values when ticked, and when not */
export function flag(spot, label, help, [on, off] = [true, undefined]) {
  const checked = on === undefined ? spot.value !== off : Boolean(spot.value);
  return html`<label class="tick wide">
    <input id=${spot.path} type="checkbox" .checked=${live(checked)} @change=${(/** @type {Event} */ event) => spot.set(ticked(event) ? on : off)} />
    <span>${label}<small>${help}</small></span>
  </label>`;
}

/** Several of a set, kept in the order in which they were ticked. @param {Spot} spot @param {string} label @param {string} help @param {Choices} choices */
export function ticks(spot, label, help, choices) {
  const strangers = spot.list
    .filter((value) => !choices.some(([known]) => known === value))
    .map((value) => [value, String(value)]);
  /** @param {unknown} value @returns {(event: Event) => void} */
  const set = (value) => (event) =>
    spot.set([...spot.list.filter((other) => other !== value), ...(ticked(event) ? [value] : [])]);
  return html`<fieldset id=${spot.path} class="field wide">
    <legend>${label}</legend>
    <div class="row ticks">
      ${[...choices, ...strangers].map(([value, name]) => html`<label class="tick"><input type="checkbox" .checked=${live(spot.list.includes(value))} @change=${set(value)} />${name}</label>`)}
    </div>
    <small>${fault(spot)}${warned(spot)} ${help}</small>
  </fieldset>`;
}

/** @param {View[]} controls */
export const grid = (...controls) => html`<div class="grid">${controls}</div>`;

/** @param {string} title @param {string} help @param {View[]} body */
export const panel = (title, help, ...body) =>
  html`<section class="card stack"><div><h2>${title}</h2>${help && html`<p class="soft">${help}</p>`}</div>${body}</section>`;

/** Opens by itself when the fault or a warning is inside it. @param {Spot} spot @param {View} summary @param {View} body @param {boolean} open */
export const fold = (spot, summary, body, open = false) =>
  html`<details class="fold" ?open=${open || spot.atFault || spot.warnings.length > 0}><summary>${summary}</summary><div class="stack">${body}</div></details>`;

/**
 * A list whose items can be added, moved and removed.
 * @param {Spot} spot
 * @param {{add: string, fresh: () => Fields, draw: (item: Spot, tools: View) => View, removed?: (item: Spot) => void}} list
 */
export function itemList(spot, { add, fresh, draw, removed }) {
  /** @param {Spot} item @param {number} index */
  const tools = (item, index) => {
    const others = spot.list.filter((_, other) => other !== index);
    const up = () => spot.set([...others.slice(0, index - 1), item.value, ...others.slice(index - 1)]);
    const remove = () => {
      removed?.(item);
      spot.set(others);
    };
    return html`<div class="row end tools">
      ${index ? html`<button type="button" class="button small quiet" @click=${up}>${t('Move up', '上移')}</button>` : nothing}
      <button type="button" class="button small quiet warn" @click=${remove}>${t('Remove', '删除')}</button>
    </div>`;
  };
  return html`<div id=${spot.path} class="stack items">
    ${repeat(
      spot.items,
      (item) => item.value,
      (item, index) => draw(item, tools(item, index)),
    )}
    ${spot.editor.refusal?.field === spot.path ? fault(spot) : nothing}
    <button type="button" class="button add" @click=${() => spot.set([...spot.list, fresh()])}>${icon('plus')}${add}</button>
  </div>`;
}

/** @param {View} body @param {View} tools */
export const itemBox = (body, tools) => html`<div class="item">${body}${tools}</div>`;
