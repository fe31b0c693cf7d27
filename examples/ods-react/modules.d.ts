// These modules are in ODS's repository, where this folder is run.
declare module "@/*";
declare module "@helpers/*";
declare module "@testing-library/react";
declare module "@vitejs/plugin-react";
declare module "vitest";
