import { createElement as element } from 'react'

export default function Layout({ children }) {
  return element('html', null, element('body', null, children))
}
