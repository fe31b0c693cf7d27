const inputProbes = {};
