.PHONY: bundles web-lint web-test screenshots

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

web-lint: node_modules ## Lint and type-check the pages; needs Node.js
	npm run --silent vendor -- --check
	npm run --silent lint

bundles: ## Bundle the pages after a change in pkg/web/static
	go generate ./pkg/web

web-test: node_modules bundles build ## Test the pages in a browser; needs Node.js and chromium
	USHER_BINARY=$(CURDIR)/bin/usher npm test

screenshots: node_modules bundles build ## Photograph every page in each of its languages into bin/screenshots
	USHER_BINARY=$(CURDIR)/bin/usher npm run --silent screenshots
