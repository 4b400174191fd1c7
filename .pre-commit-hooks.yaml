# Each runs as one process, since what a file means depends on the files that it imports.
- id: torchport-check
  name: torchport check
  description: Fails while a file has a use of torch that needs porting
  entry: torchport check
  language: python
  files: \.(py|ipynb)$
  require_serial: true

- id: torchport-fix
  name: torchport fix
  description: Ports the files in place, and fails if any changed or has findings left
  entry: torchport fix
  language: python
  files: \.(py|ipynb)$
  require_serial: true
