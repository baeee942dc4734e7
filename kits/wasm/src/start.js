// A file of its own, because the CSP refuses inline scripts.
import start from './notes.js'

start()
