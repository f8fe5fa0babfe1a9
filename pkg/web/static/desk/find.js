import { asRefusal, Refusal } from '../lib/api.js';
import { ask, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { usesPeople } from './uses.js';

/** @typedef {import('./post.js').Post} Post */

const MAX_MATCHES = 50;
const LIKE_A_NUMBER = /^[\p{L}\p{M}]+\p{Nd}+$/u;

/** @param {Post} post @param {string} ticketNo */
async function byNumber({ api, scene }, ticketNo) {
  /** @type {Ticket[]} */
  const found = await api.all('/tickets', { branchId: scene.branch.branchId, ticketNo });
  return [found.find((ticket) => ticket.live) ?? found[0]].filter(Boolean);
}

/** Today's tickets, and those that wait or are held since an earlier day. The live ones come first. @param {Post} post @param {string} q */
async function byPerson({ api, scene }, q) {
  /** @param {string} status @returns {Promise<Ticket[]>} */
  const search = (status) => api.all('/tickets', { branchId: scene.branch.branchId, q, status });
  const found = (await Promise.all(['WAITING', 'PARKED', ''].map(search))).flat();
  return [...new Map(found.map((ticket) => [ticket.ticketId, ticket])).values()].sort((a, b) => Number(b.live) - Number(a.live));
}

/** What looks like a number may still be another system's reference. @param {Post} post @param {string} q */
async function byAnything(post, q) {
  /** @param {unknown} thrown */
  const noneIfInvalid = (thrown) => (asRefusal(thrown).status === 400 ? [] : Promise.reject(thrown));
  const numbered = LIKE_A_NUMBER.test(q) ? await byNumber(post, q).catch(noneIfInvalid) : [];
  return numbered.length ? numbered : byPerson(post, q);
}

/** @param {Post} post */
export function findTicket(post) {
  const { roll } = post;
  const people = usesPeople(post.scene.branch);
  const input = html`<input name="ticketNo" maxlength=${people ? 100 : 40} autocomplete="off" required />`;
  /** @param {Ticket[]} found */
  function showMatches(found) {
    const shown = found.slice(0, MAX_MATCHES);
    const rest = found.length - shown.length;
    const dialog = ask({
      title: t('desk.matches', { count: found.length }),
      body: html`<div class="long-list" @click=${(/** @type {Event} */ { target }) => target instanceof HTMLButtonElement && dialog.close()}>
        ${roll.rows(shown, () => nothing, post.scene.board, true)}${rest ? html`<small>${t('staff.andMore', { rest })}</small>` : nothing}
      </div>`,
    });
  }
  ask({
    title: t('desk.findTicket'),
    body: field(people ? t('desk.numberNameOrPhone') : t('desk.number'), input),
    confirm: t('staff.find'),
    submit: async ({ ticketNo }) => {
      const found = await (people ? byAnything : byNumber)(post, ticketNo);
      const message = people ? t('desk.nothingMatches', { q: ticketNo }) : t('desk.thereIsNoTicketToday', { ticketNo });
      if (!found.length) throw new Refusal(404, { message });
      if (found.length > 1) showMatches(found);
      else await roll.showHistory(found[0]);
    },
  });
}
