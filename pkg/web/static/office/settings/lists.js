// Lists of settings whose items can be added, moved and removed.
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, nothing, repeat } from '../../lib/screen.js';
import { fault, reveal } from './controls.js';

/** @typedef {import('./spot.js').Spot} Spot */

/**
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
      ${index ? html`<button type="button" class="button small quiet" @click=${up}>${t('settings.moveUp')}</button>` : nothing}
      <button type="button" class="button small quiet warn" @click=${remove}>${t('staff.remove')}</button>
    </div>`;
  };
  const append = () => {
    const { path } = spot.at(spot.list.length);
    spot.set([...spot.list, fresh()]);
    queueMicrotask(() => reveal(document.querySelector(`input[id^="${path}"]`)));
  };
  const drawn = spot.items.map((item, index) => ({ key: item.value, view: draw(item, tools(item, index)) }));
  return html`<div id=${spot.path} class="stack items">
    ${repeat(
      drawn,
      ({ key }) => key,
      ({ view }) => view,
    )}
    ${spot.editor.fault?.field === spot.path ? fault(spot) : nothing}
    <button type="button" class="button add" @click=${append}>${icon('plus')}${add}</button>
  </div>`;
}

/** @param {View} body @param {View} tools */
export const itemBox = (body, tools) => html`<div class="item">${body}${tools}</div>`;
