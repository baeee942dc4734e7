import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vite'
import { base } from '../app/frontend/vite.base.ts'

export default defineConfig({ ...base, plugins: [vue()] })
