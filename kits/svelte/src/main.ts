import { offerDevtools, pageResolver } from '@app/lib/inertia'
import { createInertiaApp, router, type ResolvedComponent } from '@inertiajs/svelte'
import { installPageTools } from 'suprnova-webmcp/inertia'
import Layout from './components/Layout.svelte'

installPageTools(router)
void offerDevtools()

createInertiaApp({
  resolve: pageResolver(import.meta.glob<ResolvedComponent>('./pages/*.svelte', { eager: true })),
  layout: () => Layout,
  // The progress bar needs inline styles, which the CSP refuses.
  progress: false,
})
