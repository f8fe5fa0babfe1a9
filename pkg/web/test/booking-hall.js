// What the tests of bookings share, whichever screen they are about.
export const addDays = (day, count) => new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);

export const clockOf = (time) => time.slice(11, 16);

/** A branch, and short ways to act on its bookings. Days are counted from today, and a booking is for General. */
export async function withBookings(server, description) {
  const hall = await server.branch(description);
  const { branchId } = hall;
  const board = await server.api('GET', `/board?branchId=${branchId}`);
  const day = (days) => addDays(board.day, days);
  return {
    ...hall,
    day,
    time: (days, clock) => `${day(days)}T${clock}:00${board.time.slice(19)}`,
    slots: (query) => server.api('GET', `/slots?${new URLSearchParams({ branchId, serviceType: 'GENERAL', ...query })}`),
    book: async (startTime, more, key) =>
      server.api('POST', '/bookings', { branchId, serviceType: 'GENERAL', startTime: await startTime, ...more }, key),
    change: ({ bookingId }, action, more) => server.api('POST', `/bookings/${action}`, { bookingId, ...more }),
    booking: ({ bookingId }) => server.api('GET', `/bookings/${bookingId}`),
    bookedOn: async (time) => (await server.api('GET', `/bookings?branchId=${branchId}&day=${time.slice(0, 10)}`)).items,
    block: (startTime, endTime) => server.api('POST', '/slots/block', { branchId, startTime, endTime }),
  };
}
