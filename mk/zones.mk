.PHONY: zones

TZDATA ?= /usr/share/zoneinfo/tzdata.zi

zones: ## Build the time zone rules of TZDATA into pkg/zone; needs zic
	go run ./pkg/zone/internal/pack $(TZDATA) pkg/zone
