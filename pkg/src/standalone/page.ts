import { installDocumentTools } from './api.js'

installDocumentTools()
