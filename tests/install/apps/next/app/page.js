'use client'
import { usePageTool } from 'suprnova-webmcp/react'
import { tool } from '../tool.js'

export default function Page() {
  usePageTool(tool)
  return 'Ready'
}
