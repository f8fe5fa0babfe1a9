// The bookings that a clerk is looking at: a day's, or those that a search found. It asks the server only while it is open.
import { randomText } from '../../lib/api.js';
import { MAX_DAYS_AHEAD } from '../../lib/booked.js';
import { MAX_BEHIND_MS } from '../../lib/hall.js';
import { redraw } from '../../lib/screen.js';
import { Fetched } from '../../lib/states.js';
import { addDays, shortly } from '../../lib/time.js';
import { operator } from '../operator.js';

const LIKE_A_CODE = /^([\s-]*[^\s-]){8}$/;

export class Agenda {
  /** '' is today, whichever day that has become. */
  chosenDay = '';
  /** What was searched for; '' shows the day. */
  query = '';
  serviceType = '';
  onlyExpected = false;
  /** The open dialogs, which are read again with the list. @type {Set<() => void>} */
  followers = new Set();
  checkingIn = false;
  reloadSoon = shortly(() => this.reload());
  loadedMs = 0;

  /** @param {import('../../lib/api.js').Api} api @param {import('../../lib/hall.js').Hall} hall @param {import('../../lib/hall.js').Scene} scene */
  constructor(api, hall, scene) {
    this.api = api;
    this.hall = hall;
    this.scene = scene;
    this.list = this.fetchAnew();
  }

  get today() {
    return this.scene.board.day;
  }

  get day() {
    return this.chosenDay || this.today;
  }

  /** Each day or search has a list of its own, so that a slow answer is never shown under another's heading. @returns {Fetched<Booking[]>} */
  fetchAnew() {
    const { api, day, query } = this;
    this.loadedMs = Date.now();
    redraw();
    return new Fetched(() => (query ? this.find(query) : api.all('/bookings', { branchId: this.scene.branch.branchId, day })));
  }

  /** A name or a phone number finds the bookings from today on, and a code one of any day. @param {string} q */
  async find(q) {
    /** @param {Fields} query @returns {Promise<Booking[]>} */
    const list = (query) => this.api.all('/bookings', { branchId: this.scene.branch.branchId, ...query });
    const found = await Promise.all([
      LIKE_A_CODE.test(q) ? list({ code: q }) : [],
      list({ q, from: this.today, to: addDays(this.today, MAX_DAYS_AHEAD) }),
    ]);
    return [...new Map(found.flat().map((booking) => [booking.bookingId, booking])).values()];
  }

  /** @param {string} day */
  showDay(day) {
    this.chosenDay = day === this.today ? '' : day;
    this.search('');
  }

  /** @param {string} query */
  search(query) {
    this.query = query;
    this.list = this.fetchAnew();
  }

  /** A block, or a check-in that opens, sends no frame, and waits for the hall's refresh. @param {import('../../lib/hall.js').Scene} scene */
  follow(scene) {
    const { day } = this;
    this.scene = scene;
    if (day !== this.day) this.list = this.fetchAnew();
    if (Date.now() - this.loadedMs > MAX_BEHIND_MS) this.reloadSoon();
  }

  reload() {
    this.loadedMs = Date.now();
    this.list.reload();
    for (const reload of this.followers) reload();
  }

  /** @param {HTMLDialogElement} dialog @param {() => void} reload */
  keepCurrent(dialog, reload) {
    this.followers.add(reload);
    dialog.addEventListener('close', () => this.followers.delete(reload));
  }

  /** @param {{bookingId: number}} booking @returns {Promise<Booking>} */
  read({ bookingId }) {
    return this.api.get(`/bookings/${bookingId}`);
  }

  /**
   * A check-in, a move and a cancellation can each be repeated without harm. So every press has a new Idempotency-Key,
   * and is answered with how things stand now.
   * @template T @param {string} path @param {Fields} body @param {string} idempotencyKey @returns {Promise<T>}
   */
  async post(path, body, idempotencyKey = randomText()) {
    try {
      return await this.api.call('POST', path, { body: { ...body, operatorId: operator() || undefined }, idempotencyKey });
    } finally {
      this.list.reload();
    }
  }
}
