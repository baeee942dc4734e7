import type { MessageProps } from '@app/types/pages'
import { Link } from '@inertiajs/react'

export default function Message({ base, heading, text }: MessageProps) {
  return (
    <div className="card narrow">
      <h1>{heading}</h1>
      <p>{text}</p>
      <p><Link href={`${base}/notes`}>Go to your notes</Link></p>
    </div>
  )
}
