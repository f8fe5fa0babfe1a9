# A phone shop: two calls before a miss, ten minutes to come back ahead of newcomers, and check-in on site.
# Repairs have a checklist and a form.
branchId: 2003
name: 中山路营业厅
timeZone: Asia/Shanghai
locale: zh-CN
remoteJoin: open
hours:
  open: [{from: "09:00", to: "21:00"}]
rules:
  callTimeoutSeconds: 60
  callsBeforeMiss: 2
  requeue: hold
  graceSeconds: 600
  requireCheckIn: true
  checkInOnSite: true
  peakHours: [{days: [sat, sun], from: "14:00", to: "17:00"}]
services:
  - {serviceType: PLANS, name: 套餐办理, prefix: A}
  - serviceType: REPAIR
    name: 手机维修
    prefix: R
    dailyCap: 40
    checklist:
      items:
        - {id: receipt, text: 购机发票或保修凭证, hint: 照片或电子发票也可以}
        - {id: backup, text: 我已备份手机里的数据, kind: condition}
    form:
      fields:
        - {id: device, label: 手机型号, required: true}
        - {id: fault, label: 故障, options: [屏幕, 电池, 进水, 其他]}
        - {id: bought, label: 购机日期, type: date}
windows:
  - {windowId: 1, windowNo: 01, serviceTypes: [PLANS]}
  - {windowId: 2, windowNo: 02, name: 维修台, serviceTypes: [REPAIR, PLANS], callOrder: order}
