TOOLS := .tools
LINTER := $(TOOLS)/golangci-lint
LINTER_VERSION := v2.15.0

.PHONY: build browser demo test lint docs bench

build:
	go build -o bin/ ./cmd/...

browser:
	@scripts/install-browser

demo: browser build
	@echo "The faulty site:"
	@bin/koder-overflow-audit --offline examples/demo/faulty/*.html; test $$? -eq 1
	@echo; echo "Its fixed twin:"
	@bin/koder-overflow-audit --offline examples/demo/fixed/*.html

# One package at a time, since several drive a browser.
test: browser
	go test -race -p 1 -timeout 14m ./...

lint: $(LINTER) node_modules
	go vet ./...
	$(LINTER) run
	npx eslint .
	npx tsc -p .

docs: build
	bin/koder-overflow-audit rules --markdown > docs/rules.md

bench: browser build node_modules
	node bench/compare.mjs
	go test -run '^$$' -bench . ./audits ./cssaudit

$(LINTER):
	GOBIN="$(CURDIR)/$(TOOLS)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
