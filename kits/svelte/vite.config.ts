import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vite'
import { base } from '../app/frontend/vite.base.ts'

export default defineConfig({ ...base, plugins: [svelte()] })
