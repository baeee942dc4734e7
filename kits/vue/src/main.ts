import { offerDevtools, pageResolver } from '@app/lib/inertia'
import { createInertiaApp, router } from '@inertiajs/vue3'
import { installPageTools } from 'suprnova-webmcp/inertia'
import type { DefineComponent } from 'vue'
import Layout from './components/Layout.vue'

installPageTools(router)
void offerDevtools()

createInertiaApp({
  resolve: pageResolver(import.meta.glob<{ default: DefineComponent }>('./pages/*.vue', { eager: true })),
  layout: () => Layout,
  // The progress bar needs inline styles, which the CSP refuses.
  progress: false,
})
