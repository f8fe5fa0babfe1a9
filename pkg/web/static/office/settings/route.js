// The stages that follow a service.
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { choice, fault, flag, grid, reveal, warned } from './controls.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** The stops in words. @param {Spot} route @param {Map<string, string>} titles of the services, by id */
export const routeText = (route, titles) => route.items.map(({ text }) => titles.get(text) ?? text).join(' → ');

/**
 * A stop is a plain id and may be repeated, so it is drawn by its place in the list. After a change the caret is put on the
 * stop concerned, since the button that was pressed now belongs to another.
 * @param {Spot} route @param {unknown[]} stops @param {number} index
 */
function setStops(route, stops, index) {
  route.set(stops);
  const list = () => document.getElementById(route.path);
  queueMicrotask(() => reveal(document.getElementById(route.at(index).path) ?? list()?.querySelector('.add')));
}

/** @param {Spot} route @param {number} index @param {Map<string, string>} titles */
function stopRow(route, index, titles) {
  const stop = route.at(index);
  // The service itself is the first.
  const label = t('settings.stopNumber', { number: index + 2 });
  const others = route.list.filter((_, other) => other !== index);
  const movedUp = [...others.slice(0, index - 1), stop.value, ...others.slice(index - 1)];
  /** The second half of a double click would act on the stop that has taken this one's place.
   * @param {string} text @param {string} look @param {() => void} press */
  const tool = (text, look, press) =>
    html`<button type="button" class="button small quiet ${look}" aria-label=${t('page.labelled', { label: text, text: label })}
      @click=${(/** @type {MouseEvent} */ click) => click.detail < 2 && press()}>${text}</button>`;
  return html`<div class="stop">
    ${choice(stop, label, '', [...titles])}
    <div class="row">
      ${index ? tool(t('settings.moveUp'), '', () => setStops(route, movedUp, index - 1)) : nothing}
      ${tool(t('staff.remove'), 'warn', () => setStops(route, others, index))}
    </div>
  </div>`;
}

/** @param {Spot} service @param {Map<string, string>} titles of the services, by id */
export function routeControls(service, titles) {
  const route = service.at('then');
  const own = service.at('serviceType').text;
  const unvisited = [...titles.keys()].find((type) => type !== own && !route.list.includes(type));
  const append = () => setStops(route, [...route.list, unvisited ?? own], route.list.length);
  const { fault: refused, warnings } = route.editor;
  return html`${grid(flag(service.at('transferOnly'), t('settings.transferOnly'), t('settings.transferOnlyHelp')))}
    <div><h3>${route.caption(t('settings.route'), routeText(route, titles))}</h3><p class="soft">${t('settings.routeHelp')}</p></div>
    <div id=${route.path} class="stack items">
      ${route.list.map((_, index) => stopRow(route, index, titles))}
      ${refused?.field === route.path ? fault(route) : nothing}
      ${warned(
        route,
        warnings.filter(({ field }) => field === route.path),
      )}
      <button type="button" class="button add" @click=${append}>${icon('plus')}${t('settings.addStop')}</button>
    </div>`;
}
