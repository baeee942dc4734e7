// The server's memory over a million calls from 100,000 addresses.
import { load, prepare } from './lib/load.mjs'
import { call, smallNote } from './lib/requests.mjs'
import { startOurs } from './lib/servers.mjs'

export async function measure() {
  // Under ample limits a budget refills at once, and its address is forgotten.
  const server = await startOurs('--default-limits')
  const calls = await prepare(server, call(smallNote, { headers: { 'x-forwarded-for': 'ADDRESS' } }))
  let [made, afterFirstFifth] = [0, undefined]
  while (made < 1_000_000) {
    made += (await load(calls, 5, made)).requests
    if (made >= 200_000) afterFirstFifth ??= server.residentMiB()
  }
  const figures = { million_calls_peak_mib: server.peakMiB(), million_calls_growth_mib: server.residentMiB() - afterFirstFifth }
  server.stop()
  return figures
}
