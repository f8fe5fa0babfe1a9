import { Hall } from '../../lib/hall.js';

/** A check-in is announced as its ticket's take, and new settings decide which bookings fit. */
const TOUCHES_BOOKINGS = /^(BOOKING_|QUEUE_TAKEN$|BRANCH_CHANGED$)/;

/** The board says nothing of bookings, so only a frame's type tells that one may have changed. */
export class HallWithBookings extends Hall {
  onBookingNews = () => {};

  /** @override @param {Frame} frame */
  heard(frame) {
    super.heard(frame);
    if ('eventId' in frame && 'step' in frame.data && TOUCHES_BOOKINGS.test(frame.data.step)) this.onBookingNews();
  }
}
