// Correcting a live ticket. Only what the clerk changed is sent, so a colleague's change to anything else stands.
import { ask, field } from '../lib/dialog.js';
import { serviceName, tableServices } from '../lib/hall.js';
import { fieldName, valueText } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, live, nothing, typed } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { serviceIn, stopName } from '../lib/visit-words.js';
import { priorityHelp } from './priority.js';
import { ticketRefusal } from './refusals.js';
import { stopsField } from './stops.js';
import { lineWarnings } from './transfer.js';
import { everAsks, isStaged } from './uses.js';

/** @typedef {import('./post.js').Post} Post */
/** @typedef {'serviceType' | 'partySize' | 'priority' | 'then' | 'name' | 'phone' | 'staffNote'} Name */

/** A ticket's version also rises with a call or a text, which clash with nothing. */
const MAX_TRIES = 3;

/** As a form holds it, and as the history writes it. @param {Ticket} ticket @param {Name} name */
const written = (ticket, name) => String(ticket[name] ?? '');

/** @param {string} text */
const listOf = (text) => (text ? text.split(',') : []);

/** @param {Name} name @param {string} text */
function forServer(name, text) {
  if (name === 'then') return listOf(text);
  return name === 'partySize' || name === 'priority' ? Number(text) : text.trim();
}

class Correction {
  /** @type {Map<Name, string>} */
  typed = new Map();
  /** Those that were sent without an answer, and so may be stored whatever the form says now. @type {Set<Name>} */
  unheard = new Set();

  /** @param {Post} post @param {Ticket} ticket as the clerk last saw it */
  constructor(post, ticket) {
    this.post = post;
    this.ticket = ticket;
  }

  /** @param {Name} name */
  value(name) {
    return this.typed.get(name) ?? written(this.ticket, name);
  }

  /** @param {Name} name @param {Ticket} ticket */
  differs(name, ticket) {
    return this.value(name).trim() !== written(ticket, name);
  }

  /** @param {number} tries @returns {Promise<Ticket>} */
  async save(tries = MAX_TRIES) {
    const names = [...this.typed.keys()].filter((name) => this.differs(name, this.ticket) || this.unheard.has(name));
    if (!names.length) return this.ticket;
    try {
      const changes = Object.fromEntries(names.map((name) => [name, forServer(name, this.value(name))]));
      return await this.post.change('update', this.ticket, changes);
    } catch (thrown) {
      const refusal = ticketRefusal(thrown);
      if (refusal.unsettled) for (const name of names) this.unheard.add(name);
      if (refusal.error !== 'TICKET_CHANGED') throw refusal;
      const clash = await this.catchUp(names);
      if (!clash && tries > 1) return this.save(tries - 1);
      refusal.message = clash || refusal.message;
      throw refusal;
    }
  }

  /** Reads the ticket again, and says what has become of these fields if that is not what the clerk wants. @param {Name[]} names */
  async catchUp(names) {
    const [was, now] = [this.ticket, await this.post.read(this.ticket)];
    for (const name of this.typed.keys()) if (!names.includes(name)) this.typed.delete(name);
    this.ticket = now;
    const changes = names
      .filter((name) => written(now, name) !== written(was, name) && this.differs(name, now))
      .map((name) =>
        t('page.labelled', { label: fieldName(name), text: valueText(this.post.scene.branch, name, written(now, name)) }),
      );
    return changes.length ? t('desk.changedMeanwhile', { changes: changes.join(t('page.semicolon')) }) : '';
  }

  /** @param {Name} name @returns {(event: Event) => void} */
  keep(name) {
    return (event) => this.typed.set(name, typed(event));
  }

  /** @param {Name} name @param {string} type @param {number} length @param {string} [help] */
  textField(name, type, length, help) {
    const input = html`<input name=${name} type=${type} maxlength=${length} autocomplete="off" .value=${live(this.value(name))} @input=${this.keep(name)} />`;
    return field(fieldName(name), input, help);
  }

  /** @param {Name} name @param {number} min @param {number} max @param {string} [help] */
  numberField(name, min, max, help) {
    const required = this.typed.has(name) || Boolean(written(this.ticket, name));
    const input = html`<input name=${name} type="number" min=${min} max=${max} ?required=${required} .value=${live(this.value(name))} @input=${this.keep(name)} />`;
    return field(fieldName(name), input, help);
  }

  serviceField() {
    const { branch, board } = this.post.scene;
    const chosen = this.value('serviceType');
    const types = new Set([...branch.services.map((service) => service.serviceType), this.ticket.serviceType]);
    const select = html`<select name="serviceType" @input=${this.keep('serviceType')}>
      ${[...types].map((type) => html`<option value=${type} .selected=${live(type === chosen)}>${stopName(branch, type)}</option>`)}
    </select>`;
    const moves = chosen !== this.ticket.serviceType;
    return html`${field(fieldName('serviceType'), select)}${moves ? lineWarnings(board, serviceIn(branch, chosen), Number(this.value('partySize'))) : nothing}`;
  }

  view() {
    const { ticket, typed } = this;
    const { branch } = this.post.scene;
    /** @param {Name} name */
    const has = (name) => Boolean(ticket[name]) || typed.has(name);
    const inLine = ticket.status === 'WAITING' || ticket.hold || typed.has('serviceType');
    return html`${has('name') || everAsks(branch, 'name') ? this.textField('name', 'text', 100) : nothing}
      ${has('phone') || everAsks(branch, 'phone') ? this.textField('phone', 'tel', 40) : nothing}
      ${inLine ? this.serviceField() : nothing}
      ${has('partySize') || tableServices(branch).length ? this.numberField('partySize', 1, 1000) : nothing}
      ${this.numberField('priority', 0, 100, priorityHelp(branch, serviceIn(branch, this.value('serviceType'))))}
      ${this.textField('staffNote', 'text', 500, t('desk.onlyStaffSeeIt'))}
      ${isStaged(branch, ticket) ? stopsField(branch, listOf(this.value('then')), (stops) => typed.set('then', stops.join(','))) : nothing}`;
  }
}

/** @param {Post} post @param {Ticket} ticket */
export function askToCorrect(post, ticket) {
  const correction = new Correction(post, ticket);
  const { ticketNo } = ticket;
  ask({
    title: t('desk.correctTicketNo', { ticketNo }),
    body: () => correction.view(),
    confirm: t('staff.save'),
    submit: async () => {
      const { serviceType, version } = await correction.save();
      const service = serviceName(post.scene.board, serviceType);
      if (serviceType !== ticket.serviceType) toast(t('desk.nowWaitsFor', { ticketNo, service }));
      else if (version !== ticket.version) toast(t('desk.corrected', { ticketNo }));
    },
  });
}
