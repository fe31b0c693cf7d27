<script setup>
const shell = cn('h-screen') // want warning "h-screen"
const note = 'h-screen'
</script>
<template>
  <AppShell :class="{ 'h-screen': full }" /> <!-- want warning "<AppShell.h-screen>" -->
  <div v-bind:class="[full ? `h-screen` : '']">{{ 'h-screen' }}</div> <!-- want warning "h-screen" -->
  <div class="h-screen" :class="'supports-[height:1dvh]:h-dvh'" />
</template>
