.PHONY: web-engines

web-engines: node_modules bundles build ## Test a visit by phone in WebKit and Firefox; docs/testing.md lists what it needs
	USHER_BINARY=$(CURDIR)/bin/usher xvfb-run --auto-servernum npm run test:engines
