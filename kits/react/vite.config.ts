import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { base } from '../app/frontend/vite.base.ts'

export default defineConfig({ ...base, plugins: [react()] })
