<template>
  <button @click="take(1)">Take</button>
</template>

<script setup lang="ts" generic="T extends Item<string>">
import { ref } from 'vue'
const items = ref<T[]>([])
const { size, name: title } = useShelf()

/** Lends one. */
function take(n: number) {
  return items.value.pop() // EDIT
}
</script>

<style>
button { color: red }
</style>
