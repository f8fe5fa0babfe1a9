// A write whose answer never came may have been stored. The tab remembers it, over a reload too, because sending it again
// under its Idempotency-Key is the only way to hear that answer, and with it a key's secret or a save's revision.
import { asRefusal, randomText } from '../lib/api.js';
import { tabMemory } from '../lib/memory.js';
import { same } from './settings/merge.js';

/** @typedef {{method: string, path: string, body: Fields}} Write */

export class Unheard {
  sending = false;

  /** @param {import('../lib/gate.js').Entry} entry @param {string} topic one write is remembered for each */
  constructor({ api, holder }, topic) {
    this.api = api;
    this.memoryName = `personal.unheard.${holder.keyId}.${topic}`;
  }

  /** @returns {{write: Write, idempotencyKey: string} | null} */
  get remembered() {
    return tabMemory.get(this.memoryName, null);
  }

  /** The write that is still without an answer, unless it is on its way now. */
  get write() {
    return this.sending ? undefined : this.remembered?.write;
  }

  /** The unanswered write, if it asks for something else than this one. @param {Write} write */
  otherThan(write) {
    return same(this.write, write) ? undefined : this.write;
  }

  forget() {
    tabMemory.set(this.memoryName, null);
  }

  /** @template T @param {Write} write @returns {Promise<T>} */
  async send(write) {
    const last = this.remembered;
    const idempotencyKey = last && same(last.write, write) ? last.idempotencyKey : randomText();
    tabMemory.set(this.memoryName, { write, idempotencyKey });
    this.sending = true;
    try {
      /** @type {T} */
      const answer = await this.api.call(write.method, write.path, { body: write.body, idempotencyKey });
      this.forget();
      return answer;
    } catch (thrown) {
      if (!asRefusal(thrown).unsettled) this.forget();
      throw thrown;
    } finally {
      this.sending = false;
    }
  }

  /** What became of an unanswered write: null if it was refused. One that never arrived takes effect now. @template T @param {Write} write @returns {Promise<T | null>} */
  async outcomeOf(write) {
    try {
      return await this.send(write);
    } catch (thrown) {
      if (asRefusal(thrown).unsettled) throw thrown;
      return null;
    }
  }
}
