TORCHPORT_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/torchport
export TORCHPORT_TOOLS
PYTHON = "$(TORCHPORT_TOOLS)/venv/bin/python"
PYTEST = OMP_NUM_THREADS=1 $(PYTHON) -m pytest -n 2 --dist loadgroup

.PHONY: build demo test test-dist conformance models faults false-alarms mutation fuzz sweep races reference lint bench vsix dist screenshots clean help
.NOTPARALLEL:

build: ## Build build/torchport
	@scripts/build.sh build

demo: build ## Show findings, a mapping table and a port for a small example
	@scripts/demo.sh

test: ## Run every test, and the linters but clang-tidy, installing what they need
	@scripts/build.sh build -DTORCHPORT_WERROR=ON -DTORCHPORT_STATIC=ON
	@scripts/install.sh frameworks editors shells
	@scripts/lint.sh --quick
	@scripts/vsix.sh
	@scripts/build.sh build-sanitized -DTORCHPORT_SANITIZE=ON
	@$(PYTEST)

test-dist: dist ## Install from dist/, from a git URL and through pre-commit, and run beside Pyright (slow)
	@scripts/install.sh python editors neighbours
	@$(PYTHON) -m pytest tests/install/slow_installs.py tests/editors/slow_pyright.py

conformance: build ## Prove the rules on every case and sample, and measure the coverage (slow; TARGET=mindspore for that one)
	@scripts/install.sh python $(filter mindspore,$(TARGET))
	@TORCHPORT_TARGET=$(or $(TARGET),paddle) $(PYTHON) -m tests.conformance --all-forms --jobs $$(getconf _NPROCESSORS_ONLN)

MINDSPORE_MODELS = alexnet convnext densenet efficientnet googlenet mnasnet mobilenet_v2 \
	mobilenet_v3 regnet resnet shufflenet squeezenet vgg vit
models: build ## Port real packages whole, and compare their models with torch's (slow)
	@scripts/install.sh python mindspore
	@$(PYTHON) -m tests.models
	@$(PYTHON) -m tests.models --target mindspore --quick $(addprefix torchvision/,$(MINDSPORE_MODELS))

faults: build ## Plant silent faults in correct ports, and see that verify finds their lines (slow)
	@scripts/install.sh python
	@$(PYTHON) -m tests.verify.faults

false-alarms: build ## Verify correct ports of torchvision's models, and see that all are aligned (slow)
	@scripts/install.sh python
	@$(PYTHON) -m tests.verify.models

mutation: build ## Break 50 rules on purpose, and see that the cases notice
	@scripts/install.sh python
	@$(PYTHON) -m tests.conformance.mutation

fuzz: ## Run four libFuzzer targets under the sanitizers (slow; SECONDS=900 each, ONLY="rules rewriter" for some)
	@scripts/install.sh python fuzzer
	@scripts/build.sh build-fuzz -DCMAKE_C_COMPILER=clang -DTORCHPORT_SANITIZE=ON -DTORCHPORT_FUZZ=ON
	@$(PYTHON) -m tests.fuzz --seconds $(or $(SECONDS),900) $(ONLY)

sweep: ## Run check and fix under the sanitizers over timm, transformers and the standard library (slow; ONLY=timm for one)
	@scripts/install.sh python
	@scripts/build.sh build-sanitized -DTORCHPORT_SANITIZE=ON
	@$(PYTHON) -m tests.sweep --target $(or $(TARGET),paddle) $(ONLY)

races: ## Run the tests of the command line and the server under ThreadSanitizer (slow)
	@scripts/build.sh build-races -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS=-O1 -fsanitize=thread"
	@scripts/install.sh python
	@TORCHPORT_SANITIZED_BUILD=build-races $(PYTEST) tests/cli tests/protocol

reference: build ## Write every mapping page as Markdown, in build/reference
	@python3 -m mappings.tools.reference build/torchport build/reference

lint: ## Build with warnings as errors, then run the linters and type checkers
	@scripts/build.sh build -DTORCHPORT_WERROR=ON -DTORCHPORT_STATIC=ON
	@scripts/lint.sh

bench: build ## Measure speed and memory beside their peers, and the cost of verify (slow; ROWS="start check" for some rows)
	@scripts/install.sh python bench
	@cmake --build build --target torchport-parse >/dev/null
	@PATH="$(TORCHPORT_TOOLS)/venv/bin:$$PATH" $(PYTHON) -m tests.bench.bench $(ROWS)
	@$(if $(ROWS),,$(PYTHON) -m tests.bench.verify)

vsix: ## Pack the VS Code extension as build/torchport.vsix
	@scripts/build.sh build -DTORCHPORT_STATIC=ON
	@scripts/vsix.sh

dist: vsix ## Write the wheel and the .vsix, both self-contained, in dist/
	@scripts/dist.sh

screenshots: vsix ## Retake the pictures in docs/images
	@scripts/install.sh python editors
	@$(PYTHON) -m tests.editors.screenshots

clean: ## Delete what was built; installed tools stay
	rm -rf build build-sanitized build-fuzz build-races dist $(addprefix editors/vscode/,bin dist node_modules LICENSE)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile
