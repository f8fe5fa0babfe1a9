// One dialog is one person, who gets one number or one booking even if an answer is lost and the form is then corrected.
import { asRefusal, randomText } from '../lib/api.js';

/** @template T */
export class OnePerson {
  idempotencyKey = randomText();
  /** What has been sent under that key without an answer. @type {Fields[]} */
  unheard = [];

  /** @param {(body: Fields, idempotencyKey: string) => Promise<T>} post */
  constructor(post) {
    this.post = post;
  }

  /**
   * `firstStands` says that the answer is to an earlier try, which had gone through.
   * @param {Fields} body @returns {Promise<{answer: T, firstStands: boolean}>}
   */
  async send(body) {
    const earlier = [...this.unheard];
    try {
      return { answer: await this.sendOne(body), firstStands: false };
    } catch (thrown) {
      if (asRefusal(thrown).error !== 'IDEMPOTENCY_MISMATCH' || !earlier.length) throw thrown;
    }
    const answer = await this.answerToOneOf(earlier);
    if (answer) return { answer, firstStands: true };
    this.renewKey();
    return this.send(body);
  }

  /** Gives nothing if the try that reached the server was refused. @param {Fields[]} bodies */
  async answerToOneOf(bodies) {
    for (const body of bodies) {
      try {
        return await this.sendOne(body);
      } catch (thrown) {
        const { status, error } = asRefusal(thrown);
        if (status !== 409) throw thrown;
        if (error !== 'IDEMPOTENCY_MISMATCH') break;
      }
    }
    return undefined;
  }

  /** @param {Fields} body */
  async sendOne(body) {
    try {
      const answer = await this.post(body, this.idempotencyKey);
      this.unheard = [];
      return answer;
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (refusal.unsettled) this.unheard.push(body);
      // A 409 is kept under its key, and would be the answer for good.
      else if (refusal.status === 409 && refusal.error !== 'IDEMPOTENCY_MISMATCH') this.renewKey();
      throw refusal;
    }
  }

  renewKey() {
    this.idempotencyKey = randomText();
    this.unheard = [];
  }
}
