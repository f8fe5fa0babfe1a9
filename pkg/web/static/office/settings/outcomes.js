// The ways in which a service's stage can end.
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { text } from './controls.js';
import { markOf, newMark, outcomeId } from './ids.js';
import { itemList } from './lists.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** Until the outcome is saved, its id follows its name, unless someone has chosen one. @param {Spot} service @param {Spot} outcome @param {string} name */
function setName(service, outcome, name) {
  const id = outcome.at('id').text;
  const sent = service.editor.hasSent(service.at('serviceType').text, id);
  if (!sent && id === outcomeId(outcome.at('name').text, markOf(id))) outcome.at('id').put(outcomeId(name, markOf(id)));
  outcome.at('name').set(name);
}

/** @param {Spot} service */
export function outcomeControls(service) {
  const outcomes = service.at('outcomes');
  /** @param {Spot} outcome */
  const nameBox = (outcome) =>
    text(outcome.at('name'), t('settings.outcome'), '', { set: (name) => setName(service, outcome, String(name)) });
  return html`<div><h3>${outcomes.caption(t('settings.outcomes'))}</h3><p class="soft">${t('settings.outcomesHelp')}</p></div>
    ${itemList(outcomes, {
      add: t('settings.addOutcome'),
      fresh: () => ({ id: outcomeId('', newMark()) }),
      draw: (outcome, tools) => html`<div class="stop">${nameBox(outcome)}${tools}</div>`,
    })}`;
}

/** @param {Spot} service */
export const outcomeIdControls = (service) =>
  service.at('outcomes').items.map((outcome) => {
    const name = outcome.at('name').text;
    const title = outcome.caption(name || t('settings.newOutcome'), name);
    const drawn = text(outcome.at('id'), t('settings.idOf', { title }), t('settings.outcomeIdHelp'));
    // Where the outcome is told in words, its id is left out.
    outcome.at('id').caption('');
    return drawn;
  });
