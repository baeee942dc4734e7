interface Form<Name extends string> {
  data: Record<Name, string>
  errors: Partial<Record<Name, string>>
  setData(name: Name, value: never): void
}

/** The props that tie a `Field` to one value of an Inertia form. */
export const bind = <Name extends string>(form: NoInfer<Form<Name>>, name: Name) => ({
  name,
  value: form.data[name],
  error: form.errors[name],
  onChange: (value: string) => form.setData(name, value as never),
})
