branchId: 1001
name: Riverside
timeZone: Asia/Shanghai
locale: en
languages: [en, zh-CN]
remoteJoin: open
clerksMay: [callOutOfTurn]
services:
  - {serviceType: GENERAL, name: General, prefix: A, booking: {slotMinutes: 15, perSlot: 2, minNoticeMinutes: 0}}
  - {serviceType: VIP, name: VIP, prefix: V}
  - serviceType: REPAIR
    name: Repairs
    prefix: R
    form:
      fields:
        - {id: device, label: Device, required: true}
        - {id: fault, label: "What is wrong?", maxLength: 500}
windows:
  - {windowId: 1, windowNo: 1, name: Window 1, serviceTypes: [GENERAL]}
  - {windowId: 2, windowNo: 2, name: Window 2, serviceTypes: [GENERAL]}
  - {windowId: 3, windowNo: 3, name: Window 3, serviceTypes: [VIP]}
  - {windowId: 4, windowNo: 4, name: Window 4, serviceTypes: [REPAIR]}
