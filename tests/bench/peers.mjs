// This library beside tuned rmcp, a bare axum route and the TypeScript SDK.
import assert from 'node:assert/strict'
import { fileURLToPath } from 'node:url'
import { compare, load, prepare } from './lib/load.mjs'
import { accessToken } from './lib/oauth.mjs'
import { LEGACY, call, click, largeNote, list, post, smallNote } from './lib/requests.mjs'
import { scratch, startLarge, startOurs, startPeer, startProgram, startWithSignIn } from './lib/servers.mjs'

export async function measure({ rounds }) {
  const sqlite = (name) => ['--database', `sqlite://${scratch}/${name}.sqlite`]
  const servers = {
    ours: await startOurs(),
    rmcp: await startPeer('rmcp'),
    bare: await startPeer('bare'),
    few: await startLarge(10),
    many: await startLarge(1000),
    oursOAuth: await startWithSignIn(...sqlite('ours')),
    rmcpOAuth: await startPeer('rmcp', ...sqlite('rmcp')),
  }
  const { ours, rmcp, bare, few, many, oursOAuth, rmcpOAuth } = servers
  const plan = {
    call: [ours, call(smallNote)],
    rmcp_call: [rmcp, call(smallNote)],
    bare_call: [bare, post(smallNote)],
    call_legacy: [ours, call(smallNote, { revision: LEGACY })],
    rmcp_call_legacy: [rmcp, call(smallNote, { revision: LEGACY })],
    list: [ours, list(50)],
    rmcp_list: [rmcp, list(50)],
    bare_list: [bare, { ...list(50), path: '/list', check: (text) => assert.equal(text.length, 25_000) }],
    large_call: [ours, call(largeNote)],
    rmcp_large_call: [rmcp, call(largeNote)],
    bare_large_call: [bare, post(largeNote)],
    token_call: [oursOAuth, call(smallNote, { name: 'create_own_note', token: await accessToken(oursOAuth.url) })],
    rmcp_token_call: [rmcpOAuth, call(smallNote, { token: 'rmcp-bench-token' })],
    call_10_tools: [few, call(smallNote)],
    call_1000_tools: [many, call(smallNote)],
    click: [ours, click],
    bare_click: [bare, click],
  }
  const cases = {}
  for (const [name, [server, request]] of Object.entries(plan)) cases[name] = await prepare(server, request)
  const { ratio, microseconds } = await compare(cases, rounds)
  const figures = {
    call_vs_rmcp: ratio('rmcp_call', 'call'),
    call_legacy_vs_rmcp: ratio('rmcp_call_legacy', 'call_legacy'),
    call_over_bare_route: ratio('call', 'bare_call'),
    list_vs_rmcp: ratio('rmcp_list', 'list'),
    bare_list_vs_rmcp: ratio('rmcp_list', 'bare_list'),
    large_call_vs_rmcp: ratio('rmcp_large_call', 'large_call'),
    token_call_vs_rmcp: ratio('rmcp_token_call', 'token_call'),
    call_1000_tools_over_10: ratio('call_1000_tools', 'call_10_tools'),
    click_over_bare_route: ratio('click', 'bare_click'),
    ...Object.fromEntries(Object.keys(cases).map((name) => [`${name}_us`, microseconds(name)])),
    server_peak_mib: ours.peakMiB(),
    oauth_server_peak_mib: oursOAuth.peakMiB(),
    rmcp_peak_mib: rmcp.peakMiB(),
    boot_10_tools_ms: few.bootMilliseconds,
    boot_1000_tools_ms: many.bootMilliseconds,
    ...(await typescriptSdk(cases.call, Math.ceil(rounds / 3))),
  }
  for (const server of Object.values(servers)) server.stop()
  return figures
}

async function typescriptSdk(ours, rounds) {
  const sdk = await startProgram(process.execPath, [fileURLToPath(new URL('typescript-sdk.mjs', import.meta.url))])
  const cases = { call: await prepare(sdk, call(smallNote)), large_call: await prepare(sdk, call(largeNote)), list: await prepare(sdk, list(50)) }
  // Lets the JIT settle.
  await load(cases.call, 4)
  const { ratio, microseconds } = await compare({ ...cases, ours }, rounds)
  const figures = {
    call_vs_typescript_sdk: ratio('call', 'ours'),
    ...Object.fromEntries(Object.keys(cases).map((name) => [`typescript_sdk_${name}_us`, microseconds(name)])),
    typescript_sdk_peak_mib: sdk.peakMiB(),
  }
  sdk.stop()
  return figures
}
