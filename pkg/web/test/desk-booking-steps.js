// What the tests of bookings at the desk share.
import { papers, plain } from './halls.js';
import { confirm, press, sees } from './rig.js';

const terms = { slotMinutes: 30, perSlot: 1, earlyMinutes: 120 };

export const booked = (booking, more) => ({
  ...plain,
  services: [
    { ...plain.services[0], checklist: papers.checklist, booking: { ...terms, ...booking } },
    { ...plain.services[1], booking: { ...terms, only: true } },
    plain.services[2],
  ],
  ...more,
});

/** A branch that takes bookings, and short ways to act on them. Days are counted from today. */
export async function bookingHall(server, description = booked()) {
  const hall = await server.branch(description);
  const { branchId } = hall;
  const board = await server.api('GET', `/board?branchId=${branchId}`);
  const day = (days) => new Date(Date.parse(board.day) + days * 86_400_000).toISOString().slice(0, 10);
  const time = (days, clock) => `${day(days)}T${clock}:00${board.time.slice(19)}`;
  const book = (startTime, more) =>
    server.api('POST', '/bookings', { branchId, serviceType: 'GENERAL', startTime, waiveNotice: true, ...more });
  return {
    ...hall,
    day,
    time,
    book,
    /** The first slot that starts at least this long from now. */
    async slotIn(seconds) {
      const { items } = await server.api('GET', `/slots?branchId=${branchId}&serviceType=GENERAL&all=true`);
      return items.find(({ startTime }) => Date.parse(startTime) > Date.now() + seconds * 1000).startTime;
    },
    change: (action, { bookingId }, more) => server.api('POST', `/bookings/${action}`, { bookingId, ...more }),
    booking: ({ bookingId }) => server.api('GET', `/bookings/${bookingId}`),
    agenda: async (days) => (await server.api('GET', `/bookings?branchId=${branchId}&day=${day(days)}`)).items,
    block: (startTime, endTime) => server.api('POST', '/slots/block', { branchId, startTime, endTime }),
  };
}

export const clockOf = (time) => time.slice(11, 16);

export const slot = (desk, clock) => desk.getByRole('radio', { name: clock });

export const seesRow = (desk, text) => sees(desk, '.agenda .rows li', text);

export const refused = (desk, text) => sees(desk, 'dialog [role=alert]', text);

/** Fills in a booking for tomorrow, and leaves it unsent. */
export async function startBooking(desk, clock, name) {
  await press(desk, 'New booking');
  await confirm(desk, 'Next day');
  await slot(desk, clock).check();
  await desk.getByRole('dialog').getByLabel('Name (optional)').fill(name);
}

/** Someone else acts after the page has sent its next such request, and before the server has it. */
export const overtake = (page, pattern, act) => page.route(pattern, (route) => act().then(() => route.fallback()), { times: 1 });
