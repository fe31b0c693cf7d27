<template>
  <Title v-if="count > 1">{{ count < 2 ? "<b style='x'>" : "" }}</Title>
  <textarea />
  <div style="width: max(170px, 30vw)" /> <!-- want fault@15 "div[style]" -->
  <div :style="{ '--bound': size }" /> <!-- want undecided "a script computes" -->
</template>

<style scoped>
.card :deep(.art), .card >>> .old { width: max(170px, 30vw); } /* want fault ".card :deep(.art), .card .old" */
.bound { width: max(var(--bound, 170px), 30vw); } /* want undecided "--bound" */
.reactive { width: v-bind(size); } /* want undecided "fills in the value" */
</style>

<style lang="scss"> /* want undecided "not CSS" */
// A comment.
.card { width: max($least, 30vw); }
</style>
