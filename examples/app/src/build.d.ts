/** build.mjs sets these. */
interface ImportMeta {
  readonly API: string;
  readonly FAULTY: boolean;
}
