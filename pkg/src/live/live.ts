// The script that every island loads. It runs clicks and forms, and offers each island's tools.
import { onServerWrite } from '../standalone/api.js'
import { refreshPage } from '../standalone/document.js'
import { onClick, onSubmit } from './events.js'
import { ISLANDS, islandOf } from './island.js'
import { followTools } from './tools.js'

const refreshIslands = (): Promise<unknown> =>
  Promise.all([...document.querySelectorAll(ISLANDS)].map((root) => islandOf(root).refresh()))

document.addEventListener('click', onClick)
document.addEventListener('submit', onSubmit)
followTools()

onServerWrite(async () => {
  await refreshIslands()
  if (document.querySelector('[data-agent-refresh]')) await refreshPage()
})

// A page that the browser brings back from its cache holds the snapshots of its first load.
const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
if (navigation?.type === 'back_forward') refreshIslands().catch(console.warn)
