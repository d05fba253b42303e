- id: anon-lsp
  name: anon-lsp
  description: Stops a commit whose drafts give their writer away.
  entry: anon-lsp check
  language: python
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|mkdn|mdx|qmd|rmd|rnw|typ|adoc|asciidoc|tex|latex|ltx|org|rst|rest|html?|xhtml|eml|mail|docx|odt|rtf|pdf)$
  # One run loads the models once, and uses several processes itself.
  require_serial: true
