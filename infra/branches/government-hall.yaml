# A government hall: bookings and walk-ins share the ID windows, and passports are by appointment only.
# People confirm what they must bring when they book, and check in at the kiosk or with its code.
branchId: 2005
name: East District Service Hall
names: {zh-CN: 东区政务服务大厅}
timeZone: Asia/Shanghai
locale: zh-CN
languages: [zh-CN, en]
remoteJoin: open
hours:
  open: [{days: [mon, tue, wed, thu, fri], from: "09:00", to: "17:00"}]
  breaks: [{from: "12:00", to: "13:30"}]
  lastTicketMinutes: 30
rules:
  requireCheckIn: true
  checkInOnSite: true
  askName: required
  askRating: true
services:
  - serviceType: ID_CARD
    name: ID cards
    names: {zh-CN: 身份证}
    prefix: A
    serviceSeconds: 600
    dailyCap: 100
    booking: {slotMinutes: 20, perSlot: 3, daysAhead: 14}
  - serviceType: PASSPORT
    name: Passports
    names: {zh-CN: 护照}
    prefix: P
    serviceSeconds: 900
    then: [PAYMENT]
    booking: {slotMinutes: 20, perSlot: 1, minNoticeMinutes: 720, daysAhead: 60, maxPerCustomer: 4, only: true}
    checklist:
      items:
        - {id: id-card, text: 身份证原件 Your ID card}
        - {id: photo, text: 近期证件照 A recent photo}
  - {serviceType: ADVICE, name: Advice, names: {zh-CN: 咨询}, prefix: C, serviceSeconds: 240}
  - {serviceType: PAYMENT, name: Payment, names: {zh-CN: 缴费}, prefix: F, serviceSeconds: 120, transferOnly: true}
windows:
  - {windowId: 1, serviceTypes: [ID_CARD]}
  - {windowId: 2, serviceTypes: [ID_CARD]}
  - {windowId: 3, serviceTypes: [ID_CARD]}
  - {windowId: 4, serviceTypes: [PASSPORT, ID_CARD]}
  - {windowId: 5, serviceTypes: [PAYMENT, ADVICE]}
