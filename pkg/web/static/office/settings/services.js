import { defaults } from '../../lib/defaults.js';
import { t } from '../../lib/language.js';
import { html, typed } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { bookingFold } from './booking.js';
import { fold, grid, labelled, number, text } from './controls.js';
import { changeServiceId, repoint, serviceIn } from './description.js';
import { hoursControls } from './hours.js';
import { markOf, newMark, serviceId } from './ids.js';
import { nameControls } from './languages.js';
import { itemList } from './lists.js';
import { outcomeControls, outcomeIdControls } from './outcomes.js';
import { routeControls, routeText } from './route.js';
import { headStartText, ruleGroups } from './rules.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Spot} service */
export const serviceTitle = (service) => service.at('name').text.trim() || t('settings.newService');

/** By id. @param {Spot} root */
export const serviceTitles = (root) =>
  new Map(root.at('services').items.map((service) => [service.at('serviceType').text, serviceTitle(service)]));

/** Until the service is saved, its id follows its name, unless someone has chosen one. @param {Spot} service @param {string} name */
function setName(service, name) {
  const { editor } = service;
  const id = service.at('serviceType').text;
  if (!editor.hasSent(id) && id === serviceId(service.at('name').text, markOf(id))) {
    changeServiceId(editor.draft, /** @type {Service} */ (service.value), serviceId(name, markOf(id)));
  }
  service.at('name').set(name);
}

/** For an app that expects a certain id, or to bring back a removed service with its reports. @param {Spot} service */
function idControl(service) {
  const { editor } = service;
  const spot = service.at('serviceType');
  /** @param {Event} event */
  const choose = (event) => {
    const id = typed(event).trim().toUpperCase() || serviceId(service.at('name').text, newMark());
    if (id !== spot.text && serviceIn(editor.draft, id)) toast(t('settings.anotherServiceHasThatId'), 'bad');
    else changeServiceId(editor.draft, /** @type {Service} */ (service.value), id);
    spot.set(spot.value);
    /** @type {HTMLInputElement} */ (event.target).value = spot.text;
  };
  return labelled(
    spot,
    t('settings.id'),
    t('settings.idHelp'),
    html`<input id=${spot.path} autocomplete="off" ?readonly=${editor.hasSent(spot.text)} aria-invalid=${spot.atFault}
      aria-describedby="${spot.path}-help" .value=${spot.text} @change=${choose} />`,
  );
}

/** @param {Spot} root @param {Spot} service @param {View} tools */
function serviceCard(root, service, tools) {
  const basics = grid(
    text(service.at('name'), t('staff.name'), t('settings.whatCustomersRead'), {
      set: (name) => setName(service, String(name)),
    }),
    ...nameControls(root, service),
    text(service.at('prefix'), t('settings.prefix'), t('settings.prefixHelp')),
    number(
      service.at('serviceSeconds'),
      t('settings.usualServiceTimeSeconds'),
      t('settings.usualServiceTimeSecondsHelp'),
      defaults.Service.serviceSeconds,
    ),
    number(
      service.at('priority'),
      t('staff.priority'),
      `${headStartText(service, root)} ${t('settings.aboveAnonymousPhonesCannotTake')}`,
      0,
    ),
    number(service.at('dailyCap'), t('settings.ticketsDay'), t('settings.ticketsDayHelp')),
    number(service.at('minParty'), t('settings.smallestParty'), t('settings.smallestPartyHelp')),
    number(service.at('maxParty'), t('settings.largestParty'), t('settings.largestPartyHelp')),
  );
  const rules = ruleGroups(service.at('rules'), root.at('rules')).map(({ title, body }) => html`<h3>${title}</h3>${body}`);
  const titles = serviceTitles(root);
  const body = html`${basics}
    ${fold(t('settings.stagesAndOutcomes'), [routeControls(service, titles), outcomeControls(service)])}
    ${bookingFold(service)}
    ${fold(service.at('rules').caption(t('settings.rulesOfItsOwn')), rules)}
    ${fold(service.at('hours').caption(t('settings.shorterHoursOfItsOwn')), hoursControls(service.at('hours')))}
    ${fold(t('settings.forAppDevelopers'), grid(idControl(service), ...outcomeIdControls(service)))}${tools}`;
  const called = root.editor.draft.windows?.some(({ serviceTypes }) => serviceTypes?.includes(service.at('serviceType').text));
  const route = routeText(service.at('then'), titles);
  const summary = html`<span class="tag good">${service.at('prefix').text || '?'}</span> ${service.caption(serviceTitle(service))}
    ${route && html`<span class="soft">→ ${route}</span>`}
    ${service.at('transferOnly').value ? html`<span class="soft">${t('settings.transferOnly')}</span>` : ''}
    ${service.at('booking').value ? html`<span class="soft">${t('settings.booking.takes')}</span>` : ''}
    ${called ? '' : html`<span class="soft">${t('settings.noWindowCallsItYet')}</span>`}`;
  return html`<div class="card">${fold(summary, body)}</div>`;
}

/** @param {Spot} root */
export const servicesSettings = (root) => [
  html`<p class="soft">${t('settings.eachServiceHasOneLine')}</p>`,
  itemList(root.at('services'), {
    add: t('settings.addService'),
    fresh: () => {
      const taken = root.at('services').items.map((service) => service.at('prefix').text.toUpperCase());
      const prefix = [...'ABCDEFGHJKLMNPQRSTUVWXYZ'].find((letter) => !taken.includes(letter));
      return { serviceType: serviceId('', newMark()), prefix };
    },
    draw: (service, tools) => serviceCard(root, service, tools),
    removed: (service) => repoint(root.editor.draft, service.at('serviceType').text),
  }),
];
