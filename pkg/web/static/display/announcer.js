// Announces calls one after another: a chime, then speech in each of the branch's languages.
import { chime } from '../lib/chime.js';
import { redraw } from '../lib/screen.js';
import { pause } from '../lib/time.js';
import { prepareSpeech, speakCall } from './speech.js';

/** Each call has the big panel this long at least, speech or none. */
const MIN_SHOW_MS = 3000;
const MAX_BACKLOG = 30;

export class Announcer {
  /** @type {Call | null} */
  current = null;
  /** @type {Call[]} */
  backlog = [];
  ending = new AbortController();

  /** @param {boolean} audible */
  constructor(audible) {
    this.audible = audible;
  }

  /** Drops the calls that have ended, even in the middle of a sentence. @param {(call: Call) => boolean} open */
  keepOnly(open) {
    this.backlog = this.backlog.filter(open);
    if (this.current && !open(this.current)) this.ending.abort();
  }

  /** @param {Call[]} calls @param {Branch} branch */
  async announce(calls, branch) {
    if (this.audible) prepareSpeech(branch);
    const unqueued = calls.filter((call) => !this.backlog.some((queued) => queued.callId === call.callId));
    this.backlog = [...this.backlog, ...unqueued].slice(-MAX_BACKLOG);
    if (this.current) return;
    try {
      for (let call = this.backlog.shift(); call; call = this.backlog.shift()) {
        this.current = call;
        this.ending = new AbortController();
        const { signal } = this.ending;
        redraw();
        await Promise.race([
          new Promise((resolve) => signal.addEventListener('abort', resolve)),
          Promise.all([pause(MIN_SHOW_MS), this.audible && this.sound(call, branch, signal)]),
        ]);
      }
    } finally {
      this.current = null;
      redraw();
    }
  }

  /** @param {Call} call @param {Branch} branch @param {AbortSignal} ended */
  async sound(call, branch, ended) {
    await chime();
    await speakCall(branch, call, ended);
  }
}
