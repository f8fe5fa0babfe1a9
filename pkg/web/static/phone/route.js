// The stops of a visit: those that are done, the present one, and those that remain.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { stopName, stopsOf, stopWindow } from '../lib/stops.js';
import { lookUpIn } from '../lib/terms.js';

const stateName = lookUpIn('phone.stop');

/** @param {import('../lib/stops.js').Stop} stop @param {Board} board */
const stopRow = (stop, board) =>
  html`<li class=${stop.state} aria-current=${stop.state === 'now' ? 'step' : nothing}>
    <span class="mark number" aria-hidden="true">${stop.state === 'done' ? icon('check') : stop.stage}</span>
    <span class="grow"><strong>${stopName(stop, board)}</strong> <small>${stopWindow(stop, board)}</small></span>
    <small class="stop-state">${stateName(stop.state)}</small>
  </li>`;

/** @param {Ticket} ticket @param {import('../lib/hall.js').Scene | null} scene */
export function routeCard(ticket, scene) {
  const stops = scene ? stopsOf(ticket, scene.branch) : [];
  if (!scene || !stops.length) return nothing;
  return html`<section class="card route" aria-labelledby="route">
    <h2 id="route">${t('phone.yourVisit')}</h2>
    <ol>${stops.map((stop) => stopRow(stop, scene.board))}</ol>
  </section>`;
}
