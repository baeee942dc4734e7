server:
  # This is a tools server. It offers no completions, resources, prompts or log messages.
  - completion-complete
  - resources-list
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  - logging-set-level
  - tools-call-with-logging
  # It keeps no sessions, which a request from server to client needs on these revisions.
  - server-sse-multiple-streams
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
