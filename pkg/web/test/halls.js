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
