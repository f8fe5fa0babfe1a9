// Joining a line: choose, confirm the papers, take. What has been typed outlives Back and a reload.
import { asRefusal, randomText } from '../lib/api.js';
import { Hall } from '../lib/hall.js';
import { language } from '../lib/language.js';
import { tabMemory } from '../lib/memory.js';
import { askedFor, givenDetails, lackingDetails, refusedDetail } from '../lib/person.js';
import { redraw, turnPage } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { takeTicket } from '../lib/take.js';
import { attempt } from '../lib/toast.js';
import { DraftKeeper } from './drafts.js';
import { givenValues, unanswered, unticked } from './papers.js';

/** @typedef {import('../lib/services.js').Choice} Choice */
/** @typedef {import('../lib/person.js').Person} Person */
/** @typedef {{choice: Choice, body: Fields, idempotencyKey: string}} Take one that may have given a ticket, and can only be repeated as it was */
/** @typedef {import('./papers.js').Answers & {unheard?: Take}} Plan */

export class Joining {
  busy = false;
  /** Set once Join has been pressed: from then on what is lacking is marked. */
  marked = false;
  /** @type {import('../lib/api.js').Refusal | null} */
  failure = null;
  /** @type {Record<string, string>} */
  faults = {};
  /** @type {Person} */
  personFaults = {};
  /** @type {Map<string, DraftKeeper>} */
  keepers = new Map();

  /** @param {string} branchId @param {import('../lib/api.js').Api} customer @param {(held: import('../lib/take.js').Held) => void} joined */
  constructor(branchId, customer, joined) {
    this.hall = new Hall(branchId, { pushed: false, onBoard: () => this.resumeDraft() });
    this.customer = customer;
    this.joined = joined;
    this.memoryName = `plans.${branchId}`;
    /** The plans are by service. @type {{choice: Choice | null, plans: Record<string, Plan>, person?: Person}} */
    this.kept = tabMemory.get(this.memoryName, { choice: null, plans: {} });
  }

  remember() {
    tabMemory.set(this.memoryName, this.kept);
    redraw();
  }

  get service() {
    const { branch } = this.hall;
    return branch && this.kept.choice ? serviceFor(branch, this.kept.choice) : undefined;
  }

  /** @param {Service} service */
  asked(service) {
    return this.hall.branch ? askedFor(this.hall.branch, service) : [];
  }

  /** @param {import('../lib/person.js').Detail} detail @param {string} value */
  setDetail(detail, value) {
    this.kept.person = { ...this.kept.person, [detail]: value };
    delete this.personFaults[detail];
    this.remember();
  }

  /** @param {Service} service */
  planFor({ serviceType }) {
    this.kept.plans[serviceType] ??= { confirmed: [], values: {} };
    return this.kept.plans[serviceType];
  }

  /** @param {Service} service */
  keeperOf(service) {
    const { serviceType } = service;
    const keeper =
      this.keepers.get(serviceType) ??
      new DraftKeeper(this.customer, { branchId: this.hall.branchId, serviceType }, this.planFor(service), () => this.remember());
    this.keepers.set(serviceType, keeper);
    return keeper;
  }

  /** @param {Choice | null} choice */
  choose(choice) {
    if (this.busy) return;
    this.kept.choice = choice;
    this.failure = null;
    this.marked = false;
    this.faults = {};
    this.personFaults = {};
    this.remember();
    turnPage();
    this.resumeDraft();
    // The board may be 20 seconds old, and nobody should fill in a form for a line that has closed.
    this.hall.refresh();
  }

  resumeDraft() {
    const { service } = this;
    if (this.customer.key && service?.form) attempt(() => this.keeperOf(service).resume());
  }

  /** @param {Service} service @param {HTMLFormElement} form */
  submit(service, form) {
    const plan = this.planFor(service);
    if (plan.unheard) return this.send(service, plan.unheard);
    const questions = service.form?.fields ?? [];
    this.marked = true;
    this.failure = null;
    const person = givenDetails(this.asked(service), this.kept.person ?? {});
    this.personFaults = lackingDetails(this.asked(service), person);
    const lacking = [Object.keys(this.personFaults), unticked(service.checklist, plan), unanswered(questions, plan)];
    if (lacking.some((list) => list.length)) return focusFault();
    if (!form.reportValidity() || !this.kept.choice) return redraw();
    const { choice } = this.kept;
    const values = givenValues(questions, plan);
    const body = {
      branchId: this.hall.branchId,
      ...choice,
      ...person,
      language: language(),
      checklist: service.checklist?.items.map(({ id }) => id),
      checklistVersion: service.checklist?.version,
      values: Object.keys(values).length ? values : undefined,
    };
    return this.send(service, { choice, body, idempotencyKey: randomText() });
  }

  /** @param {Service} service @param {Take} take */
  async send(service, take) {
    if (this.busy) return;
    const plan = this.planFor(service);
    this.busy = true;
    plan.unheard = take;
    this.remember();
    try {
      const ticket = await takeTicket(this.customer, take.body, take.idempotencyKey);
      this.finish(service, ticket.ticketId, ticket.ticketToken ?? this.customer.key);
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (!refusal.unsettled) {
        plan.unheard = undefined;
        await this.refused(refusal, service, take);
      }
    } finally {
      this.busy = false;
      this.remember();
    }
  }

  /** @param {Service} service @param {number} ticketId @param {string} token */
  finish({ serviceType }, ticketId, token) {
    this.kept.choice = null;
    delete this.kept.person;
    delete this.kept.plans[serviceType];
    this.keepers.delete(serviceType);
    this.joined({ ticketId, token });
  }

  /** @param {import('../lib/api.js').Refusal} refusal @param {Service} service @param {Take} take */
  async refused(refusal, service, take) {
    if (refusal.error === 'ALREADY_QUEUED' && refusal.details.ticketId) {
      // The ticket that they hold reads their latest draft, so these answers reach it as one.
      const questions = service.form?.fields ?? [];
      if (Object.keys(givenValues(questions, this.planFor(service))).length && !(await this.keeperOf(service).save(questions)))
        return;
      return this.finish(service, Number(refusal.details.ticketId), this.customer.key);
    }
    await this.hall.refresh();
    const personFaults = refusedDetail(refusal, take.body);
    this.personFaults = personFaults ?? {};
    // A field that the page does not show cannot carry the refusal.
    const atField = personFaults && this.asked(this.service ?? service).some(({ detail }) => personFaults[detail]);
    this.failure = atField ? null : refusal;
    const question = this.service?.form?.fields.find(({ id }) => refusal.field === `values.${id}`);
    if (question && refusal.error === 'INVALID_INPUT') this.faults[question.id] = refusal.about(question.label);
    focusFault();
  }
}

function focusFault() {
  redraw();
  queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector('[aria-invalid="true"]'))?.focus());
}
