<script setup>
import Card from "./Card.vue";
const big = 1 < 2;
</script>

<template>
  <main>
    <h1 :class="{ big }">It's a page</h1>
    <Card title="First"
      class="w-96">
      <p>Handed down</p>
    </Card>
    <Card title="Second" />
    <ul class="steps">
      <li class="step">One</li>
      <li class="step">Two</li>
      <li class="step">Three</li>
      <li class="step">Four</li>
      <li class="step">Five</li>
    </ul>
  </main>
</template>
