// What the tests of bookings at the desk share.
import { withBookings } from './booking-hall.js';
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

export async function bookingHall(server, description = booked()) {
  const hall = await withBookings(server, description);
  return {
    ...hall,
    book: (startTime, more) => hall.book(startTime, { waiveNotice: true, ...more }),
    /** The first slot that starts at least this long from now. */
    async slotIn(seconds) {
      const { items } = await hall.slots({ all: true });
      return items.find(({ startTime }) => Date.parse(startTime) > Date.now() + seconds * 1000).startTime;
    },
    agenda: (days) => hall.bookedOn(hall.day(days)),
  };
}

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
