<script setup lang="ts">
import { computed, useAttrs, useId } from 'vue'

defineOptions({ inheritAttrs: false })
const { error } = defineProps<{ label: string; error?: string; multiline?: boolean }>()
const value = defineModel<string>()
const id = useId()
const own = useAttrs()
const attributes = computed(() => ({ ...own, id, 'aria-invalid': !!error, 'aria-describedby': error && `${id}-error` }))
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <textarea v-if="multiline" v-model="value" v-bind="attributes" />
    <input v-else v-model="value" v-bind="attributes" required />
    <p v-if="error" :id="`${id}-error`" class="error" role="alert">{{ error }}</p>
  </div>
</template>
