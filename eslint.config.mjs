import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import svelte from 'eslint-plugin-svelte'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

export default defineConfig(
  globalIgnores(['**/dist/', '**/target/', '**/generated/', '.data/']),
  js.configs.recommended,
  ts.configs.strict,
  vue.configs['flat/essential'],
  svelte.configs.recommended,
  {
    // Tests run in Node and hand functions to a page, so one file uses both sets.
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: ['error', 'smart'] },
  },
  {
    files: ['**/*.{jsx,tsx}', 'pkg/src/react.ts'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['**/*.{vue,svelte}', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // An Inertia page is named for its route, often in one word.
    rules: { 'vue/multi-word-component-names': 'off' },
  },
)
