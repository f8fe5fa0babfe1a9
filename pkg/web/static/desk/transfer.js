import { ask, choiceField, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';
import { serviceIn, stopName } from '../lib/visit-words.js';
import { HandOff } from './hand-off.js';
import { holdFields } from './holds.js';
import { likelyStop } from './stops.js';
import { isStaged } from './uses.js';

/** What would go wrong for someone sent to this line. @param {Board} board @param {Service | undefined} service @param {number} [partySize] */
export function lineWarnings(board, service, partySize) {
  if (!service) return [];
  const { serviceType, maxParty } = service;
  const windows = board.windows.filter((window) => window.serviceTypes.includes(serviceType));
  const warnings = [];
  if (!windows.length) warnings.push(t('desk.noWindowServesThisLine'));
  else if (windows.every((window) => window.status === 'CLOSED')) warnings.push(t('desk.everyWindowForLineClosed'));
  if (partySize && maxParty && partySize > maxParty) warnings.push(t('desk.theseTablesSeat', { maxParty, partySize }));
  return warnings.map((text) => html`<p class="banner caution" role="status">${text}</p>`);
}

const placeField = () =>
  choiceField(t('desk.placeInThatLine'), 'place', [
    ['original', t('desk.byTimeItWasTaken')],
    ['front', t('desk.atFront')],
    ['tail', t('staff.atEnd')],
  ]);

/** @param {import('./post.js').Post} post @param {Ticket} ticket */
export function askToTransfer(post, ticket) {
  const { branch } = post.scene;
  const staged = isStaged(branch, ticket);
  const handOff = new HandOff(post, ticket);
  // Where a window can be named, a ticket can go to a colleague in its own line.
  const types = branch.services.map((service) => service.serviceType).filter((type) => staged || type !== ticket.serviceType);
  const likely = staged ? likelyStop(branch, [ticket.serviceType, ...(ticket.then ?? [])]) : types[0];
  /** @param {string} to @param {Record<string, string>} fields */
  function stageFields(to, fields) {
    const stops = [
      stopName(branch, to),
      fields.comeBack && t('desk.backHere'),
      ...handOff.remaining(to).map((type) => stopName(branch, type)),
    ];
    return html`<label class="tick"><input type="checkbox" name="comeBack" />${t('desk.comeBackHere')}</label>
      <p class="banner" role="status">${stops.filter(Boolean).join(' → ')}</p>
      ${handOff.noteField()}
      <details><summary>${t('desk.moreOptions')}</summary><div class="stack">
        ${handOff.outcomeField(false)}${holdFields(fields, true)}${handOff.nextStageFields(to, fields)}${placeField()}${handOff.stopsField(to)}
      </div></details>`;
  }
  /** @param {Record<string, string>} fields */
  function body(fields) {
    const to = fields.serviceType ?? likely;
    const select = html`<select name="serviceType" required>
      ${types.map((type) => html`<option value=${type} ?selected=${type === likely}>${stopName(branch, type)}</option>`)}
    </select>`;
    return html`${field(t('desk.to'), select)}${lineWarnings(post.scene.board, serviceIn(branch, to), ticket.partySize)}
      ${staged ? stageFields(to, fields) : html`${placeField()}${handOff.outcomeField(false)}`}`;
  }
  ask({
    title: t('desk.transferTicketNo', { ticketNo: ticket.ticketNo }),
    body,
    confirm: t('desk.transfer'),
    submit: (fields) => {
      const { serviceType, place, comeBack } = fields;
      return handOff.send('transfer', fields, { serviceType, place, comeBack: Boolean(comeBack) || undefined });
    },
  });
}
