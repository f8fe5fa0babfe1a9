// A clerk's note to a customer's case. It is kept until it is saved or discarded, whatever happens to the ticket.
import { asRefusal } from '../lib/api.js';
import { t } from '../lib/language.js';
import { tabMemory } from '../lib/memory.js';
import { redraw } from '../lib/screen.js';
import { Fetched } from '../lib/states.js';
import { operator } from './operator.js';

const MEMORY = 'personal.notes';

/** @typedef {{note: string, progress: string, status: '' | 'open' | 'closed'}} Writing an empty status leaves the case's as it is */
/** @typedef {{ticketId: number, ticketNo: string, serviceType: string}} Subject */
/** @typedef {Writing & {version: number}} Sent */
/** @typedef {{subject: Subject, writing: Writing, sent: Sent | null}} Remembered */

/** @type {Writing} */
const blank = { note: '', progress: '', status: '' };

/** @returns {Record<number, Remembered>} */
const remembered = () => tabMemory.get(MEMORY, {});

export class Note {
  saving = false;

  /** @param {import('../lib/gate.js').Entry} entry @param {Remembered} from */
  constructor({ api, holder }, { subject, writing, sent }) {
    this.api = api;
    this.keyId = holder.keyId;
    this.subject = subject;
    this.writing = writing;
    /** What was last sent, until it is known whether it was stored. */
    this.sent = sent;
    /** @type {Fetched<Papers>} */
    this.papers = new Fetched(async () => {
      /** @type {Papers} */
      const papers = await api.get(`/tickets/${subject.ticketId}/papers`);
      if (this.wasStoredIn(papers.case)) this.stored();
      return papers;
    });
  }

  get hasText() {
    return Boolean(this.writing.note.trim() || this.writing.progress.trim());
  }

  get unsaved() {
    return this.hasText || Boolean(this.writing.status);
  }

  /** @param {Partial<Writing>} change */
  write(change) {
    const { subject, sent } = this;
    this.writing = { ...this.writing, ...change };
    const { [subject.ticketId]: _, ...others } = remembered();
    tabMemory.set(MEMORY, this.unsaved ? { ...others, [subject.ticketId]: { subject, writing: this.writing, sent } } : others);
    redraw();
  }

  discard() {
    this.write(blank);
  }

  /** Only one save can follow the version that it names, so that entry shows whether a save without an answer was stored.
   * @param {Case | null} found */
  wasStoredIn(found) {
    const { sent } = this;
    if (!sent || !found || found.version <= sent.version) return false;
    const entry = found.entries.at(sent.version - found.version);
    return entry?.actor === this.keyId && (entry.note ?? '') === sent.note.trim();
  }

  /** Takes what was sent out of the form, and leaves what has been typed since. */
  stored() {
    const { sent, writing } = this;
    if (!sent) return;
    this.sent = null;
    this.write({
      note: writing.note.startsWith(sent.note) ? writing.note.slice(sent.note.length).trimStart() : writing.note,
      progress: writing.progress === sent.progress ? '' : writing.progress,
      status: writing.status === sent.status ? '' : writing.status,
    });
  }

  /** Throws the refusal of a save that did not happen. */
  async save() {
    if (this.saving) return;
    this.saving = true;
    redraw();
    try {
      // Nothing more is sent until the case has shown what became of the last save.
      if (this.sent) this.papers.value = await this.papers.fetch();
      if (this.unsaved) await this.send();
      await this.papers.reload();
    } catch (thrown) {
      await this.papers.reload();
      // The case may show that only the answer was lost.
      if (this.sent) throw thrown;
    } finally {
      this.saving = false;
      redraw();
    }
  }

  async send() {
    const { ticketId, serviceType } = this.subject;
    const sent = { ...this.writing, version: this.papers.value?.case?.version ?? 0 };
    this.sent = sent;
    this.write({});
    try {
      // The service is named so that a ticket which someone has transferred does not take the note to another case.
      const about = { ticketId, serviceType, operatorId: operator() || undefined };
      await this.api.post('/cases', { ...about, ...sent, status: sent.status || undefined });
      this.stored();
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (refusal.field === 'serviceType') refusal.message = t('desk.ticketGoneToAnotherService');
      throw refusal;
    }
  }
}

/** The notes that a desk has open. Their order never changes, because a form that moves on the page loses the caret. */
export class Notes {
  /** @type {Map<number, Note>} */
  open = new Map();

  /** @param {import('../lib/gate.js').Entry} entry */
  constructor(entry) {
    this.entry = entry;
    for (const kept of Object.values(remembered())) this.open.set(kept.subject.ticketId, new Note(entry, kept));
  }

  /** @param {Subject} ticket */
  about({ ticketId, ticketNo, serviceType }) {
    const note =
      this.open.get(ticketId) ??
      new Note(this.entry, { subject: { ticketId, ticketNo, serviceType }, writing: blank, sent: null });
    if (!note.unsaved) note.subject.serviceType = serviceType;
    this.open.set(ticketId, note);
    return note;
  }

  get unsaved() {
    return [...this.open.values()].filter((note) => note.unsaved);
  }

  /** Closes those that nobody needs. @param {(note: Note) => boolean} inUse */
  closeAllBut(inUse) {
    for (const [ticketId, note] of this.open) if (!note.unsaved && !note.saving && !inUse(note)) this.open.delete(ticketId);
  }
}
