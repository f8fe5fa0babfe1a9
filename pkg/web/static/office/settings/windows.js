import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { windowLabel } from '../../lib/terms.js';
import { choice, flag, fold, grid, number, text, ticks } from './controls.js';
import { freeWindowId } from './ids.js';
import { nameControls } from './languages.js';
import { itemList } from './lists.js';
import { serviceTitles } from './services.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} root @param {Spot} window @param {View} tools */
function windowCard(root, window, tools) {
  const services = serviceTitles(root);
  const served = window.at('serviceTypes').list.map(String);
  const weighted = window.at('callOrder').text === 'weights' || window.at('weights').value;
  /** @param {string} type */
  const weight = (type) =>
    number(window.at('weights').at(type), t('settings.weightOf', { service: services.get(type) }), t('settings.weightOfHelp'), 1);
  const body = grid(
    text(window.at('windowNo'), t('settings.numberLabel'), t('settings.numberLabelHelp'), {
      hint: window.at('windowId').value,
    }),
    text(window.at('name'), t('staff.name'), t('settings.shownBesideNumber')),
    ...nameControls(root, window),
    ticks(window.at('serviceTypes'), t('settings.callsFrom'), t('settings.callsFromHelp'), [...services], (type) =>
      window.at('weights').at(String(type)).set(undefined),
    ),
    choice(
      window.at('callOrder'),
      t('settings.picksLineBy'),
      t('settings.picksLineByHelp'),
      [
        ['longestWait', t('settings.longestWait')],
        ['order', t('settings.strictOrder')],
        ['weights', t('settings.weightsSuchAs')],
      ],
      () => window.at('callOrder').text === 'weights' || window.at('weights').set(undefined),
    ),
    number(window.at('slots'), t('settings.ticketsAtOnce'), t('settings.ticketsAtOnceHelp'), defaults.QueuePost.slots),
    ...(weighted ? served.map(weight) : []),
    flag(window.at('enabled'), t('settings.inUse'), t('settings.inUseHelp'), [undefined, false]),
  );
  const title = windowLabel(window.at('windowNo').text || window.at('windowId').text, window.at('name').text);
  const summary = html`${window.caption(title)}
    <span class="soft">${served.map((type) => services.get(type)).join(' · ')}</span>`;
  return html`<div class="card">${fold(summary, html`${body}${tools}`)}</div>`;
}

/** @param {Spot} root @param {Board} [board] */
export function windowsSettings(root, board) {
  const { draft, stored } = root.editor;
  return itemList(root.at('windows'), {
    add: t('settings.addWindow'),
    fresh: () => ({
      windowId: freeWindowId([stored, draft].flatMap(({ windows }) => windows ?? []).concat(board?.windows ?? [])),
      serviceTypes: root
        .at('services')
        .items.slice(0, 1)
        .map((service) => service.at('serviceType').text),
    }),
    draw: (window, tools) => windowCard(root, window, tools),
  });
}
