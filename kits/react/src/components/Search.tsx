import { Form } from '@inertiajs/react'

export default function Search({ action, label, q }: { action: string; label: string; q: string }) {
  return (
    <Form className="search" role="search" action={action} options={{ preserveState: true }}>
      <input key={q} type="search" name="q" defaultValue={q} aria-label={label} placeholder={label} maxLength={200} />
      <button className="plain">Search</button>
    </Form>
  )
}
