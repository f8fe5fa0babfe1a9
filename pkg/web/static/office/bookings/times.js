// Days and stretches of time, as the calendar compares and words them.
import { weekdayName, weekdays } from '../../lib/terms.js';
import { addDays, clockOf, dayOf, nowMs } from '../../lib/time.js';

/** @typedef {{startTime: string, endTime: string}} Stretch */

/** From 0 for Monday. @param {string} day */
const weekdayOf = (day) => (new Date(day).getUTCDay() + 6) % 7;

/** The days of its week, from Monday. @param {string} day */
export const weekOf = (day) => weekdays.map((_, index) => addDays(day, index - weekdayOf(day)));

/** @param {string} day */
export const weekdayText = (day) => weekdayName(weekdays[weekdayOf(day)]);

/** @param {string} day */
export const dayText = (day) => `${weekdayText(day)} ${day}`;

/** @param {string} time */
export const timeText = (time) => `${dayText(dayOf(time))} ${clockOf(time)}`;

/** @param {Stretch} stretch */
export const stretchText = ({ startTime, endTime }) =>
  dayOf(startTime) === dayOf(endTime)
    ? `${timeText(startTime)}–${clockOf(endTime)}`
    : `${timeText(startTime)} – ${timeText(endTime)}`;

/** Offsets differ across a clock change, so times are not compared as text. @param {Stretch} a @param {Stretch} b */
export const overlap = (a, b) =>
  Date.parse(a.startTime) < Date.parse(b.endTime) && Date.parse(b.startTime) < Date.parse(a.endTime);

/** A slot counts the bookings that start in it, whatever length the slots had when they were made. @param {Stretch} slot @param {Stretch} booking */
export const startsIn = (slot, booking) => overlap(slot, booking) && Date.parse(booking.startTime) >= Date.parse(slot.startTime);

/** @param {Stretch} stretch */
export const isOver = ({ endTime }) => Date.parse(endTime) <= nowMs();
