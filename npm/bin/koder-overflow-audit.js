#!/usr/bin/env node
require("../src/binary.js").handOver("koder-overflow-audit");
