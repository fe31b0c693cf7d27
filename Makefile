TOOLS := .tools
LINTER := $(TOOLS)/golangci-lint
WORKFLOW_LINTERS := $(TOOLS)/workflow-linters
PLATFORMS := $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
RENDERERS := chromium firefox webkit terminal android ios flutter ods-web ods-terminal
NODE_PLATFORM = $(shell node -p 'process.platform + "-" + process.arch')

.PHONY: build browser firefox demo test test-go test-race test-npm test-webkit test-geckodriver lint lint-workflows generate docs bench dist

build:
	go build -o bin/ ./cmd/...

browser:
	@scripts/install-browser

# After the first browser, since only one install can run at a time.
firefox: browser
	@scripts/install-engine firefox

demo: browser build
	@echo "The faulty site:"
	@bin/koder-overflow-audit --offline --rule F=error examples/demo/faulty; test $$? -eq 1
	@echo; echo "Its fixed twin:"
	@bin/koder-overflow-audit --offline --rule F=error examples/demo/fixed

test: test-go test-npm

# Two packages at a time, since several drive a browser. The slowest is named first, so that it does not run alone at the end.
# The linter runs vet.
test-go: browser firefox node_modules
	@scripts/install-engine htop
	go test -vet=off -p 2 -timeout 30m ./plugins/webdriver ./...

# The packages that share state between goroutines. All the tests would be too slow for CI on two cores.
test-race: browser firefox
	@scripts/install-engine htop
	@scripts/install-engine cc
	scripts/test-race ./internal/engine/... ./internal/conformance/... ./internal/protocol/... ./internal/store/recording \
		./plugins ./plugins/chromium ./plugins/terminal ./scenarios/model
	scripts/test-race -run Web ./scenarios
	scripts/test-race -run 'Offline|Credentials|EachAction|Discovery|Landscape' ./plugins/webdriver

test-webkit: browser
	@scripts/install-engine webkit
	scripts/test-race -tags webkit -run '/webkit' ./plugins/webdriver

test-geckodriver: firefox
	@scripts/install-engine geckodriver
	PATH="$(CURDIR)/$(TOOLS)/geckodriver/bin:$$PATH" scripts/test-race -tags geckodriver -run Server ./plugins/webdriver

test-npm: browser node_modules
	go build -o npm/binaries/$(NODE_PLATFORM)/ ./cmd/...
	npx playwright test --config npm/test

dist:
	scripts/dist $(PLATFORMS)

lint: $(LINTER) node_modules lint-workflows
	$(LINTER) run
	npx eslint .
	npx tsc -p .
	npx tsc -p npm

lint-workflows: $(WORKFLOW_LINTERS)/bin/actionlint
	PATH="$(CURDIR)/$(WORKFLOW_LINTERS)/bin:$$PATH" scripts/lint-workflows

generate: node_modules
	scripts/bundle-accessibility

docs: browser firefox build
	@scripts/install-engine webkit
	bin/koder-overflow-audit plugins --markdown $(RENDERERS) > docs/reference/renderer-table.md
	bin/koder-overflow-audit rules --markdown > docs/reference/rules.md

bench: browser build node_modules
	node bench/compare.mjs
	go test -run '^$$' -bench . ./audits ./cssaudit ./internal/engine/merge ./internal/engine/repair ./internal/report/format

$(LINTER):
	scripts/install-linter "$(CURDIR)/$(TOOLS)"

# After the other linter, since only one install can run at a time.
$(WORKFLOW_LINTERS)/bin/actionlint: | $(LINTER)
	scripts/install-workflow-linters "$(CURDIR)/$(WORKFLOW_LINTERS)"

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
