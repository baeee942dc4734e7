/** The build that `src/kits/inertia.rs` expects. */
export const base = {
  // Relative, so that one build works under any path prefix.
  base: './',
  resolve: { tsconfigPaths: true },
  build: { manifest: 'manifest.json', rolldownOptions: { input: 'src/main.ts' } },
}
