// Announces calls one after another: a chime, then speech in each of the branch's languages.
import { chime } from '../lib/chime.js';
import { isChinese } from '../lib/language.js';
import { redraw } from '../lib/screen.js';
import { pause } from '../lib/time.js';

/** Each call has the big panel this long at least, speech or none. */
const MIN_SHOW_MS = 3000;
/** Some engines never report the end of a sentence. */
const MAX_SENTENCE_MS = 9000;
const MAX_BACKLOG = 30;

/** @param {Call} call @param {string} tag */
function sentence({ ticketNo, windowNo, windowName }, tag) {
  if (isChinese(tag))
    return windowName ? `请 ${ticketNo} 到 ${windowNo} 号窗口，${windowName}` : `请 ${ticketNo} 到 ${windowNo} 号窗口办理`;
  return windowName
    ? `${ticketNo}, please go to window ${windowNo}, ${windowName}`
    : `${ticketNo}, please go to window ${windowNo}`;
}

/** The tags that can be spoken: a language without a sentence of its own is announced in English. @param {Branch} branch */
export function spokenLanguages(branch) {
  const tags = branch.languages?.length ? branch.languages : [branch.locale ?? 'en'];
  return [...new Set(tags.map((tag) => (isChinese(tag) || /^en\b/i.test(tag) ? tag : 'en')))];
}

/** @param {string} text @param {string} tag @param {AbortSignal} ended @returns {Promise<void> | void} */
function speak(text, tag, ended) {
  if (ended.aborted || typeof speechSynthesis === 'undefined') return;
  // A voice of another language would read gibberish. Some engines list no voices and still speak.
  const voices = speechSynthesis.getVoices();
  if (voices.length && !voices.some((voice) => voice.lang.slice(0, 2) === tag.slice(0, 2).toLowerCase())) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = tag;
  utterance.rate = 0.9;
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      ended.removeEventListener('abort', cutShort);
      resolve();
    };
    const cutShort = () => {
      speechSynthesis.cancel();
      done();
    };
    const timer = setTimeout(cutShort, MAX_SENTENCE_MS);
    ended.addEventListener('abort', cutShort);
    utterance.onend = utterance.onerror = done;
    speechSynthesis.speak(utterance);
  });
}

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

  /** @param {Call[]} calls @param {string[]} languages */
  async announce(calls, languages) {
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
          Promise.all([pause(MIN_SHOW_MS), this.audible && this.sound(call, languages, signal)]),
        ]);
      }
    } finally {
      this.current = null;
      redraw();
    }
  }

  /** @param {Call} call @param {string[]} languages @param {AbortSignal} ended */
  async sound(call, languages, ended) {
    await chime();
    for (const tag of languages) await speak(sentence(call, tag), tag, ended);
  }
}
