#!/usr/bin/env node
require("../src/binary.js").runCommand("koder-conformance");
