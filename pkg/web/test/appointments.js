// A hall that takes bookings, and short ways to make them, for the tests of the customers' screens and the screenshots.
import { setTimeout as pause } from 'node:timers/promises';
import { plain } from './halls.js';

const MINUTE_MS = 60_000;

/** The hall, with General bookable and Repairs by appointment only. */
export function takingBookings(settings = {}, general = {}, hall = plain) {
  const booking = { slotMinutes: 20, perSlot: 1, minNoticeMinutes: 0, earlyMinutes: 90, ...settings };
  const [first, second, third] = hall.services;
  return { ...hall, services: [{ ...first, booking, ...general }, second, { ...third, booking: { ...booking, only: true } }] };
}

export async function bookingHall(server, description = takingBookings()) {
  const hall = await server.branch(description);
  const { branchId } = hall;
  const slots = async (day = '', serviceType = 'GENERAL') =>
    (await server.api('GET', `/slots?branchId=${branchId}&serviceType=${serviceType}${day && `&from=${day}`}`)).items;
  /** Today's first free time that is at least so far off. */
  const soon = async (leadMs = 10 * MINUTE_MS, serviceType = 'GENERAL') =>
    (await slots('', serviceType)).find(({ startTime, free }) => free && Date.parse(startTime) > Date.now() + leadMs).startTime;
  const tomorrow = async (clock) => {
    const day = new Date(Date.parse((await slots())[0].day) + 24 * 60 * MINUTE_MS).toISOString().slice(0, 10);
    return (await slots(day)).find(({ startTime }) => clockOf(startTime) === clock).startTime;
  };
  return {
    ...hall,
    soon,
    tomorrow,
    book: async (startTime, more, key) =>
      server.api('POST', '/bookings', { branchId, serviceType: 'GENERAL', startTime: await startTime, ...more }, key),
    change: ({ bookingId }, action, more) => server.api('POST', `/bookings/${action}`, { bookingId, ...more }),
    booking: ({ bookingId }) => server.api('GET', `/bookings/${bookingId}`),
    bookedOn: async (time) => (await server.api('GET', `/bookings?branchId=${branchId}&day=${time.slice(0, 10)}`)).items,
    pageOf: ({ bookingId, bookingToken }, query = '') =>
      hall.address('phone', `${query}#booking=${bookingId}&token=${bookingToken}`),
  };
}

export const clockOf = (time) => time.slice(11, 16);

/**
 * A booking whose time comes within about a minute, in a hall that gives no grace. The server's clock cannot be moved,
 * so `passed` waits for that time, and other tests can run meanwhile.
 */
export async function bookToMiss(server) {
  const hall = await bookingHall(server, takingBookings({ slotMinutes: 1, lateMinutes: 0 }));
  const booking = await hall.book(hall.soon(3000));
  return { hall, booking, passed: () => pause(Math.max(0, Date.parse(booking.checkInByTime) - Date.now())) };
}
