// A signed-in customer's draft of one form. Neither a slow read nor a slow save loses what is typed meanwhile.
import { asRefusal, startAfresh } from '../lib/api.js';
import { t } from '../lib/language.js';
import { redraw } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { givenValues } from './papers.js';

export class DraftKeeper {
  saving = false;
  /** @type {Promise<void> | null} */
  resuming = null;

  /** @param {import('../lib/api.js').Api} customer @param {Fields} place branchId and serviceType @param {import('./papers.js').Answers} answers @param {() => void} changed */
  constructor(customer, place, answers, changed) {
    this.customer = customer;
    this.place = place;
    this.answers = answers;
    this.changed = changed;
  }

  /** Fills in the questions that have not been touched. It reads the draft once, or again after a failure. */
  resume() {
    this.resuming ??= this.customer.all('/drafts', this.place).then(
      (/** @type {Draft[]} */ [draft]) => {
        this.answers.values = { ...draft?.values, ...this.answers.values };
        this.changed();
      },
      (thrown) => {
        this.resuming = null;
        throw thrown;
      },
    );
    return this.resuming;
  }

  /** Tells the customer, and the caller, whether it was saved. @param {FormField[]} questions */
  async save(questions) {
    if (this.saving) return false;
    this.saving = true;
    this.changed();
    try {
      // A save replaces the whole draft, so it must hold the answers of the one before.
      await this.resume();
      await this.sendUntilLevel(questions);
      toast(t('phone.savedForLater'));
      return true;
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      toast(refusal.about(questions.find(({ id }) => refusal.field === `values.${id}`)?.label), 'bad');
      return false;
    } finally {
      this.saving = false;
      redraw();
    }
  }

  /** @param {FormField[]} questions */
  async sendUntilLevel(questions) {
    const values = givenValues(questions, this.answers);
    startAfresh();
    await this.customer.post('/drafts', { ...this.place, values });
    if (JSON.stringify(values) !== JSON.stringify(givenValues(questions, this.answers))) await this.sendUntilLevel(questions);
  }
}
