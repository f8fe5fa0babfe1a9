// A hall that takes bookings, and short ways to make them, for the tests of the customers' screens and the screenshots.
import { setTimeout as pause } from 'node:timers/promises';
import { clockOf, withBookings } from './booking-hall.js';
import { plain } from './halls.js';

const MINUTE_MS = 60_000;

/** The hall, with General bookable and Repairs by appointment only. */
export function takingBookings(settings = {}, general = {}, hall = plain) {
  const booking = { slotMinutes: 20, perSlot: 1, minNoticeMinutes: 0, earlyMinutes: 90, ...settings };
  const [first, second, third] = hall.services;
  return { ...hall, services: [{ ...first, booking, ...general }, second, { ...third, booking: { ...booking, only: true } }] };
}

export async function bookingHall(server, description = takingBookings()) {
  const hall = await withBookings(server, description);
  const startOfFirst = async (query, wanted) => (await hall.slots(query)).items.find(wanted).startTime;
  return {
    ...hall,
    /** Today's first free time that is at least so far off. */
    soon: (leadMs = 10 * MINUTE_MS, serviceType = 'GENERAL') =>
      startOfFirst({ serviceType }, ({ startTime, free }) => free && Date.parse(startTime) > Date.now() + leadMs),
    tomorrow: (clock) => startOfFirst({ from: hall.day(1) }, ({ startTime }) => clockOf(startTime) === clock),
    pageOf: ({ bookingId, bookingToken }, query = '') =>
      hall.address('phone', `${query}#booking=${bookingId}&token=${bookingToken}`),
  };
}

/**
 * A booking whose time comes within about a minute, in a hall that gives no grace. The server's clock cannot be moved,
 * so `passed` waits for that time, and other tests can run meanwhile.
 */
export async function bookToMiss(server) {
  const hall = await bookingHall(server, takingBookings({ slotMinutes: 1, lateMinutes: 0 }));
  const booking = await hall.book(hall.soon(3000));
  return { hall, booking, passed: () => pause(Math.max(0, Date.parse(booking.checkInByTime) - Date.now())) };
}
