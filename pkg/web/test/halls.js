// Branch descriptions for the tests and the screenshots.

// It is about noon there, so that no day turns, and no numbering restarts, under a test.
const hour = new Date().getUTCHours();
const timeZone = `Etc/GMT${hour < 12 ? '' : '+'}${hour - 12}`;

export const plain = {
  name: 'Riverside',
  timeZone,
  locale: 'en',
  languages: ['en', 'zh-CN'],
  remoteJoin: 'open',
  clerksMay: ['callOutOfTurn'],
  services: [
    { serviceType: 'GENERAL', name: 'General', prefix: 'A' },
    { serviceType: 'VIP', name: 'VIP', prefix: 'V' },
    { serviceType: 'REPAIR', name: 'Repairs', prefix: 'R' },
  ],
  windows: [
    { windowId: 1, serviceTypes: ['GENERAL'] },
    { windowId: 2, serviceTypes: ['GENERAL'] },
    { windowId: 3, serviceTypes: ['VIP'] },
    { windowId: 4, serviceTypes: ['REPAIR'] },
  ],
};

export const papers = {
  checklist: {
    items: [
      { id: 'id', text: 'Passport or ID card', hint: 'The original, not a copy' },
      { id: 'address', text: 'Proof of address' },
    ],
  },
  form: {
    fields: [
      { id: 'name', label: 'Full name', required: true },
      { id: 'account', label: 'Account', options: ['Current', 'Savings'] },
      { id: 'resident', label: 'Resident', type: 'boolean' },
    ],
  },
};

export const withPapers = { ...plain, services: [{ ...plain.services[0], ...papers }, ...plain.services.slice(1)] };

export const restaurant = {
  name: 'Harbour Kitchen',
  timeZone,
  remoteJoin: 'open',
  services: [
    { serviceType: 'SMALL', name: 'Small table', prefix: 'S', minParty: 1, maxParty: 2 },
    { serviceType: 'MEDIUM', name: 'Medium table', prefix: 'M', minParty: 3, maxParty: 4 },
    { serviceType: 'LARGE', name: 'Large table', prefix: 'L', minParty: 5, maxParty: 8 },
  ],
  windows: [{ windowId: 1, serviceTypes: ['SMALL', 'MEDIUM', 'LARGE'], slots: 4 }],
};

export const clinic = {
  name: 'Maple Clinic',
  timeZone,
  remoteJoin: 'open',
  displayNames: 'masked',
  rules: { maxDelays: 2, askName: 'required', askPhone: 'optional', askRating: true },
  services: [
    { serviceType: 'REGISTRATION', name: 'Registration', prefix: 'A', then: ['DOCTOR', 'PHARMACY'] },
    { serviceType: 'DOCTOR', name: 'Doctor', prefix: 'D', transferOnly: true },
    { serviceType: 'LAB', name: 'Lab', prefix: 'L', transferOnly: true },
    { serviceType: 'PHARMACY', name: 'Pharmacy', prefix: 'P', transferOnly: true },
  ],
  windows: [
    { windowId: 1, name: 'Front desk', serviceTypes: ['REGISTRATION'] },
    { windowId: 2, name: 'Room A', serviceTypes: ['DOCTOR'] },
    { windowId: 3, name: 'Room B', serviceTypes: ['DOCTOR'] },
    { windowId: 4, name: 'Samples', serviceTypes: ['LAB'] },
    { windowId: 5, name: 'Counter', serviceTypes: ['PHARMACY'] },
  ],
};

/** Calls the next ticket to a window, and ends its stage there. */
export async function serve(hall, windowId, handOff = {}) {
  await hall.at(windowId, 'call-next');
  return hall.at(windowId, handOff.serviceType ? 'transfer' : 'finish', handOff);
}

/** Every room has a patient waiting for it alone, and some are calling one with a long name. */
export async function crowdedClinic(server, rooms, calling) {
  const windows = Array.from({ length: rooms }, (_, i) => ({
    windowId: i + 1,
    name: `Room ${i + 1}`,
    serviceTypes: ['REGISTRATION', 'DOCTOR'],
  }));
  const hall = await server.branch({ ...clinic, announcement: 'Please have your health card ready.', windows });
  for (const { windowId } of windows) {
    await hall.take('REGISTRATION');
    await serve(hall, windowId, { toWindowId: windowId, hold: true });
  }
  for (const { windowId } of windows.slice(0, calling)) {
    await hall.take('REGISTRATION', { name: 'Wilma Maria Wojcik' });
    await hall.at(windowId, 'call-next');
  }
  const held = await server.api('GET', `/tickets?branchId=${hall.branchId}&status=PARKED`);
  for (const { ticketId } of held.items) await server.api('POST', '/tickets/resume', { ticketId });
  return hall;
}

export const inSevenLanguages = {
  ...plain,
  names: { es: 'La Ribera', ar: 'فرع النهر', 'zh-CN': '河畔网点' },
  languages: ['en', 'zh-CN', 'es', 'fr', 'pt', 'de', 'ar'],
  services: [
    { ...plain.services[0], names: { es: 'Trámites', ar: 'خدمات عامة', de: 'Allgemeines' } },
    { ...plain.services[1], names: { ar: 'كبار العملاء' } },
    { ...plain.services[2], names: { es: 'Reparaciones', ar: 'الصيانة', de: 'Reparaturen' } },
  ],
  windows: [
    { ...plain.windows[0], name: 'Lab', names: { es: 'Laboratorio', ar: 'المختبر', de: 'Labor' } },
    ...plain.windows.slice(1),
  ],
};
