// A WebSocket that stays up: it pings when all is quiet, gives up on a silent connection, and reconnects with jitter.
import { jitter, onWaking } from './time.js';

/** API Gateway ends a socket that is idle for ten minutes, and charges for every ping. */
const QUIET_MS = 4 * 60_000;
const ANSWER_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 20_000;

export const PING = { action: 'ping' };

/**
 * @typedef {object} Listener
 * @property {() => string} address
 * @property {Fields} greeting sent on every new connection; the server answers it
 * @property {(frame: Frame) => void} onFrame
 * @property {(code: number) => unknown} [onRefusal] gets the status that HTTP would give; the socket then connects again
 * @property {() => void} onDown
 */

export class KeptSocket {
  /** @type {WebSocket | null} */
  socket = null;
  /** Whether the server has answered on this connection. */
  up = false;
  awaitingAnswer = false;
  retryMs = FIRST_RETRY_MS;
  timer = 0;

  /** @param {Listener} listener @param {AbortSignal} signal ends it */
  constructor(listener, signal) {
    this.listener = listener;
    signal.addEventListener('abort', () => this.hangUp());
    onWaking(() => (this.up ? this.check() : this.connect()), signal);
    this.connect();
  }

  /** One timer serves every state, so none is ever left behind. @param {number} ms @param {() => void} step */
  after(ms, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, ms);
  }

  connect() {
    this.hangUp();
    this.after(ANSWER_WITHIN_MS, () => this.lost());
    try {
      this.socket = new WebSocket(this.listener.address());
    } catch {
      // The browser forbids this address; the page lives on polling.
      this.lost();
      return;
    }
    this.socket.onopen = () => this.ask(this.listener.greeting);
    this.socket.onmessage = (message) => this.heard(JSON.parse(message.data));
    this.socket.onclose = () => this.lost();
  }

  /** For when there is reason to doubt the connection. */
  check() {
    if (this.up && !this.awaitingAnswer) this.ask(PING);
  }

  /** @param {Fields} message */
  ask(message) {
    this.awaitingAnswer = true;
    this.socket?.send(JSON.stringify(message));
    this.after(ANSWER_WITHIN_MS, () => this.lost());
  }

  /** @param {Frame} frame */
  heard(frame) {
    if (frame.type === 'ERROR') {
      this.listener.onRefusal?.(/** @type {{code: number}} */ (frame.data).code);
      return this.lost();
    }
    this.up = true;
    this.awaitingAnswer = false;
    this.retryMs = FIRST_RETRY_MS;
    this.after(QUIET_MS, () => this.check());
    this.listener.onFrame(frame);
  }

  lost() {
    const wasUp = this.up;
    this.hangUp();
    this.after(jitter(this.retryMs), () => this.connect());
    this.retryMs = Math.min(this.retryMs * 2, MAX_RETRY_MS);
    if (wasUp) this.listener.onDown();
  }

  hangUp() {
    clearTimeout(this.timer);
    this.up = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
