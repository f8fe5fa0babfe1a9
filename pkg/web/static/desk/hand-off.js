// What a clerk says in ending a stage: the part that the dialogs to finish and to transfer share, and the one to finish.
import { Refusal } from '../lib/api.js';
import { ask, field } from '../lib/dialog.js';
import { valueText } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, keyed, nothing, repeat } from '../lib/screen.js';
import { windowLabel } from '../lib/terms.js';
import { toast } from '../lib/toast.js';
import { serviceIn, stopName, windowOfStop } from '../lib/visit-words.js';
import { holdFields, holdSecondsOf } from './holds.js';
import { outcomeLabel } from './outcomes.js';
import { priorityHelp } from './priority.js';
import { stopsField } from './stops.js';
import { isStaged } from './uses.js';

/** @typedef {import('./post.js').Post} Post */
/** @typedef {Record<string, string>} Form */

/** The server tidies a note's spaces and odd characters. @param {string} text */
const lettersOf = (text) => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');

export class HandOff {
  /** The stops that remain, once the clerk has changed them. @type {string[] | undefined} */
  edited;

  /** @param {Post} post @param {Ticket} ticket */
  constructor(post, ticket) {
    this.post = post;
    this.ticket = ticket;
    this.picked = post.outcomes.pickedFor(ticket);
    /** The priority that the form began with. Left as that, it is not sent, and a colleague's correction stands. */
    this.priority = ticket.priority;
  }

  /** @param {string} [to] a transfer's service, which uses up the next stop if it is that */
  remaining(to) {
    const then = this.ticket.then ?? [];
    return this.edited ?? (to && then[0] === to ? then.slice(1) : then);
  }

  /** @param {boolean} required */
  outcomeField(required) {
    const listed = this.post.outcomes.listedFor(this.ticket);
    const select = html`<select name="outcome" ?required=${required}>
      <option value=""></option>
      ${listed.map(({ id, name }) => html`<option value=${id} ?selected=${id === this.picked}>${name ?? id}</option>`)}
    </select>`;
    return listed.length ? field(outcomeLabel(required), select) : nothing;
  }

  noteField() {
    return field(
      t('desk.noteForColleagues'),
      html`<input name="note" maxlength="500" autocomplete="off" />`,
      t('desk.onlyStaffSeeIt'),
    );
  }

  /** A window that closes stays listed once it is chosen, so that the choice is refused and not dropped.
   * @param {string} serviceType @param {Form} fields */
  windowField(serviceType, { toWindowId }) {
    const { branch, board } = this.post.scene;
    const windows = board.windows.filter(
      ({ windowId, status, serviceTypes }) =>
        serviceTypes.includes(serviceType) && (status !== 'CLOSED' || windowId === Number(toWindowId)),
    );
    const stop = this.ticket.route?.find((stop) => stop.state === 'next' && stop.serviceType === serviceType);
    const back = stop && windowOfStop(branch, stop);
    /** @param {BoardWindow} window */
    const option = ({ windowId, windowNo, name }) => html`<option value=${windowId}>${windowLabel(windowNo, name)}</option>`;
    const select = html`<select name="toWindowId">
      <option value="">${back ? t('desk.backTo', { window: back }) : t('desk.anyWindow')}</option>
      ${repeat(windows, (window) => window.windowId, option)}
    </select>`;
    return keyed(serviceType, field(t('desk.atWhichWindow'), select));
  }

  /** @param {string} serviceType of the stage that opens @param {Form} fields */
  nextStageFields(serviceType, fields) {
    const { branch } = this.post.scene;
    const priority = html`<input name="priority" type="number" min="0" max="100" value=${this.priority} />`;
    return html`${this.windowField(serviceType, fields)}${field(t('staff.priority'), priority, priorityHelp(branch, serviceIn(branch, serviceType)))}`;
  }

  /** @param {string} [to] */
  stopsField(to) {
    return stopsField(this.post.scene.branch, this.remaining(to), (stops) => {
      this.edited = stops;
    });
  }

  /** A list of stops replaces the ticket's, so the clerk must first hear of a colleague's change to that. */
  async checkStops() {
    const [was, now] = [this.ticket, await this.post.read(this.ticket)];
    if (now.stage !== was.stage || String(now.then ?? '') === String(was.then ?? '')) return;
    this.ticket = now;
    const text = valueText(this.post.scene.branch, 'then', String(now.then ?? ''));
    const changes = t('page.labelled', { label: t('staff.field.then'), text });
    throw new Refusal(409, { message: t('desk.changedMeanwhile', { changes }) });
  }

  /** @param {'finish' | 'transfer'} action @param {Form} fields @param {Fields} [more] */
  async send(action, fields, more) {
    if (this.edited) await this.checkStops();
    const { ticketId, ticketNo, stage } = this.ticket;
    const after = await this.post.send(action, {
      ticketId,
      ifStage: stage,
      outcome: fields.outcome || undefined,
      note: fields.note || undefined,
      then: this.edited,
      priority: fields.priority && Number(fields.priority) !== this.priority ? Number(fields.priority) : undefined,
      toWindowId: Number(fields.toWindowId) || undefined,
      hold: Boolean(fields.hold) || undefined,
      holdSeconds: holdSecondsOf(fields),
      ...more,
    });
    if (!this.wasTakenDown(fields, after)) toast(t('desk.stageHadEnded', { ticketNo }), 'bad');
  }

  /** Ending a stage that this window has ended already succeeds, and changes nothing. @param {Form} fields @param {Ticket} after */
  wasTakenDown({ note, outcome, hold }, after) {
    const { stage } = this.ticket;
    const noted = after.notes?.find((note) => note.stage === stage)?.text ?? '';
    const ended = after.route?.find((stop) => stop.stage === stage)?.outcome ?? after.outcome;
    return (!note || lettersOf(noted) === lettersOf(note)) && (!outcome || outcome === ended) && (!hold || Boolean(after.hold));
  }
}

/** @param {Post} post @param {Ticket} ticket */
export function askToFinish(post, ticket) {
  const handOff = new HandOff(post, ticket);
  /** @param {Form} fields */
  function body(fields) {
    const { branch } = post.scene;
    const outcome = handOff.outcomeField(Boolean(ticket.outcomeRequired));
    if (!isStaged(branch, ticket)) return outcome;
    const [next] = handOff.remaining();
    const onward =
      next &&
      html`<h3>${t('staff.onTo', { service: stopName(branch, next) })}</h3>${holdFields(fields, true)}${handOff.nextStageFields(next, fields)}`;
    return html`${handOff.noteField()}${outcome}${onward ?? html`<p class="soft">${t('desk.lastStop')}</p>`}${handOff.stopsField()}`;
  }
  ask({
    title: t('desk.finishTicketNo', { ticketNo: ticket.ticketNo }),
    body,
    confirm: t('desk.finish'),
    submit: (fields) => handOff.send('finish', fields),
  });
}
