// A clinic for the tests of the back office, and visits to it made through the API.
import { plain } from './halls.js';

/** Gives a service the stages that follow it. */
export const routed = (service, ...stops) => ({ ...service, then: stops });

export const clinic = {
  name: 'Maple Clinic',
  timeZone: plain.timeZone,
  rules: { askName: 'optional', askRating: true },
  notices: { lastMessageFor: 'DOCTOR' },
  services: [
    routed({ serviceType: 'REGISTRATION', name: 'Registration', prefix: 'A' }, 'DOCTOR', 'PHARMACY'),
    {
      serviceType: 'DOCTOR',
      name: 'Doctor',
      prefix: 'D',
      transferOnly: true,
      outcomes: [
        { id: 'treated', name: 'Treated' },
        { id: 'referred', name: 'Referred' },
      ],
    },
    { serviceType: 'LAB', name: 'Lab', prefix: 'L', transferOnly: true },
    { serviceType: 'PHARMACY', name: 'Pharmacy', prefix: 'P', transferOnly: true },
  ],
  windows: [
    { windowId: 1, name: 'Front desk', serviceTypes: ['REGISTRATION'] },
    { windowId: 2, name: 'Room A', serviceTypes: ['DOCTOR'] },
    { windowId: 3, name: 'Room B', serviceTypes: ['DOCTOR'] },
    { windowId: 4, name: 'Lab', serviceTypes: ['LAB'] },
    { windowId: 5, name: 'Pharmacy', serviceTypes: ['PHARMACY'] },
  ],
};

const clerks = { 1: 'Rita', 2: 'Dr Adams', 3: 'Dr Brown', 4: 'Lee', 5: 'Pat' };

/** Calls the next ticket to a window, and ends its stage there. */
export async function serve(hall, windowId, handOff, action = 'finish') {
  const operatorId = clerks[windowId];
  await hall.at(windowId, 'call-next', { operatorId });
  await hall.at(windowId, action, { operatorId, ...handOff });
}

export const rate = (server, { ticketId, ticketToken }, rating) =>
  server.api('POST', '/tickets/rate', { ticketId, ...rating }, ticketToken);

/** A whole visit: registration, the doctor in `room`, and the pharmacy. */
export async function visit(hall, { person, room = 2, ...handOff }) {
  const ticket = await hall.take('REGISTRATION', person);
  await serve(hall, 1);
  await serve(hall, room, handOff);
  await serve(hall, 5);
  return ticket;
}
