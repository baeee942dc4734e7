import { useId, type ChangeEvent, type InputHTMLAttributes } from 'react'

type Props = Omit<InputHTMLAttributes<HTMLElement>, 'onChange'> & {
  label: string
  error?: string
  multiline?: boolean
  onChange(value: string): void
}

export default function Field({ label, error, multiline, onChange, ...attributes }: Props) {
  const id = useId()
  const Control = multiline ? 'textarea' : 'input'
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <Control
        id={id}
        required={!multiline}
        aria-invalid={!!error}
        aria-describedby={error && `${id}-error`}
        onChange={(event: ChangeEvent<{ value: string }>) => onChange(event.target.value)}
        {...attributes}
      />
      {error && <p className="error" id={`${id}-error`} role="alert">{error}</p>}
    </div>
  )
}
