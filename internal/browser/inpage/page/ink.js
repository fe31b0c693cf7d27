const contentProbes = {};
