// The API client. Every write has an Idempotency-Key, which makes it safe to try again.
import { language, t } from './language.js';
import { causeOf, refusalText } from './refusals.js';
import { jitter, pause } from './time.js';

const PREFIX = '/api/queue';
const TIMEOUT_MS = 10_000;
const MAX_ATTEMPTS = 3;
const FIRST_RETRY_MS = 500;
const MAX_PAGES = 50;
const REPEAT_WITHIN_MS = 10 * 60_000;

/** A request that failed, with a message that people can read. Status 0 means that no answer came. */
export class Refusal extends Error {
  /** @param {number} status @param {import('./refusals.js').Refused} answer */
  constructor(status, answer) {
    super(refusalText(answer));
    this.status = status;
    this.error = answer.error ?? '';
    this.field = answer.field ?? '';
    this.details = answer.details ?? {};
    /** What is wrong with the field, in the server's words. */
    this.fault = causeOf(answer);
  }

  /** The message, for a page that knows what the field is called on it. @param {string | undefined} label */
  about(label) {
    return label && this.error === 'INVALID_INPUT' ? t('page.labelled', { label, text: this.fault }) : this.message;
  }

  /** Whether the request may have taken effect after all. */
  get unsettled() {
    return this.status === 0 || this.status >= 500;
  }
}

/** Anything else that was thrown is a fault of the page, and is thrown on. @param {unknown} thrown */
export function asRefusal(thrown) {
  if (thrown instanceof Refusal) return thrown;
  throw thrown;
}

/** 256 random bits. crypto.randomUUID is missing on pages served without TLS. */
export function randomText() {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @param {number} status */
const unreachable = (status) =>
  new Refusal(status, {
    error: 'UNREACHABLE',
    message: t('page.unreachable'),
  });

/** @typedef {{query?: Fields, body?: Fields, idempotencyKey?: string, attempts?: number, json?: boolean}} Sending */
/** @typedef {{text: string, headers: Headers, data?: unknown}} Answer */

/** @param {string} url @param {RequestInit} request @param {boolean} json @returns {Promise<Answer>} */
async function sendOnce(url, request, json) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  let status = 0;
  try {
    const response = await fetch(url, { ...request, signal: patience.signal, cache: 'no-store' });
    const text = await response.text();
    // What is not JSON is no answer: a Wi-Fi sign-in page has spoken in the server's place.
    if (response.ok) return { text, headers: response.headers, data: json ? JSON.parse(text).data : undefined };
    status = response.status;
    throw status >= 500 ? unreachable(status) : new Refusal(status, JSON.parse(text));
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : unreachable(status);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Fields} query */
function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

/** The page's last write, if nobody knows whether it took effect. @type {{asked: string, idempotencyKey: string, atMs: number} | null} */
let unheard = null;

/** The next write is a new one, even if it looks like the last: someone else is at the screen, or the hall has moved on. */
export function startAfresh() {
  unheard = null;
}

/** The API, as the holder of one key sees it. */
export class Api {
  /** @param {string} key @param {() => void} onUnknownKey */
  constructor(key = '', onUnknownKey = () => {}) {
    this.key = key;
    this.onUnknownKey = onUnknownKey;
  }

  /**
   * Someone who gets no answer presses again. So a write that repeats the unanswered one before it goes under the same
   * Idempotency-Key, and has one effect.
   * @param {string} method @param {string} path @param {Sending} sending
   */
  async send(method, path, sending) {
    if (method === 'GET' || sending.idempotencyKey) return this.sendWithRetries(method, path, sending);
    const asked = JSON.stringify([this.key, method, path, sending.query, sending.body]);
    const last = unheard;
    const repeats = last?.asked === asked && Date.now() - last.atMs < REPEAT_WITHIN_MS;
    const write = repeats ? last : { asked, idempotencyKey: randomText(), atMs: Date.now() };
    unheard = null;
    try {
      return await this.sendWithRetries(method, path, { ...sending, idempotencyKey: write.idempotencyKey });
    } catch (thrown) {
      if (asRefusal(thrown).unsettled) unheard = write;
      throw thrown;
    }
  }

  /** @param {string} method @param {string} path @param {Sending} sending */
  async sendWithRetries(method, path, { query = {}, body, idempotencyKey, attempts = MAX_ATTEMPTS, json = false }) {
    /** @type {Record<string, string>} */
    const headers = { 'Accept-Language': language() };
    if (this.key) headers.Authorization = `Bearer ${this.key}`;
    if (body) headers['Content-Type'] = 'application/json';
    if (idempotencyKey) headers['Idempotency-Key'] = idempotencyKey;
    for (let attempt = 1; ; attempt++) {
      try {
        return await sendOnce(PREFIX + path + queryText(query), { method, headers, body: body && JSON.stringify(body) }, json);
      } catch (thrown) {
        const refusal = asRefusal(thrown);
        if (refusal.status === 401) this.onUnknownKey();
        if (!refusal.unsettled || attempt >= attempts) throw refusal;
        await pause(jitter(FIRST_RETRY_MS * 2 ** attempt));
      }
    }
  }

  /** @template T @param {string} method @param {string} path @param {Sending} sending @returns {Promise<T>} */
  async call(method, path, sending = {}) {
    return /** @type {T} */ ((await this.send(method, path, { ...sending, json: true })).data);
  }

  /** @template T @param {string} path @param {Fields} [query] @returns {Promise<T>} */
  get(path, query) {
    return this.call('GET', path, { query });
  }

  /** For callers that ask again by themselves. @template T @param {string} path @param {Fields} [query] @returns {Promise<T>} */
  poll(path, query) {
    return this.call('GET', path, { query, attempts: 1 });
  }

  /** @template T @param {string} path @param {Fields} body @returns {Promise<T>} */
  post(path, body) {
    return this.call('POST', path, { body });
  }

  /**
   * Each page is asked for only once the one before has been dealt with.
   * @template {{cursor?: string | null}} Page @param {string} path @param {Fields} query @returns {AsyncGenerator<Page>}
   */
  async *pages(path, query) {
    let cursor = null;
    do {
      /** @type {Page} */
      const page = await this.get(path, { ...query, cursor });
      yield page;
      cursor = page.cursor;
    } while (cursor);
  }

  /** Joins the pages of a list. @template T @param {string} path @param {Fields} [query] @returns {Promise<T[]>} */
  async all(path, query) {
    const items = [];
    /** @type {AsyncGenerator<List<T>>} */
    const pages = this.pages(path, { ...query, limit: 1000 });
    let count = 0;
    for await (const page of pages) {
      items.push(...page.items);
      if (page.cursor && ++count === MAX_PAGES) throw new Refusal(413, { message: t('page.listTooLong') });
    }
    return items;
  }
}

/** The API without a key. */
export const anyone = new Api();
