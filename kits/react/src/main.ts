// Hot reloading needs its preamble before any component, and Vite hoists the pages that `app.ts` imports.
import '@vitejs/plugin-react/preamble'
import './app'
