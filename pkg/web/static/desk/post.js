// A clerk at a window. The tickets it holds are read from the board, so a reload loses nothing.
import { asRefusal, startAfresh } from '../lib/api.js';
import { MAX_BEHIND_MS } from '../lib/hall.js';
import { t } from '../lib/language.js';
import { deviceMemory } from '../lib/memory.js';
import { redraw } from '../lib/screen.js';
import { Fetched } from '../lib/states.js';
import { actorName, windowLabel } from '../lib/terms.js';
import { pause, secondsSince } from '../lib/time.js';
import { toast } from '../lib/toast.js';
import { Away } from './away.js';
import { MarkedRoll } from './booked.js';
import { scrollTo } from './case.js';
import { Departures } from './departures.js';
import { typing } from './keys.js';
import { operator } from './operator.js';
import { Outcomes } from './outcomes.js';
import { windowRefusal } from './refusals.js';
import { askToTakeOver } from './rival.js';
import { usesStages, usesVisits } from './uses.js';
import { wentOnText } from './visit.js';

/** @typedef {{ticket: Ticket, history: HistoryRecord[]}} Dossier */

/** At a stand, the second half of a double tap would call another party, or seat the one that slides under the finger. */
const SETTLE_MS = 500;
/** The server's limit for finishing a ticket that timed out. */
const LATE_FINISH_SECONDS = 2 * 60 * 60;
const LETTING_GO = ['finish', 'miss', 'park', 'transfer'];

/** A recall may show only among the recent calls. @param {BoardWindow} window @param {Board} board */
const newsOf = (window, board) => JSON.stringify([window, board.recentCalls.filter((call) => call.windowId === window.windowId)]);

export class Post {
  /** The action on its way, which tells whether it succeeded. @type {Promise<boolean> | null} */
  underWay = null;
  /** The shortcut that started it, if one did. */
  lastKey = '';
  /** Whether this clerk has had the window since sitting down. */
  worked = false;
  /** Which of a stand's several tickets the keys act on. */
  pickedId = 0;
  /** @type {{ticketId: number, dossier: Fetched<Dossier>, note: import('./note.js').Note} | null} */
  open = null;
  papersReadMs = 0;
  /** The ticket that the action on its way lets go of, or 0. */
  leavingId = 0;

  /** @param {import('./main.js').Desk} desk @param {import('../lib/hall.js').Scene} scene @param {BoardWindow} window */
  constructor({ entry, hall, notes, staffing }, scene, window) {
    const { api } = entry;
    this.api = api;
    this.role = entry.holder.role;
    this.hall = hall;
    this.notes = notes;
    this.staffing = staffing;
    this.scene = scene;
    this.window = window;
    this.departures = new Departures(entry);
    this.roll = new MarkedRoll(api, scene.branch.branchId, () => this.window.serviceTypes, operator);
    /** The board does not say how large a stand's parties are. @type {Fetched<Ticket[]> | null} */
    this.called = this.isStand
      ? new Fetched(() => api.all('/tickets', { branchId: scene.branch.branchId, status: 'CALLING' }))
      : null;
    this.outcomes = new Outcomes(this);
    this.away = new Away(this);
    this.away.follow();
    this.openCurrent();
  }

  get busy() {
    return Boolean(this.underWay);
  }

  get label() {
    return windowLabel(this.window.windowNo, this.window.name);
  }

  get isStand() {
    return this.window.slots > 1;
  }

  get held() {
    return this.window.tickets ?? [];
  }

  /** @returns {HeldTicket | undefined} */
  get current() {
    return this.held.find((ticket) => ticket.ticketId === this.pickedId) ?? this.held[0];
  }

  get canCall() {
    return this.window.status !== 'CLOSED' && this.held.length < this.window.slots;
  }

  get clerk() {
    return this.staffing.at(this.window.windowId)?.clerk;
  }

  /** The other clerk who has this window. */
  get rival() {
    const { clerk } = this;
    // On a shared key the server lets a clerk without a name work beside one with a name, but both should know.
    return clerk && (clerk.inTheWay || (clerk.operatorId ?? '') !== operator()) ? clerk : undefined;
  }

