#!/usr/bin/env node
require("../src/binary.js").handOver("koder-css-audit");
