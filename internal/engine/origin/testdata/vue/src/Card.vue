<script setup>
defineProps({ title: String });
</script>

<template>
  <article class="card">
    <h2>{{ title }}</h2>
    <slot />
  </article>
</template>