  get lastCalledName() {
    return `last.${this.scene.branch.branchId}.${this.window.windowId}`;
  }

  /** The tickets that timed out here and can still be finished, newest first: at a counter, only the last one called. */
  get timedOut() {
    const { windowId } = this.window;
    const lastNo = this.scene.board.recentCalls.find((call) => call.windowId === windowId)?.ticketNo;
    return (this.roll.lists.value?.missed ?? []).filter(
      ({ ticketNo, miss, ...ticket }) =>
        ticket.windowId === windowId &&
        miss?.reason === 'timeout' &&
        secondsSince(miss.time) < LATE_FINISH_SECONDS &&
        (this.isStand || ticketNo === (lastNo ?? deviceMemory.get(this.lastCalledName, ''))),
    );
  }

  /** The latest that has been read of a ticket at this window. @param {import('./outcomes.js').Subject} held @returns {Ticket | undefined} */
  detailsOf({ ticketId, serviceType }) {
    return [this.open?.dossier.value?.ticket, ...(this.called?.value ?? [])]
      .filter((ticket) => ticket?.ticketId === ticketId && ticket.serviceType === serviceType)
      .sort((a, b) => (b?.version ?? 0) - (a?.version ?? 0))[0];
  }

  /** A window may serve two stages of a ticket in a row, so an action names the one on the screen. @param {HeldTicket} held */
  naming(held) {
    return { ticketId: held.ticketId, ifStage: this.detailsOf(held)?.stage };
  }

  /** @param {HeldTicket} held */
  isLeaving({ ticketId }) {
    return this.busy && this.leavingId === ticketId;
  }

  /** @param {NonNullable<Branch['clerksMay']>[number]} power */
  may(power) {
    return this.role !== 'clerk' || Boolean(this.scene.branch.clerksMay?.includes(power));
  }

  /** @param {import('../lib/hall.js').Scene} scene @param {BoardWindow} window */
  update(scene, window) {
    const changed = newsOf(window, scene.board) !== newsOf(this.window, this.scene.board);
    const gone = this.held.filter(({ ticketId }) => !window.tickets?.some((ticket) => ticket.ticketId === ticketId));
    this.worked ||= Boolean(this.clerk && !this.rival);
    this.scene = scene;
    this.window = window;
    this.roll.follow(scene.board);
    for (const ticket of gone) {
      this.departures.left(ticket, window.windowNo);
      this.outcomes.forget(ticket);
      this.away.mayHaveGrown = true;
    }
    this.away.follow();
    // After this, Call next means the next person, even if the answer to the last one was lost.
    if (gone.length) startAfresh();
    for (const part of [this.called, this.open?.dossier]) if (part?.failure) part.reload();
    // A corrected draft or a colleague's note changes no board.
    const behind = Date.now() - this.papersReadMs > MAX_BEHIND_MS;
    if (this.open?.note.papers.failure || behind) this.readPapers();
    // Nor does a colleague's correction of the ticket.
    if (behind && !changed && usesVisits(scene.branch)) this.readDetails();
    if (!changed) return;
    this.called?.reload();
    this.openCurrent();
  }

  readDetails() {
    if (this.held.length) for (const part of [this.called, this.open?.dossier]) part?.reload();
  }

  readPapers() {
    this.papersReadMs = Date.now();
    this.open?.note.papers.reload();
  }

  /** @param {number} ticketId */
  pick(ticketId) {
    this.pickedId = ticketId;
    this.openCurrent();
    redraw();
  }

  openCurrent() {
    const { api, current } = this;
    if (!current) {
      this.open = null;
    } else if (this.open?.ticketId === current.ticketId) {
      this.open.dossier.reload();
      this.readPapers();
    } else {
      const path = `/tickets/${current.ticketId}`;
      /** @returns {Promise<Dossier>} */
      const dossier = async () => {
        const [ticket, history] = await Promise.all([api.get(path), api.all(`${path}/history`)]);
        return { ticket, history };
      };
      this.open = { ticketId: current.ticketId, dossier: new Fetched(dossier), note: this.notes.about(current) };
      this.papersReadMs = Date.now();
      deviceMemory.set(this.lastCalledName, current.ticketNo);
    }
  }

  /** Asks a clerk to take the window over first, if it is someone else's. */
  isOwn() {
    if (this.rival) askToTakeOver(this, actorName(this.rival));
    return !this.rival;
  }

  /** A half-written note is neither dropped nor shown to the customer unasked, so its ticket stays. @param {number} ticketId */
  noteIsSafe(ticketId) {
    const note = this.notes.open.get(ticketId);
    if (!note?.hasText) return true;
    toast(t('desk.saveOrClearCaseNote'), 'bad');
    scrollTo(note);
    return false;
  }

  /** @param {{ticketId: number}} ticket @returns {Promise<Ticket>} */
  read({ ticketId }) {
    return this.api.get(`/tickets/${ticketId}`);
  }

  /** Changes a ticket wherever it is, if it is still as it was seen.
   * @param {string} action @param {Ticket} ticket @param {Fields} [more] @returns {Promise<Ticket>} */
  async change(action, { ticketId, version }, more) {
    try {
      return await this.api.post(`/tickets/${action}`, {
        ticketId,
        ifVersion: version,
        operatorId: operator() || undefined,
        ...more,
      });
    } finally {
      this.readDetails();
      this.away.found?.reload();
      await this.roll.lists.reload();
    }
  }

  /** @param {string} action @param {Fields} [more] @returns {Promise<Ticket>} a ticket only for the actions on one */
  async send(action, more) {
    const at = { branchId: this.scene.branch.branchId, windowId: this.window.windowId, operatorId: operator() || undefined };
    /** @type {Ticket} */
    let answer;
    try {
      if (LETTING_GO.includes(action)) await this.letGoOf(Number(more?.ticketId));
      answer = await this.api.post(`/windows/${action}`, { ...at, ...more });
    } catch (thrown) {
      const refusal = windowRefusal(thrown);
      if (refusal.error === 'WINDOW_IN_USE') this.staffing.reload();
      if (refusal.error === 'TICKET_CHANGED' || refusal.error === 'OUTCOME_REQUIRED') this.readDetails();
      throw refusal;
    }
    this.worked = true;
    if (action === 'call-next' && !this.isStand) this.departures.shown = [];
    if (action === 'finish' || action === 'transfer') this.sayWhereTo(answer, action);
    this.roll.lists.reload();
    await this.hall.refresh();
    return answer;
  }

  /** @param {Ticket} ticket whose stage has just ended @param {string} action */
  sayWhereTo(ticket, action) {
    const { branch } = this.scene;
    this.outcomes.forget(ticket);
    if (ticket.live && (action === 'finish' || usesStages(branch))) toast(wentOnText(branch, ticket));
  }

  /** Carries out a ticked "Close the case" while that is still possible. @param {number} ticketId */
  async letGoOf(ticketId) {
    const note = this.notes.open.get(ticketId);
    if (note?.unsaved) await note.save();
    this.departures.own.add(ticketId);
  }

  /** One action at a time. @param {string} action @param {Fields} [more] */
  act(action, more) {
    if (this.busy || !this.isOwn() || (LETTING_GO.includes(action) && !this.noteIsSafe(Number(more?.ticketId)))) return;
    this.lastKey = '';
    this.leavingId = LETTING_GO.includes(action) ? Number(more?.ticketId) : 0;
    this.underWay = this.carryOut(action, more);
    redraw();
  }

  /** @param {string} action @param {Fields} [more] */
  async carryOut(action, more) {
    try {
      await Promise.all([this.send(action, more), this.isStand && pause(SETTLE_MS)]);
      return true;
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      // A dialog would take the caret from someone who has begun to type.
      if (refusal.error === 'WINDOW_IN_USE' && !typing()) askToTakeOver(this, String(refusal.details.clerk));
      else toast(refusal.message, refusal.error === 'QUEUE_EMPTY' ? 'good' : 'bad');
      this.roll.lists.reload();
      this.hall.refresh();
      return false;
    } finally {
      this.underWay = null;
      redraw();
    }
  }
}
